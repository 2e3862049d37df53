package dev.precast.net.netty;

import dev.precast.net.internal.link.DatagramQueue;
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
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import javax.net.ssl.SNIHostName;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** UDP sockets and Netty's QUIC, for the protocols that run on them. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
final class QuicSockets {

    private static final Logger LOG = LoggerFactory.getLogger(QuicSockets.class);
    private static final int FLOW_WINDOW_BYTES = 512 * 1024;
    private static final int SERVER_SOCKET_BUFFER_BYTES = 2 * 1024 * 1024;
    /** What the congestion controller may hold back. Beyond it, datagrams are dropped. */
    private static final int DATAGRAM_SEND_QUEUE = 64;
    /** A game sends at its full rate from the start, which the default of ten holds back on a long link. */
    private static final int INITIAL_WINDOW_PACKETS = 32;
    /** Only a backstop: the driver's heartbeat gives up first. */
    private static final int IDLE_SECONDS = 60;

    /** Adds a protocol's handlers to a new connection, and returns the last of them. */
    interface Handlers {
        QuicEvents addTo(QuicChannel connection, SocketDriver driver);
    }

    private QuicSockets() {}

    static QuicSslContext serverTls(ServerIdentity identity, String applicationProtocol) {
        return QuicSslContextBuilder.forServer(identity.key(), null, identity.chain())
                .applicationProtocols(applicationProtocol)
                .build();
    }

    /** @param settings the protocol's certificate and streams */
    static ChannelFuture listen(
            EventLoop loop,
            InetSocketAddress address,
            Lobby lobby,
            QuicServerCodecBuilder settings,
            Handlers handlers) {
        RetryTokens tokens = new RetryTokens(System::nanoTime);
        QuicRoutes routes = new QuicRoutes();
        ChannelHandler codec = tune(settings)
                .tokenHandler(tokens)
                .connectionIdAddressGenerator(RetryTokens.CONNECTION_IDS)
                .handler(onInit(channel -> {
                    SocketDriver driver = lobby.admit(channel);
                    if (driver != null) {
                        routes.follow((QuicChannel) channel, handlers.addTo((QuicChannel) channel, driver));
                    }
                }))
                .build();
        Consumer<Throwable> onError = failure -> LOG.debug("The server's socket reported an error", failure);
        return socket(loop, onError, new QuicGate(lobby, routes, tokens), routes, codec)
                .option(ChannelOption.SO_RCVBUF, SERVER_SOCKET_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SERVER_SOCKET_BUFFER_BYTES)
                .bind(address);
    }

    /** @param settings the protocol's streams */
    static void dial(
            EventLoop loop,
            InetSocketAddress address,
            ServerTrust trust,
            SocketDriver driver,
            String applicationProtocol,
            QuicClientCodecBuilder settings,
            Handlers handlers) {
        QuicSslContext tls = QuicSslContextBuilder.forClient()
                .trustManager(trust.manager(refusalsTo(driver)))
                .endpointIdentificationAlgorithm(Protocol.CHECK_HOST_NAME)
                .applicationProtocols(applicationProtocol)
                .build();
        ChannelHandler codec = tune(settings)
                .sslEngineProvider(quic -> tls.newEngine(quic.alloc(), tlsName(address), address.getPort()))
                .build();
        // Anyone can forge the network's error reports, so they end only a handshake.
        Consumer<Throwable> onError = failure -> {
            if (!driver.hasOpened()) {
                driver.fail(failure);
            }
        };
        // A connected socket hears "port unreachable", so an absent server is known at once.
        ChannelFuture connect = socket(loop, onError, new QuicRoaming(), codec).connect(address);
        driver.whenEnded(connect.channel()::close);
        connect.addListener(done -> {
            if (done.isSuccess()) {
                handshake(connect.channel(), driver, handlers);
            } else {
                driver.fail(done.cause());
            }
        });
    }

    /**
     * Passes certificate refusals to the driver through a reference that is cleared when the driver ends. Native code
     * holds the trust manager until the TLS context is collected. If the manager still referred to the driver, and so
     * to that context, neither could ever be collected.
     */
    private static Consumer<String> refusalsTo(SocketDriver driver) {
        AtomicReference<@Nullable SocketDriver> open = new AtomicReference<>(driver);
        driver.whenEnded(() -> open.set(null));
        return refusal -> {
            SocketDriver refused = open.get();
            if (refused != null) {
                refused.abort(refusal);
            }
        };
    }

    /**
     * The host name for TLS. Netty throws for a name that TLS cannot send, where the JDK omits it. Netty does omit a
     * name that ends in a dot, and the certificate check treats that as the same host, so such a name gets a dot.
     */
    private static String tlsName(InetSocketAddress address) {
        String host = address.getHostString();
        try {
            return NetUtil.isValidIpV6Address(host) ? host : new SNIHostName(host).getAsciiName();
        } catch (IllegalArgumentException cannotBeSent) {
            return host.endsWith(".") ? host : host + ".";
        }
    }

    private static void handshake(Channel socket, SocketDriver driver, Handlers handlers) {
        QuicChannel.newBootstrap(socket)
                // This is not always the address asked for: the JDK takes the wildcard to mean this machine.
                .remoteAddress(socket.remoteAddress())
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .handler(onInit(channel -> {
                    handlers.addTo((QuicChannel) channel, driver);
                    driver.attach(channel);
                }))
                .connect()
                .addListener(done -> {
                    if (!done.isSuccess()) {
                        driver.fail(done.cause());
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

    private static Bootstrap socket(EventLoop loop, Consumer<Throwable> onError, ChannelHandler... handlers) {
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
                .handler(onInit(channel -> channel.pipeline().addLast(handlers).addLast(errors)));
    }
}
