package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.await;
import static dev.precast.net.netty.Sockets.awaitDatagramsOver;
import static dev.precast.net.netty.Sockets.awaitTrue;
import static dev.precast.net.transport.DatagramPath.TCP;
import static dev.precast.net.transport.DatagramPath.UDP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.testing.Middlebox;
import dev.precast.net.transport.Connection;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The default transport's choice between UDP and TCP, on real sockets. */
@ExtendWith(CleanNetwork.class)
@Tag("slow")
class UdpFallbackTest {
    private NettyTransport server;
    private Middlebox box;
    private Connection client;
    private Connection accepted;

    @BeforeEach
    void listen() throws IOException {
        server = Stack.DEFAULT.builder().bind(ANY_PORT);
        box = new Middlebox(server.address());
    }

    @AfterEach
    void stop() throws IOException {
        server.close();
        box.close();
    }

    private void join() {
        client = Stack.DEFAULT.builder().connect(box.address(), ServerTrust.pinned(server.fingerprint()));
        accepted = assertConnects(client, server);
    }

    @Test
    void datagramsMoveToUdpThroughAPortMapping() {
        join();
        awaitDatagramsOver(UDP, client, accepted);

        client.sendDatagram(ByteBuffer.allocate(777));
        awaitTrue(() -> box.sentUp().stream().anyMatch(packet -> packet.remaining() == 777 + 25));
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void withUdpBlockedFromTheStartPlayIsOverTcpUntilItOpens(boolean up, boolean down) {
        box.passUdp(up, down);
        join();
        awaitTrue(() -> accepted.receiveDatagram() == null && box.sentUp().size() >= 2);
        assertThat(List.of(client.datagramPath(), accepted.datagramPath())).containsOnly(TCP);
        awaitDatagramsOver(TCP, client, accepted);

        box.passUdp(true, true);
        awaitDatagramsOver(UDP, client, accepted);
    }

    @ParameterizedTest
    @CsvSource({"false, false", "true, false", "false, true"})
    void udpThatIsLostInAMatchIsLeftAndLaterTakenAgain(boolean up, boolean down) {
        join();
        awaitDatagramsOver(UDP, client, accepted);
        box.passUdp(up, down);
        awaitDatagramsOver(TCP, client, accepted);
        box.passUdp(true, true);
        awaitDatagramsOver(UDP, client, accepted);
    }

    @Test
    void theServerFollowsChangesOfPortAndOfHost() throws IOException {
        join();
        for (int host : new int[] {1, 1, 1, 2, 3, 1}) {
            box.moveUdpTo(Sockets.loopback(host));
            awaitDatagramsOver(UDP, client, accepted);
        }
    }

    @Test
    void aStrangersPacketsGetNoAnswerAndMoveNobody() throws IOException {
        join();
        awaitDatagramsOver(UDP, client, accepted);
        try (DatagramChannel stranger = DatagramChannel.open().bind(ANY_PORT)) {
            stranger.configureBlocking(false);
            ByteBuffer copied = box.sentUp().get(0);
            ByteBuffer altered = ByteBuffer.allocate(copied.limit())
                    .put(copied.duplicate())
                    .putInt(4, 1_000_000)
                    .flip();
            for (ByteBuffer packet : List.of(
                    copied,
                    altered,
                    copied.slice(0, 20),
                    ByteBuffer.allocate(0),
                    ByteBuffer.allocate(100),
                    ByteBuffer.allocate(9000))) {
                stranger.send(packet, server.address());
            }
            awaitDatagramsOver(UDP, client, accepted);

            assertThat(stranger.receive(ByteBuffer.allocate(2048))).isNull();
        }
    }

    @Test
    void udpStaysUpWhileBothGamesAreStalledAndTheNewestDatagramsWait() {
        join();
        awaitDatagramsOver(UDP, client, accepted);
        int before = box.sentDown().size();
        client.sendDatagram(ByteBuffer.allocate(33));

        // Twelve beats, in which neither game touches its connection.
        awaitTrue(() -> box.sentDown().size() > before + 12);
        awaitTrue(() -> client.datagramPath() == UDP && accepted.datagramPath() == UDP);
        awaitTrue(() -> await(accepted::receiveDatagram).remaining() == 33);
    }

    @Test
    void eitherKindOfClientJoinsEitherKindOfServer() {
        Connection plain = Stack.TCP.connect(server);
        awaitDatagramsOver(TCP, plain, assertConnects(plain, server));
        try (NettyTransport tcpOnly = Stack.TCP.builder().bind(ANY_PORT)) {
            Connection usual = Stack.DEFAULT.connect(tcpOnly);
            awaitDatagramsOver(TCP, usual, assertConnects(usual, tcpOnly));
        }
    }

    @Test
    void itWorksOverIpv6() throws IOException {
        InetSocketAddress address = new InetSocketAddress(InetAddress.getAllByName("::1")[0], 0);
        try {
            new DatagramSocket(address).close();
        } catch (IOException e) {
            abort("this system has no IPv6");
        }
        try (NettyTransport six = Stack.DEFAULT.builder().bind(address)) {
            Connection caller = Stack.DEFAULT.connect(six);
            awaitDatagramsOver(UDP, caller, assertConnects(caller, six));
        }
    }

    @Test
    void aPortThatIsBusyForOnlyOneProtocolIsRefusedAndLeavesTheOtherFree() throws IOException {
        server.close();
        InetSocketAddress address = server.address();
        try (DatagramSocket udp = new DatagramSocket(address)) {
            assertThatThrownBy(() -> Stack.DEFAULT.builder().bind(address))
                    .hasMessageContainingAll("cannot listen on", ":" + udp.getLocalPort());
        }
        try (NettyTransport tcp = Stack.TCP.builder().bind(address)) {
            assertThatThrownBy(() -> Stack.DEFAULT.builder().bind(tcp.address()))
                    .hasMessageContaining("cannot listen on");
        }
        Stack.DEFAULT.builder().bind(address).close();
    }
}
