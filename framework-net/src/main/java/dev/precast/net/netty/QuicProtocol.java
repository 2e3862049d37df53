package dev.precast.net.netty;

import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** QUIC: its own datagrams, and one stream that the client opens. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
final class QuicProtocol implements Protocol {
    static final String APPLICATION_PROTOCOL = "precast/1";

    private static final Logger LOG = LoggerFactory.getLogger(QuicProtocol.class);
    private static final int FLOW_WINDOW_BYTES = 512 * 1024;
    private static final int SERVER_SOCKET_BUFFER_BYTES = 2 * 1024 * 1024;
    /** What the congestion controller may hold back. Beyond it, datagrams are dropped. */
    private static final int DATAGRAM_SEND_QUEUE = 64;
    /** A game sends at its full rate from the start, which the default of ten holds back on a long link. */
    private static final int INITIAL_WINDOW_PACKETS = 32;
    /** Only a backstop: the wire's heartbeat gives up first. */
    private static final int IDLE_SECONDS = 60;

    @Override
    public ChannelFuture listen(EventLoop loop, InetSocketAddress address, ServerIdentity identity, Lobby lobby) {
        requireNativeLibrary();
        QuicSslContext tls = QuicSslContextBuilder.forServer(identity.key(), null, identity.chain())
                .applicationProtocols(APPLICATION_PROTOCOL)
                .build();
        ChannelHandler codec = tune(new QuicServerCodecBuilder())
                .sslContext(tls)
                .initialMaxStreamsBidirectional(1)
                .handler(onInit(channel -> {
                    Wire wire = lobby.admit(channel);
                    if (wire != null) {
                        channel.pipeline().addLast(new QuicEvents(wire, false));
                    }
                }))
                .streamHandler(onInit(stream ->
                        stream.parent().pipeline().get(QuicEvents.class).onStream(stream)))
                .build();
        return socket(loop, codec, failure -> LOG.debug("The server's socket reported an error", failure))
                .option(ChannelOption.SO_RCVBUF, SERVER_SOCKET_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SERVER_SOCKET_BUFFER_BYTES)
                .bind(address);
    }

    @Override
    public void dial(EventLoop loop, InetSocketAddress address, ServerTrust trust, Wire wire) {
        requireNativeLibrary();
        QuicSslContext tls = QuicSslContextBuilder.forClient()
                .trustManager(trust.manager(wire::abort))
                .endpointIdentificationAlgorithm(CHECK_HOST_NAME)
                .applicationProtocols(APPLICATION_PROTOCOL)
                .build();
        ChannelHandler codec = tune(new QuicClientCodecBuilder())
                .sslEngineProvider(quic -> tls.newEngine(quic.alloc(), address.getHostString(), address.getPort()))
                .build();
        QuicEvents events = new QuicEvents(wire, true);
        // A connected socket hears "port unreachable", so an absent server is known at once.
        ChannelFuture connect = socket(loop, codec, events::onSocketError).connect(address);
        wire.whenEnded(connect.channel()::close);
        connect.addListener(done -> {
            if (done.isSuccess()) {
                handshake(connect.channel(), address, wire, events);
            } else {
                wire.fail(done.cause());
            }
        });
    }

    private static void handshake(Channel socket, InetSocketAddress address, Wire wire, QuicEvents events) {
        QuicChannel.newBootstrap(socket)
                .remoteAddress(address)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .handler(onInit(channel -> {
                    channel.pipeline().addLast(events);
                    wire.attach(channel);
                }))
                .connect()
                .addListener(done -> {
                    if (!done.isSuccess()) {
                        wire.fail(done.cause());
                    }
                });
    }

    static <B extends QuicCodecBuilder<B>> B tune(B builder) {
        // Loss-based controllers take a lossy link for a full one, and hold datagrams back for seconds.
        return builder.congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
                .initialCongestionWindowPackets(INITIAL_WINDOW_PACKETS)
                .datagram(DatagramQueue.CAPACITY, DATAGRAM_SEND_QUEUE)
                .maxIdleTimeout(IDLE_SECONDS, TimeUnit.SECONDS)
                .initialMaxData(FLOW_WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalLocal(FLOW_WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalRemote(FLOW_WINDOW_BYTES);
    }

    static ChannelHandler onInit(Consumer<Channel> action) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel channel) {
                action.accept(channel);
            }
        };
    }

    private static Bootstrap socket(EventLoop loop, ChannelHandler codec, Consumer<Throwable> onError) {
        ChannelHandler errors = new ChannelInboundHandlerAdapter() {
            @Override
            public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
                onError.accept(cause);
            }
        };
        return new Bootstrap()
                .group(loop)
                .channel(NioDatagramChannel.class)
                .disableResolver()
                .handler(onInit(channel -> channel.pipeline().addLast(codec, errors)));
    }

    private static void requireNativeLibrary() {
        if (!Quic.isAvailable()) {
            throw new IllegalStateException("QUIC's native library did not load on " + System.getProperty("os.name")
                    + " " + System.getProperty("os.arch") + " (" + Reasons.of(Quic.unavailabilityCause())
                    + "); use TCP, or add netty-codec-native-quic for this platform"
                    + " (on the module path, also run with --add-modules ALL-MODULE-PATH)");
        }
    }
}
