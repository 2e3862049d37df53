package dev.precast.net.netty;

import dev.precast.net.internal.link.Frame;
import dev.precast.net.internal.udp.ClientAddress;
import dev.precast.net.transport.Connection;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionCloseEvent;
import io.netty.handler.codec.quic.QuicException;
import io.netty.handler.codec.quic.QuicStreamType;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Passes what happens on one QUIC connection to its driver.
 *
 * <p>The QUIC engine never sees a client's address change, so it sends no path challenge. A datagram of the kind
 * {@link Frame#PING} stands in for one, and the client echoes it. A browser can echo a datagram, but could not receive
 * a packet outside QUIC.
 */
final class QuicEvents extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(QuicEvents.class);

    private final QuicChannel connection;
    private final SocketDriver driver;
    private final boolean client;
    private final QuicDatagrams datagrams;
    private @Nullable ClientAddress probed;
    private boolean hasStream;

    /** @param datagramPrefix what every datagram starts with, in both directions */
    QuicEvents(QuicChannel connection, SocketDriver driver, boolean client, byte... datagramPrefix) {
        super(ByteBuf.class);
        this.connection = connection;
        this.driver = driver;
        this.client = client;
        this.datagrams = new QuicDatagrams(connection, datagramPrefix);
    }

    /** For a client. The header goes ahead of the first frame. */
    @SuppressWarnings("FutureReturnValueIgnored") // If it fails, so does the write of that frame.
    void openStream(byte... header) {
        connection
                .createStream(QuicStreamType.BIDIRECTIONAL, QuicSockets.onInit(stream -> {
                    if (header.length > 0) {
                        stream.write(Unpooled.wrappedBuffer(header));
                    }
                    onStream(stream);
                }))
                .addListener(created -> {
                    if (!created.isSuccess()) {
                        driver.fail(created.cause());
                    }
                });
    }

    void onStream(Channel stream) {
        stream.pipeline().addLast(new FrameReader(driver));
        if (hasStream) {
            driver.abort("the other end opened a second stream");
            return;
        }
        hasStream = true;
        stream.closeFuture().addListener(closed -> driver.lost());
        driver.open(stream, datagrams, client);
    }

    void probe(ClientAddress address) {
        probed = address;
        sendPing(ByteBuffer.allocate(Long.BYTES).putLong(address.secret()).array());
    }

    private void sendPing(byte[] secret) {
        datagrams.write(Frame.PING, secret);
        datagrams.flush();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
        int size = datagram.readableBytes();
        int kind = datagrams.readKind(datagram);
        if (kind == Frame.DATAGRAM.code && datagram.readableBytes() <= Connection.MAX_DATAGRAM_BYTES) {
            driver.heard(false);
            driver.connection().datagramArrived(ByteBufUtil.getBytes(datagram));
        } else if (kind != Frame.PING.code || datagram.readableBytes() != Long.BYTES) {
            driver.refuse("malformed datagram of " + size + " bytes");
        } else if (client) {
            sendPing(ByteBufUtil.getBytes(datagram));
        } else if (probed != null) {
            probed.onEcho(datagram.readLong());
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicConnectionCloseEvent) {
            driver.lost();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof QuicException) {
            // A stray packet must not end a connection. After a fatal error QUIC closes it by itself.
            LOG.debug("A QUIC packet was refused", cause);
        } else {
            driver.fail(cause);
        }
    }
}
