package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.assertTalks;
import static dev.precast.net.netty.Sockets.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.precast.net.internal.udp.ClientAddress;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.testing.LossyUdpRelay;
import dev.precast.net.transport.Connection;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ExtendWith(CleanNetwork.class)
@ParameterizedClass
@EnumSource(names = {"QUIC", "WEB_TRANSPORT"})
@Tag("slow")
class AddressChangeTest {
    @Parameter
    Stack stack;

    private NettyTransport server;
    private LossyUdpRelay relay;

    @BeforeEach
    void listen() throws IOException {
        server = stack.builder().bind(ANY_PORT);
        relay = new LossyUdpRelay(server.address(), LinkConditions.perfect(), 1);
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
        relay.close();
    }

    @Test
    void aConnectionSurvivesAHundredChangesOfPort() throws IOException {
        Connection client = connect();
        Connection accepted = assertConnects(client, server);
        for (int i = 0; i < 100; i++) {
            relay.moveTo(ANY_PORT.getAddress());
            assertTalks(client, accepted);
        }
    }

    @Test
    void aClientAtANewHostIsSentAsMuchAsBefore() throws IOException {
        Connection client = connect();
        Connection accepted = assertConnects(client, server);
        for (int host = 2; host < 12; host++) {
            moveToHost(host);
            assertTalks(client, accepted);
            accepted.sendMessage(ByteBuffer.allocate(50_000));
            assertThat(await(client::receiveMessage).remaining()).isEqualTo(50_000);
        }
    }

    @Test
    void aNewHostThatEchoesNoProbeIsSentAtMostThreeTimesWhatCameFromIt() throws IOException {
        try (RawPeer peer = new RawPeer(stack, relay.address())) {
            peer.write(RawPeer.PING);
            Connection accepted = await(server::accept);
            moveToHost(2);
            for (int i = 0; i < 50; i++) {
                peer.write("0300000107");
                await(accepted::receiveMessage);
                accepted.sendDatagram(ByteBuffer.allocate(1000));
            }
            assertThat(relay.amplification()).isPositive().isLessThanOrEqualTo(3);
        }
    }

    @Test
    void onlyTheSecretSentToTheLatestHostProvesIt() throws IOException {
        ClientAddress route = new ClientAddress(new InetSocketAddress(host(1), 1), true);
        route.heardFrom(new InetSocketAddress(host(2), 1), 100);
        long earlier = route.secret();
        route.heardFrom(new InetSocketAddress(host(3), 1), 100);

        route.onEcho(earlier);
        assertThat(route.trySpend(301)).isFalse();
        route.onEcho(route.secret());
        assertThat(route.trySpend(301)).isTrue();
    }

    @Test
    void aCopiedOrAlteredPacketDoesNotMoveAClient() throws IOException {
        Connection client = connect();
        Connection accepted = assertConnects(client, server);
        assertTalks(client, accepted);
        try (DatagramChannel stranger = DatagramChannel.open().bind(ANY_PORT)) {
            stranger.configureBlocking(false);
            byte[] packet = relay.lastToServer();
            stranger.send(ByteBuffer.wrap(packet), server.address());
            packet[packet.length - 1]++;
            stranger.send(ByteBuffer.wrap(packet), server.address());
            // A whole handshake later, the server has read both.
            assertConnects(stack.connect(server), server);

            accepted.sendMessage(ByteBuffer.allocate(1));
            await(client::receiveMessage);
            assertThat(stranger.receive(ByteBuffer.allocate(2048))).isNull();
        }
    }

    private Connection connect() {
        return stack.builder().connect(relay.address(), ServerTrust.pinned(server.fingerprint()));
    }

    private void moveToHost(int number) throws IOException {
        try {
            relay.moveTo(host(number));
        } catch (BindException e) {
            abort("this system has only one loopback address");
        }
    }

    private static InetAddress host(int number) throws IOException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) number});
    }
}
