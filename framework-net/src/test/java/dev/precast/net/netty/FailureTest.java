package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.assertTalks;
import static dev.precast.net.netty.Sockets.await;
import static dev.precast.net.netty.Sockets.awaitTrue;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.net.internal.link.DatagramQueue;
import dev.precast.net.internal.link.MessageQueue;
import dev.precast.net.internal.link.QueuedConnection;
import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.transport.Connection;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith(CleanNetwork.class)
@Tag("slow")
class FailureTest {
    private static final ServerTrust ANY = ServerTrust.insecureTrustAnyServer();

    @Parameter
    Stack stack;

    @Test
    void aBusyPortIsNamedAndIsFreeAgainAfterClose() {
        InetSocketAddress address;
        try (NettyTransport server = stack.builder().bind(ANY_PORT)) {
            address = server.address();
            assertThatThrownBy(() -> stack.builder().bind(server.address()))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageStartingWith("cannot listen on " + address.getHostString() + ":" + address.getPort());
            assertConnects(stack.connect(server), server);
        }
        stack.builder().bind(address).close();
    }

    @Test
    void anUnresolvedNameIsSaidToBeSo() {
        InetSocketAddress nowhere = InetSocketAddress.createUnresolved("game.invalid", 7777);
        assertThat(await(stack.builder().connect(nowhere, ANY)::closeReason))
                .isEqualTo("cannot connect to game.invalid:7777: the host name could not be resolved");
        assertThatThrownBy(() -> stack.builder().bind(nowhere))
                .hasMessage("cannot listen on game.invalid:7777: the host name could not be resolved");
    }

    @Test
    void anAbsentServerIsReportedWithoutWaitingForTheTimeOut() {
        NettyTransport gone = stack.builder().bind(ANY_PORT);
        gone.close();
        assertThat(await(stack.connect(gone)::closeReason))
                .contains(":" + gone.address().getPort() + ": no server is listening there");
    }

    @Test
    void aServerThatNeverAnswersTimesOut() throws Exception {
        try (DatagramSocket udp = new DatagramSocket(ANY_PORT);
                ServerSocket tcp = new ServerSocket(0, 1, ANY_PORT.getAddress())) {
            int port = stack.isQuic() ? udp.getLocalPort() : tcp.getLocalPort();
            Connection client = stack.builder()
                    .handshakeTimeout(Duration.ofMillis(200))
                    .connect(new InetSocketAddress(ANY_PORT.getAddress(), port), ANY);
            assertThat(await(client::closeReason)).endsWith(port + ": no answer within 200 ms");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ff000000", "03040001", "0200044d", "04ffffff"})
    void aMalformedFrameClosesOnlyItsOwnConnection(String header) throws Exception {
        try (NettyTransport server = stack.builder().bind(ANY_PORT);
                RawPeer peer = new RawPeer(stack, server.address())) {
            Connection good = stack.connect(server);
            Connection goodOnServer = assertConnects(good, server);
            peer.write(RawPeer.PING + header);
            assertThat(await(await(server::accept)::closeReason)).startsWith("malformed frame");
            assertTalks(good, goodOnServer);
        }
    }

    @Test
    void aStrangerToTheFramingIsNeverAccepted() throws Exception {
        try (NettyTransport server = stack.builder().bind(ANY_PORT);
                RawPeer peer = new RawPeer(stack, server.address())) {
            peer.write("474554202f");
            awaitTrue(() -> !peer.link.isOpen());
            assertThat(server.accept()).isNull();
        }
    }

    @Test
    void bytesThatAreNotTlsDisturbNobodyAndKeepNoPlace() throws Exception {
        try (NettyTransport server = stack.builder().maxPendingHandshakes(8).bind(ANY_PORT)) {
            Connection good = stack.connect(server);
            Connection goodOnServer = assertConnects(good, server);
            Random random = new Random(1);
            for (int i = 0; i < 30; i++) {
                byte[] noise = new byte[1200];
                random.nextBytes(noise);
                sendPlain(noise, server.address());
            }
            assertTalks(good, goodOnServer);
            assertConnects(stack.connect(server), server);
        }
    }

    @Test
    void aHandshakeThatStallsLosesItsPlace() throws Exception {
        NettyTransport.Builder builder =
                stack.builder().maxPendingHandshakes(1).handshakeTimeout(Duration.ofSeconds(3));
        try (NettyTransport server = builder.bind(ANY_PORT)) {
            try (RawPeer mute = new RawPeer(stack, server.address())) {
                awaitTrue(() -> !mute.link.isOpen());
            }
            assertConnects(stack.connect(server), server);
        }
    }

    @Test
    void pendingClientsAreBoundedUntilTheGameAcceptsThem() {
        NettyTransport.Builder builder =
                stack.builder().maxPendingHandshakes(1).handshakeTimeout(Duration.ofSeconds(6));
        try (NettyTransport server = builder.bind(ANY_PORT)) {
            Connection first = stack.connect(server);
            first.close("first");
            // Its thread ends only after the server has read the reason, so by then it holds the one place.
            awaitTrue(() -> CleanNetwork.transportThreads().size() == 1);
            Connection surplus =
                    stack.builder().handshakeTimeout(Duration.ofSeconds(3)).connect(server.address(), ANY);
            assertThat(await(surplus::closeReason)).startsWith("cannot connect to");
            assertThat(server.accept().closeReason()).isEqualTo("first");
            assertThat(server.accept()).isNull();
            // The one that gave up may hold the place for the 3 s that it has left, but not for another 6.
            assertConnects(
                    stack.builder().handshakeTimeout(Duration.ofSeconds(5)).connect(server.address(), ANY), server);
        }
    }

    @Test
    void silenceEndsAConnectionButIdlenessDoesNot() throws Exception {
        Duration beat = Duration.ofMillis(250);
        try (NettyTransport server = stack.builder().heartbeat(beat).bind(ANY_PORT);
                RawPeer silent = new RawPeer(stack, server.address())) {
            Connection idle = stack.builder().heartbeat(beat).connect(server.address(), ANY);
            Connection idleOnServer = assertConnects(idle, server);
            silent.write(RawPeer.PING);
            assertThat(await(await(server::accept)::closeReason))
                    .isEqualTo("connection lost: nothing was heard for 1500 ms");
            assertTalks(idle, idleOnServer);
        }
    }

    @Test
    void aPeerThatHangsUpWithoutAReasonIsNoticed() throws Exception {
        try (NettyTransport server = stack.builder().bind(ANY_PORT)) {
            Connection accepted;
            try (RawPeer peer = new RawPeer(stack, server.address())) {
                peer.write(RawPeer.PING);
                accepted = await(server::accept);
            }
            assertThat(await(accepted::closeReason)).startsWith("connection lost");
        }
    }

    @Test
    void aGameThatStopsReadingKeepsOnlyTheNewestDatagramsAndClosesOnTooManyMessages() {
        try (NettyTransport server = stack.builder().bind(ANY_PORT)) {
            Connection client = stack.connect(server);
            Connection accepted = assertConnects(client, server);
            for (int i = 0; i < 600; i++) {
                client.sendDatagram(ByteBuffer.allocate(4).putInt(0, i));
                if (i % 20 == 19) {
                    assertTalks(client, accepted);
                    // As a router would, which is when the default transport reads its UDP socket.
                    assertThat(server.accept()).isNull();
                }
            }
            assertThat(accepted.receiveDatagram().getInt()).isGreaterThanOrEqualTo(580 - DatagramQueue.CAPACITY);
            // Too few to fill the sender's own queue, so it is the receiver that must refuse.
            for (int i = 0; i < MessageQueue.MAX_COUNT; i++) {
                client.sendMessage(ByteBuffer.allocate(1));
            }
            awaitTrue(((QueuedConnection) client).messagesOut::isEmpty);
            client.sendMessage(ByteBuffer.allocate(1));
            assertThat(await(client::closeReason)).isEqualTo(MessageQueue.FULL);
        }
    }

    @Test
    void aVeryLongReasonIsCutInsteadOfLost() {
        try (NettyTransport server = stack.builder().bind(ANY_PORT)) {
            Connection client = stack.connect(server);
            assertConnects(client, server).close("\u706b".repeat(5000));
            assertThat(await(client::closeReason)).isEqualTo("\u706b".repeat(1000));
        }
    }

    private void sendPlain(byte[] bytes, InetSocketAddress server) throws Exception {
        if (stack.isQuic()) {
            // The header of a first packet of QUIC version 1, so that the noise gets as far as decryption.
            ByteBuffer.wrap(bytes)
                    .put((byte) 0xc0)
                    .putInt(1)
                    .put((byte) 8)
                    .put(14, (byte) 0)
                    .put(15, (byte) 0)
                    .putShort(16, (short) (0x4000 + bytes.length - 18));
            try (DatagramSocket socket = new DatagramSocket(ANY_PORT)) {
                socket.send(new DatagramPacket(bytes, bytes.length, server));
            }
        } else {
            try (Socket socket = new Socket(server.getAddress(), server.getPort())) {
                socket.setSoTimeout(20_000);
                bytes[0] = 'G';
                socket.getOutputStream().write(bytes);
                socket.shutdownOutput();
                socket.getInputStream().readAllBytes();
            }
        }
    }
}
