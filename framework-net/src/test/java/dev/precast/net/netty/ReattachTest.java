package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.assertTalks;
import static dev.precast.net.netty.Sockets.await;
import static dev.precast.net.netty.Sockets.awaitDatagramsOver;
import static dev.precast.net.netty.Sockets.awaitTrue;
import static dev.precast.net.transport.DatagramPath.TCP;
import static dev.precast.net.transport.DatagramPath.UDP;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.testing.Middlebox;
import dev.precast.net.testing.Middlebox.Cut;
import dev.precast.net.transport.Connection;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A connection of the default transport outlives its TCP streams. */
@ExtendWith(CleanNetwork.class)
class ReattachTest {
    private static final String JOIN = "05000000";

    private NettyTransport server;
    private Middlebox box;
    private Connection client;
    private Connection accepted;

    @AfterEach
    void stop() throws IOException {
        server.close();
        if (client != null) {
            client.close("the test is over");
        }
        box.close();
    }

    private void join() throws IOException {
        join(Stack.DEFAULT.builder(), Stack.DEFAULT.builder());
    }

    private void join(NettyTransport.Builder serverSettings, NettyTransport.Builder clientSettings) throws IOException {
        server = serverSettings.bind(ANY_PORT);
        box = new Middlebox(server.address());
        client = clientSettings.connect(box.address(), ServerTrust.pinned(server.fingerprint()));
        accepted = assertConnects(client, server);
    }

    private static ByteBuffer message(int number) {
        return ByteBuffer.allocate(number % 97 == 0 ? 60_000 : 4 + number % 200).putInt(0, number);
    }

    @ParameterizedTest
    @CsvSource({"RESET, DEFAULT", "CLOSE, DEFAULT", "RESET, TCP"})
    void everyMessageArrivesOnceAndInOrderThoughStreamsAreCutUnderThem(Cut how, Stack serverStack) throws IOException {
        join(serverStack.builder(), Stack.DEFAULT.builder());
        int perRound = 1500;
        for (int round = 0; round < 4; round++) {
            int first = round * perRound;
            for (int i = first; i < first + perRound; i++) {
                client.sendMessage(message(i));
                accepted.sendMessage(message(i));
            }
            for (int i = first; i < first + perRound; i++) {
                if (i == first + 30 * round) {
                    box.cutTcp(how);
                }
                assertThat(await(accepted::receiveMessage)).isEqualTo(message(i));
                assertThat(await(client::receiveMessage)).isEqualTo(message(i));
            }
            assertTalks(client, accepted);
        }
        assertThat(box.streamsOpened()).isGreaterThanOrEqualTo(5);
        assertThat(server.accept()).as("a second connection").isNull();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("slow")
    void aChangeOfHostThatKillsTcpInSilenceLosesNoMessage(boolean udpPasses) throws IOException {
        join();
        awaitDatagramsOver(UDP, client, accepted);
        box.passUdp(udpPasses, udpPasses);
        box.cutTcp(Cut.SILENT);
        box.moveUdpTo(Sockets.loopback(2));
        client.sendMessage(message(1));
        accepted.sendMessage(message(2));

        awaitDatagramsOver(udpPasses ? UDP : TCP, client, accepted);
        assertThat(await(accepted::receiveMessage)).isEqualTo(message(1));
        assertThat(await(client::receiveMessage)).isEqualTo(message(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @Tag("slow")
    void aStreamThatDiesInSilenceBesideWorkingUdpIsFoundOutByEitherEndsMessage(boolean fromServer) throws IOException {
        // Only the sender's heartbeat is quick, so that the client's idle check cannot be what notices.
        Duration slow = Duration.ofSeconds(30);
        Duration quick = Duration.ofSeconds(5);
        join(
                Stack.DEFAULT.builder().heartbeat(fromServer ? Duration.ofSeconds(1) : slow),
                Stack.DEFAULT.builder().heartbeat(fromServer ? slow : quick));
        awaitDatagramsOver(UDP, client, accepted);
        box.cutTcp(Cut.SILENT);
        (fromServer ? accepted : client).sendMessage(message(1));

        assertThat(await((fromServer ? client : accepted)::receiveMessage)).isEqualTo(message(1));
    }

    @Test
    @Tag("slow")
    void aResetThatOnlyTheServerSeesIsRepaired() throws IOException {
        join();
        awaitDatagramsOver(UDP, client, accepted);
        box.cutTcp(Cut.RESET_SERVER_ONLY);

        Sockets.awaitTrue(() -> box.streamsOpened() > 1 || accepted.closeReason() != null);
        assertTalks(client, accepted);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLastMessageAndTheReasonArriveThoughSendingThemBreaksTheStream(boolean fromServer) throws IOException {
        join();
        assertTalks(client, accepted);
        Connection closer = fromServer ? accepted : client;
        Connection other = fromServer ? client : accepted;
        box.cutTcp(Cut.FORGOTTEN);
        closer.sendMessage(message(1));
        closer.close("match over");

        assertThat(await(other::receiveMessage)).isEqualTo(message(1));
        assertThat(await(other::closeReason)).isEqualTo("match over");
    }

    @Test
    @Tag("slow")
    void aSecondStreamThatNeverAnswersIsReplacedByAThird() throws IOException {
        join();
        assertTalks(client, accepted);
        box.swallowNextStream();
        box.cutTcp(Cut.RESET);

        assertTalks(client, accepted);
    }

    @Test
    @Tag("slow")
    void aWaitToReattachOutlastsTheLimitOnSilence() throws IOException {
        NettyTransport.Builder patient =
                Stack.DEFAULT.builder().heartbeat(Duration.ofMillis(300)).handshakeTimeout(Duration.ofSeconds(20));
        join(patient, patient);
        assertTalks(client, accepted);
        box.passUdp(false, false);
        box.takeTcp(false);
        box.cutTcp(Cut.RESET);
        Sockets.pause(4000);
        box.takeTcp(true);

        assertTalks(client, accepted);
    }

    @Test
    @Tag("slow")
    void aConnectionWithUdpButNoMoreTcpEnds() throws IOException {
        join(Stack.DEFAULT.builder(), Stack.DEFAULT.builder().heartbeat(Duration.ofMillis(700)));
        awaitDatagramsOver(UDP, client, accepted);
        box.takeTcp(false);
        box.cutTcp(Cut.SILENT);

        assertThat(await(client::closeReason)).startsWith("connection lost: nothing was heard");
    }

    @Test
    void udpFlowsWhileThereIsNoStreamAndAKickStillArrives() throws IOException {
        join();
        awaitDatagramsOver(UDP, client, accepted);
        box.takeTcp(false);
        box.cutTcp(Cut.RESET);
        awaitDatagramsOver(UDP, client, accepted);
        accepted.sendMessage(message(1));
        box.takeTcp(true);
        assertThat(await(client::receiveMessage)).isEqualTo(message(1));

        box.cutTcp(Cut.RESET);
        assertTalks(client, accepted);
        accepted.close("kicked");
        assertThat(await(client::closeReason)).isEqualTo("kicked");
    }

    @Test
    @Tag("slow")
    void bothEndsGiveUpAfterTheHandshakeTimeOut() throws IOException {
        NettyTransport.Builder impatient = NettyTransport.tcpAndUdp().handshakeTimeout(Duration.ofSeconds(5));
        join(impatient, impatient);
        box.takeTcp(false);
        box.cutTcp(Cut.CLOSE);

        assertThat(await(client::closeReason)).startsWith("connection lost");
        assertThat(await(accepted::closeReason)).startsWith("connection lost");
    }

    @Test
    @Tag("slow")
    void aClientThatComesBackTooLateIsToldSo() throws IOException {
        join(NettyTransport.tcpAndUdp().handshakeTimeout(Duration.ofSeconds(5)), Stack.DEFAULT.builder());
        box.takeTcp(false);
        box.cutTcp(Cut.CLOSE);
        await(accepted::closeReason);
        box.takeTcp(true);

        assertThat(await(client::closeReason)).isEqualTo(TcpSessions.UNKNOWN);
        assertThat(server.accept()).isNull();
    }

    @Test
    void aServerThatHasDiedIsNoticedWithoutWaiting() throws IOException {
        join(Stack.DEFAULT.builder(), NettyTransport.tcpAndUdp().handshakeTimeout(Duration.ofMinutes(1)));
        box.close();

        assertThat(await(client::closeReason)).startsWith("connection lost");
    }

    @Test
    void aFalseTicketTakesNobodysConnectionAndKeepsNoPlace() throws Exception {
        join(Stack.DEFAULT.builder().maxPendingHandshakes(1), Stack.DEFAULT.builder());
        try (RawPeer peer = new RawPeer(Stack.DEFAULT, server.address())) {
            peer.write("0600001c" + "00".repeat(16) + "00000001" + "00".repeat(8) + JOIN);
            awaitTrue(() -> !peer.link.isOpen());
        }
        assertThat(server.accept()).isNull();
        assertTalks(client, accepted);
        assertConnects(Stack.DEFAULT.connect(server), server);
    }

    /** A second join; a receipt for what was never sent; a short one; a ticket; and a join that is not the first frame. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                JOIN + JOIN,
                JOIN + "080000080000000000000001",
                JOIN + "0800000100",
                JOIN + "0700001000000000000000000000000000000000",
                RawPeer.PING + JOIN
            })
    void aFrameThatBreaksTheSessionsRulesClosesOnlyItsConnection(String frames) throws Exception {
        join();
        try (RawPeer peer = new RawPeer(Stack.DEFAULT, server.address())) {
            peer.write(frames);
            assertThat(await(await(server::accept)::closeReason)).startsWith("malformed frame");
        }
        assertTalks(client, accepted);
    }

    @Test
    void noNonceIsUsedTwiceAcrossChangesOfKeyReattachmentsAndReconnects() throws IOException {
        join(
                new NettyTransport.Builder(new TcpProtocol(true, 3)).handshakeTimeout(Duration.ofSeconds(25)),
                Stack.DEFAULT.builder());
        awaitNewKeys();
        for (int i = 0; i < 2; i++) {
            box.cutTcp(Cut.RESET);
            assertTalks(client, accepted);
            awaitNewKeys();
        }
        client.close("reconnecting");
        await(accepted::closeReason);
        client = Stack.DEFAULT.builder().connect(box.address(), ServerTrust.pinned(server.fingerprint()));
        accepted = assertConnects(client, server);
        awaitNewKeys();

        assertThat(box.sentUp()).extracting(packet -> packet.getLong(0)).doesNotHaveDuplicates();
        assertThat(box.sentDown()).extracting(packet -> packet.getLong(0)).doesNotHaveDuplicates();
    }

    private void awaitNewKeys() {
        awaitDatagramsOver(UDP, client, accepted);
        long before = keysUsed();
        awaitTrue(() -> {
            awaitDatagramsOver(UDP, client, accepted);
            return keysUsed() > before;
        });
    }

    private long keysUsed() {
        return box.sentDown().stream()
                .map(packet -> packet.getInt(0))
                .distinct()
                .count();
    }
}
