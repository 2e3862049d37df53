package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.transport.Connection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.security.KeyStore;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Stack.class)
@ExtendWith(CleanNetwork.class)
@Tag("slow")
class TrustTest {
    private static final ServerIdentity IDENTITY = ServerIdentity.generate("game.test");

    @Parameter
    Stack stack;

    private NettyTransport server;

    @BeforeEach
    void listen() {
        server = stack.builder().identity(IDENTITY).bind(ANY_PORT);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aPinIsAcceptedAsPeoplePasteItAndIgnoresTheName() throws Exception {
        String pasted = HexFormat.ofDelimiter(": ")
                .withUpperCase()
                .formatHex(HexFormat.of().parseHex(IDENTITY.fingerprint()));
        assertConnects(connect("other.test", ServerTrust.pinned(" " + pasted + "\r\n")), server);
    }

    @ParameterizedTest
    @MethodSource("oddNames")
    void aPinTakesAnyHostName(String host) throws Exception {
        assertConnects(connect(host, ServerTrust.pinned(IDENTITY.fingerprint())), server);
    }

    @ParameterizedTest
    @MethodSource("oddNames")
    void aNameThatTlsCannotSendIsStillCheckedAgainstTheCertificate(String host) throws Exception {
        assertThat(refusal(host, storeOf(IDENTITY))).contains("not trusted");
    }

    static List<String> oddNames() {
        return List.of(
                "game_server.test",
                "game_server",
                "other.test.",
                "-game.test",
                "game..test",
                "game server.test",
                "sp\u00e4t.test",
                "a".repeat(64) + ".test",
                "abcdefghi.".repeat(24) + "abcdefgh.test",
                "abcdefghi.".repeat(30) + "test",
                "127.1",
                "::1",
                "fe80::1%lo",
                "");
    }

    @Test
    void aWrongPinNamesBothFingerprintsAndSendsNothing() throws Exception {
        String wrong = "ab".repeat(32);
        assertThat(refusal("game.test", ServerTrust.pinned(wrong)))
                .isEqualTo("cannot connect to game.test:" + server.address().getPort()
                        + ": the server's certificate is not trusted: its fingerprint is " + IDENTITY.fingerprint()
                        + ", not the expected " + wrong);
        assertConnects(stack.connect(server), server);
    }

    @ParameterizedTest
    @ValueSource(strings = {"game.test", "GAME.Test", "game.test."})
    void aTrustStoreAcceptsItsCertificateUnderTheRightName(String host) throws Exception {
        assertConnects(connect(host, storeOf(IDENTITY)), server);
    }

    @Test
    void aTrustStoreRefusesItsCertificateUnderAnotherName() throws Exception {
        assertThat(refusal("other.test", storeOf(IDENTITY))).contains("not trusted", "matching other.test");
    }

    @Test
    void aTrustStoreRefusesAnotherCertificateOfTheSameName() throws Exception {
        assertThat(refusal("game.test", storeOf(ServerIdentity.generate("game.test"))))
                .contains("not trusted");
    }

    @Test
    void theSystemTrustStoreRefusesASelfSignedCertificate() throws Exception {
        assertThat(refusal("game.test", ServerTrust.systemTrustStore())).contains("not trusted");
    }

    @Test
    void insecureTrustAcceptsAnyServer() throws Exception {
        assertConnects(connect("other.test", ServerTrust.insecureTrustAnyServer()), server);
    }

    private String refusal(String host, ServerTrust trust) throws UnknownHostException {
        Connection client = connect(host, trust);
        client.sendMessage(ByteBuffer.allocate(8));
        String reason = await(client::closeReason);
        assertThat(server.accept()).isNull();
        return reason;
    }

    /** The name is attached to the loopback address, never looked up. */
    private Connection connect(String host, ServerTrust trust) throws UnknownHostException {
        InetAddress named =
                InetAddress.getByAddress(host, server.address().getAddress().getAddress());
        return stack.builder()
                .connect(new InetSocketAddress(named, server.address().getPort()), trust);
    }

    private static ServerTrust storeOf(ServerIdentity identity) throws Exception {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry("game", identity.chain()[0]);
        return ServerTrust.trustStore(store);
    }
}
