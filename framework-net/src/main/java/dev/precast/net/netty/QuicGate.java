package dev.precast.net.netty;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.DatagramPacket;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicHeaderParser;
import io.netty.handler.codec.quic.QuicPacketType;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * Sorts what reaches a server's socket. A client that has proved its address goes to the lobby, and its packets are
 * kept until it has a place. If they were dropped, it would try only a few more times, at ever longer intervals.
 */
final class QuicGate extends ChannelInboundHandlerAdapter {
    /** A server must not answer a smaller first packet, or it would amplify a forged one (RFC 9000, section 14.1). */
    private static final int MIN_FIRST_PACKET_BYTES = 1200;

    private final Lobby lobby;
    private final QuicRoutes routes;
    private final RetryTokens tokens;
    private final QuicHeaderParser parser = new QuicHeaderParser(Quic.MAX_CONN_ID_LEN);
    private final LongObjectMap<Held> held = new LongObjectHashMap<>();

    QuicGate(Lobby lobby, QuicRoutes routes, RetryTokens tokens) {
        this.lobby = lobby;
        this.routes = routes;
        this.tokens = tokens;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        DatagramPacket packet = (DatagramPacket) message;
        ByteBuf bytes = packet.content();
        try {
            if (!QuicHeader.isComplete(bytes)) {
                return;
            }
            if (!QuicHeader.isLong(bytes) || routes.knows(QuicHeader.connectionKey(bytes))) {
                context.fireChannelRead(packet.retain());
            } else if (bytes.readableBytes() >= MIN_FIRST_PACKET_BYTES) {
                meetStranger(context, packet);
            }
        } finally {
            packet.release();
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        parser.close();
    }

    private void meetStranger(ChannelHandlerContext context, DatagramPacket packet) throws Exception {
        parser.parse(
                packet.sender(), packet.recipient(), packet.content(), (from, to, bytes, type, v, s, id, token) -> {
                    if (type == QuicPacketType.INITIAL
                            && tokens.validateToken(token, from, id).isValid()) {
                        hold(context, packet);
                    } else {
                        // Netty answers with a Retry or a list of versions, or not at all, and remembers nothing.
                        context.fireChannelRead(packet.retain());
                    }
                });
    }

    private void hold(ChannelHandlerContext context, DatagramPacket packet) {
        long key = QuicHeader.connectionKey(packet.content());
        Held client = held.get(key);
        if (client != null) {
            client.newest = ByteBufUtil.getBytes(packet.content());
        } else {
            client = new Held(context, key, packet);
            held.put(key, client);
            lobby.arrive(client);
        }
    }

    private final class Held implements Lobby.Newcomer {
        private final ChannelHandlerContext context;
        private final long key;
        private final InetSocketAddress sender;
        private final InetSocketAddress recipient;
        private final byte[] first;
        /** The latest packet, which may hold the rest of a long TLS hello. */
        private byte @Nullable [] newest;

        Held(ChannelHandlerContext context, long key, DatagramPacket packet) {
            this.context = context;
            this.key = key;
            this.sender = packet.sender();
            this.recipient = packet.recipient();
            this.first = ByteBufUtil.getBytes(packet.content());
        }

        @Override
        public void enter() {
            held.remove(key);
            pass(first);
            if (newest != null) {
                pass(newest);
            }
            // Netty sends its answers only when a read is complete.
            context.fireChannelReadComplete();
        }

        @Override
        public void turnAway() {
            held.remove(key);
        }

        private void pass(byte[] bytes) {
            context.fireChannelRead(new DatagramPacket(Unpooled.wrappedBuffer(bytes), recipient, sender));
        }
    }
}
