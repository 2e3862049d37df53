package dev.precast.net.netty;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;

/** TCP sockets and the JDK's TLS 1.3, for the protocols that run on them. */
final class StreamSockets {
    // Small, because what the kernel has taken can no longer be dropped for something newer.
    private static final int SEND_BUFFER_BYTES = 16 * 1024;
    private static final int RECEIVE_BUFFER_BYTES = 32 * 1024;
    private static final int LONGEST_DNS_NAME = 253;

    private StreamSockets() {}

    /** The handlers are added once the lobby has a place for the client. */
    static ChannelFuture listen(
            EventLoop loop, InetSocketAddress address, Lobby lobby, BiConsumer<Channel, SocketDriver> handlers) {
        return new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                .childOption(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.AUTO_READ, false)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        lobby.arrive(new Unread(channel, lobby, handlers));
                    }
                })
                .bind(address);
    }

    static void dial(EventLoop loop, InetSocketAddress address, SocketDriver driver, Consumer<Channel> handlers) {
        new Bootstrap()
                .group(loop)
                .channel(NioSocketChannel.class)
                .disableResolver()
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, 0)
                .option(ChannelOption.SO_RCVBUF, RECEIVE_BUFFER_BYTES)
                .option(ChannelOption.SO_SNDBUF, SEND_BUFFER_BYTES)
                .option(ChannelOption.TCP_NODELAY, true)
                .handler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        driver.attach(channel);
                        handlers.accept(channel);
                    }
                })
                .connect(address)
                .addListener(connect -> {
                    if (!connect.isSuccess()) {
                        driver.fail(connect.cause());
                    }
                });
    }

    static SslContext serverTls(ServerIdentity identity) throws SSLException {
        return build(SslContextBuilder.forServer(identity.key(), identity.chain()));
    }

    static SslContext clientTls(ServerTrust trust, SocketDriver driver) throws SSLException {
        return build(SslContextBuilder.forClient()
                .trustManager(trust.manager(driver::abort))
                .endpointIdentificationAlgorithm(Protocol.CHECK_HOST_NAME));
    }

    static SslHandler clientHandler(SslContext tls, Channel channel, InetSocketAddress server) {
        SslHandler handler = tls.newHandler(channel.alloc(), server.getHostString(), server.getPort());
        if (server.getHostString().length() > LONGEST_DNS_NAME) {
            // A server on JDK 25 answers such a name with a broken session ticket. The certificate is still checked
            // against the name.
            SSLParameters parameters = handler.engine().getSSLParameters();
            parameters.setServerNames(List.of());
            handler.engine().setSSLParameters(parameters);
        }
        return handler;
    }

    private static SslContext build(SslContextBuilder builder) throws SSLException {
        return builder.sslProvider(SslProvider.JDK).protocols("TLSv1.3").build();
    }

    static void secure(Channel channel, SslHandler tls, SocketDriver driver, Runnable whenSecure) {
        // The driver times the whole handshake, up to the first frame.
        tls.setHandshakeTimeoutMillis(0);
        tls.handshakeFuture().addListener(handshake -> {
            if (handshake.isSuccess()) {
                whenSecure.run();
            } else {
                driver.fail(handshake.cause());
            }
        });
        channel.pipeline().addLast(tls);
    }

    /** An accepted socket. What its client sends stays with the system until the lobby has a place for it. */
    private record Unread(Channel channel, Lobby lobby, BiConsumer<Channel, SocketDriver> handlers)
            implements Lobby.Newcomer {
        @Override
        public void enter() {
            SocketDriver driver = lobby.admit(channel);
            if (driver != null) {
                handlers.accept(channel, driver);
                channel.config().setAutoRead(true);
            }
        }

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a failed close.
        public void turnAway() {
            channel.close();
        }
    }
}
