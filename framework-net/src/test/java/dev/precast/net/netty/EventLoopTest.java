package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.await;
import static dev.precast.net.netty.Sockets.awaitTrue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.transport.Connection;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.local.LocalIoHandler;
import io.netty.channel.nio.NioIoHandler;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith(CleanNetwork.class)
@Tag("slow")
class EventLoopTest {
    private final EventLoopGroup group = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());

    @Parameter
    Stack stack;

    @AfterEach
    void stopGroup() {
        stop(group);
    }

    @Test
    void ownThreadsAreDaemonsAndAClientsEndsWhenTheServerClosesIt() {
        try (NettyTransport server = stack.builder().bind(ANY_PORT)) {
            Connection accepted = assertConnects(stack.connect(server), server);
            assertThat(CleanNetwork.transportThreads()).hasSize(2).allMatch(Thread::isDaemon);
            accepted.close("kicked");
            awaitTrue(() -> CleanNetwork.transportThreads().size() == 1);
        }
    }

    @Test
    void aLentLoopServesManyClientsAndOutlivesThem() {
        NettyTransport.Builder builder = stack.builder().eventLoop(group);
        NettyTransport server = builder.bind(ANY_PORT);
        List<Connection> clients = new ArrayList<>();
        List<Connection> accepted = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            clients.add(builder.connect(server.address(), ServerTrust.pinned(server.fingerprint())));
            accepted.add(await(server::accept));
        }
        for (int i = 0; i < 20; i++) {
            accepted.get(i).sendDatagram(ByteBuffer.allocate(4).putInt(0, i));
        }
        for (int i = 0; i < 20; i++) {
            assertThat(await(clients.get(i)::receiveDatagram).getInt()).isEqualTo(i);
        }
        assertThat(CleanNetwork.transportThreads()).isEmpty();
        server.close();
        assertThat(group.isShuttingDown()).isFalse();
        builder.bind(server.address()).close();
    }

    @Test
    void onTheLentLoopsOwnThreadCloseWorksAndBindExplains() {
        NettyTransport.Builder builder = stack.builder().eventLoop(group);
        NettyTransport server = builder.bind(ANY_PORT);
        Connection client = stack.connect(server);
        assertConnects(client, server);
        group.submit(server::close).syncUninterruptibly();
        assertThat(await(client::closeReason)).isEqualTo("the server shut down");
        assertThat(group.submit(() -> builder.bind(ANY_PORT))
                        .awaitUninterruptibly()
                        .cause())
                .hasMessageContaining("another thread");
    }

    @Test
    void aLentLoopThatStopsClosesItsConnectionsWithAReason() {
        NettyTransport.Builder builder = stack.builder().eventLoop(group);
        try (NettyTransport server = builder.bind(ANY_PORT)) {
            ServerTrust trust = ServerTrust.pinned(server.fingerprint());
            Connection client = builder.connect(server.address(), trust);
            Connection accepted = assertConnects(client, server);
            stop(group);
            assertThat(client.closeReason()).startsWith("connection lost");
            assertThat(accepted.closeReason()).startsWith("connection lost");
            assertThat(builder.connect(server.address(), trust).closeReason()).endsWith(Reasons.LOOP_STOPPED);
            assertThatThrownBy(() -> builder.bind(ANY_PORT)).hasMessage(Reasons.LOOP_STOPPED);
        }
    }

    @Test
    void aLoopThatIsNotNioIsRefused() {
        EventLoopGroup local = new MultiThreadIoEventLoopGroup(1, LocalIoHandler.newFactory());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> stack.builder().eventLoop(local))
                .withMessageContaining("NIO");
        stop(local);
    }

    private static void stop(EventLoopGroup loops) {
        loops.shutdownGracefully(0, 5, TimeUnit.SECONDS).syncUninterruptibly();
    }
}
