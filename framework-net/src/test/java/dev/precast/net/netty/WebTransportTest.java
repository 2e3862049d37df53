package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static dev.precast.net.netty.Sockets.await;
import static dev.precast.net.netty.Sockets.awaitTrue;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECPublicKey;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What only this transport has: sessions, and certificates that a browser will pin. */
@ExtendWith(CleanNetwork.class)
@Tag("slow")
class WebTransportTest {
    private final AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2049-12-01T00:00:00Z"));
    private final PinnableIdentities identities = new PinnableIdentities(now::get);

    @ParameterizedTest
    @CsvSource({
        "origin, https://game.example, 200",
        "origin, https://other.example, 403",
        "origin, null, 403",
        ":path, /play?region=eu, 200",
        ":path, /, 404",
        ":protocol, websocket, 400"
    })
    void onlyAGrantedSessionBecomesAConnection(String header, String value, String status) throws Exception {
        try (NettyTransport server = NettyTransport.webTransport("https://game.example")
                .path("/play")
                .bind(ANY_PORT)) {
            Http3HeadersFrame request = WebTransportCaller.request(server.address(), UrlPath.of("/play"));
            request.headers().set(header, value);
            try (RawPeer page = new RawPeer(Stack.WEB_TRANSPORT, server.address(), request, "404100" + RawPeer.PING)) {
                assertThat(page.status).isEqualTo(status);
                if (status.equals("200")) {
                    assertThat(await(server::accept).datagramPath()).isEqualTo(DatagramPath.UDP);
                } else {
                    awaitTrue(() -> !page.link.isOpen());
                    assertThat(server.accept()).isNull();
                }
            }
        }
    }

    @Test
    void aClientAtAnotherPathHearsTheStatus() {
        try (NettyTransport server = Stack.WEB_TRANSPORT.builder().path("/play").bind(ANY_PORT)) {
            assertThat(await(Stack.WEB_TRANSPORT.connect(server)::closeReason)).endsWith("the status 404");
        }
    }

    @Test
    void aStreamsHeaderMayBeLongAndComeInPiecesAndTheEndOfTheSessionEndsTheConnection() throws Exception {
        try (NettyTransport server = Stack.WEB_TRANSPORT.builder().bind(ANY_PORT);
                RawPeer page = page(server, "800000")) {
            page.write("4140");
            page.write("00" + "0300000107");
            Connection accepted = await(server::accept);
            assertThat(await(accepted::receiveMessage).get()).isEqualTo((byte) 7);

            ((QuicStreamChannel) page.session).shutdownOutput().syncUninterruptibly();
            assertThat(await(accepted::closeReason)).startsWith("connection lost");
        }
    }

    /** Another session's; and an ordinary request. */
    @ParameterizedTest
    @ValueSource(strings = {"404104", "0100"})
    void aStreamOfAnotherKindEndsTheConnection(String header) throws Exception {
        try (NettyTransport server = Stack.WEB_TRANSPORT.builder().bind(ANY_PORT);
                RawPeer page = page(server, header + RawPeer.PING)) {
            awaitTrue(() -> !page.link.isOpen());
            assertThat(server.accept()).isNull();
        }
    }

    /** A second control stream; a push stream; and a stream of QPACK's with nonsense in it. */
    @ParameterizedTest
    @ValueSource(strings = {"000400", "0100", "02ffffffffffffffffffffffff"})
    void aBreachOfHttp3DisturbsNobodyAndLogsNothing(String bytes) throws Exception {
        try (NettyTransport server = Stack.WEB_TRANSPORT.builder().bind(ANY_PORT);
                RawPeer page = page(server, "")) {
            page.openStream(QuicStreamType.UNIDIRECTIONAL)
                    .writeAndFlush(Unpooled.wrappedBuffer(HexFormat.of().parseHex(bytes)))
                    .syncUninterruptibly();
            assertConnects(Stack.WEB_TRANSPORT.connect(server), server);
        }
    }

    private static RawPeer page(NettyTransport server, String streamStart) throws Exception {
        return new RawPeer(
                Stack.WEB_TRANSPORT,
                server.address(),
                WebTransportCaller.request(server.address(), UrlPath.ANY),
                streamStart);
    }

    @Test
    void everyCertificateMeetsTheBrowsersTermsAndAFingerprintLastsElevenDays() {
        for (int days : new int[] {0, 3, 7, 1, 10, 40, -30, 5}) {
            pass(Duration.ofDays(days));
            String announced = identities.fingerprint();
            pass(PinnableIdentities.TERM);
            ServerIdentity shown = identities.current();
            X509Certificate certificate = shown.chain()[0];
            Instant from = certificate.getNotBefore().toInstant();
            Instant until = certificate.getNotAfter().toInstant();

            assertThat(announced).contains(shown.fingerprint());
            assertThat(Duration.between(from, until)).isLessThan(Duration.ofDays(14));
            assertThat(now.get()).isBetween(from.plus(Duration.ofHours(23)), until.minus(Duration.ofHours(23)));
            assertThat(((ECPublicKey) certificate.getPublicKey())
                            .getParams()
                            .getOrder()
                            .bitLength())
                    .isEqualTo(256);
        }
    }

    @Test
    void aRunningServerChangesItsCertificateAndKeepsItsClients() {
        Protocol protocol = new Protocol() {
            @Override
            public Listening listen(Loop loop, InetSocketAddress address, ServerIdentity chosen, Lobby lobby)
                    throws IOException {
                return Listening.await(
                        new WebTransportProtocol(new Origins(), UrlPath.ANY)
                                .bind(loop, address, identities::current, lobby),
                        identities::fingerprint);
            }

            @Override
            public void dial(Loop loop, InetSocketAddress address, ServerTrust trust, SocketDriver driver) {
                throw new AssertionError("it only listens");
            }
        };
        try (NettyTransport server = new NettyTransport.Builder(protocol)
                .handshakeTimeout(Duration.ofSeconds(25))
                .bind(ANY_PORT)) {
            ServerTrust early = ServerTrust.pinned(server.fingerprint());
            Connection first = Stack.WEB_TRANSPORT.connect(server);
            Connection accepted = assertConnects(first, server);
            pass(PinnableIdentities.TERM);
            assertConnects(Stack.WEB_TRANSPORT.builder().connect(server.address(), early), server);
            pass(PinnableIdentities.TERM);
            assertThat(await(Stack.WEB_TRANSPORT.builder().connect(server.address(), early)::closeReason))
                    .contains("not trusted");
            Sockets.assertTalks(first, accepted);
        }
    }

    private void pass(Duration time) {
        now.set(now.get().plus(time));
    }
}
