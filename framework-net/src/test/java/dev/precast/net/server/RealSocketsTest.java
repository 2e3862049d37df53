package dev.precast.net.server;

import static dev.precast.net.testing.Game.DASH;
import static dev.precast.net.testing.Game.FAR;
import static dev.precast.net.testing.Game.HERO;
import static dev.precast.net.testing.Game.MARKED;
import static dev.precast.net.testing.Game.MOVE;
import static dev.precast.net.testing.Game.RULES;
import static dev.precast.net.testing.Game.STAMINA;
import static dev.precast.net.testing.Game.STATUE;
import static dev.precast.net.testing.Game.TYPICAL;
import static dev.precast.net.testing.Game.X;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.GameClient;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.LossyUdpRelay;
import dev.precast.net.testing.Middlebox;
import dev.precast.net.transport.DatagramPath;
import dev.precast.net.transport.Transport;
import dev.precast.tag.Tag;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(CleanNetwork.class)
@org.junit.jupiter.api.Tag("slow")
class RealSocketsTest {
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final Duration PATIENCE = ofSeconds(60);

    private final List<DoubleConsumer> updates = new ArrayList<>();
    private final Deque<AutoCloseable> open = new ArrayDeque<>();

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : open) {
            each.close();
        }
    }

    @Test
    void twoClientsConvergeOverQuicThroughALossyRelay() throws IOException {
        GameServer server =
                run(Game.server().timeout(PATIENCE).start(stack("quic").bind(ANY_PORT)));
        LossyUdpRelay relay = new LossyUdpRelay(server.address(), FAR.withLoss(5, 4), 1);
        open.addLast(relay);

        playAndConverge(server, client("quic", server.fingerprint()), relay.address());

        assertThat(relay.dropped()).isPositive();
    }

    @Test
    void twoClientsConvergeOverTcpWithConditionsLaidOverIt() {
        GameServer server =
                run(Game.server().timeout(PATIENCE).start(stack("tcp").bind(ANY_PORT)));

        playAndConverge(server, client("tcp", server.fingerprint()).linkConditions(TYPICAL), server.address());

        assertThat(server.players()).allMatch(player -> player.counters().roundTripMillis() > 100);
    }

    @Test
    void oneMatchTakesPlayersOfEveryTransport() {
        NettyTransport quic = stack("quic").bind(ANY_PORT);
        NettyTransport tcp = stack("tcp").bind(ANY_PORT);
        NettyTransport web = NettyTransport.webSocket().bind(ANY_PORT);
        GameServer server = run(Game.server().timeout(PATIENCE).start(Transport.of(quic, tcp, web)));
        List<GameClient> clients = List.of(
                run(client("quic", quic.fingerprint()).connect(quic.address())),
                run(client("tcp", tcp.fingerprint()).connect(tcp.address())),
                run(client("tcp", tcp.fingerprint())
                        .transport(NettyTransport.webSocket().withoutTls())
                        .trust(ServerTrust.insecureTrustAnyServer())
                        .connect(web.address())));

        await(() -> clients.stream().allMatch(client -> client.scene().actors().size() == 3));
        server.shutdown("maintenance");

        assertThat(clients).extracting(this::closeReason).containsOnly("maintenance");
    }

    private void playAndConverge(GameServer server, ClientBuilder settings, InetSocketAddress address) {
        List<GameClient> clients = List.of(run(settings.connect(address)), run(settings.connect(address)));
        await(() -> clients.stream().allMatch(client -> client.actor() != null));
        await(() -> {
            clients.forEach(client -> client.controller().set(MOVE, 1));
            clients.forEach(client -> client.controller().press(DASH));
            return server.players().stream()
                    .allMatch(player -> player.counters().presses() >= 8);
        });
        clients.forEach(client -> client.controller().set(MOVE, 0));

        await(() -> clients.stream()
                .allMatch(client -> server.world().actors().stream()
                        .allMatch(
                                actor -> isAtRestAndEqual(actor, client.scene().find(actor.id())))));

        assertThat(server.world().actors()).hasSize(2).allMatch(actor -> actor.get(X) > 10);
    }

    private static boolean isAtRestAndEqual(Actor truth, ActorView shown) {
        return shown != null
                && Math.abs(shown.get(X) - truth.get(X)) <= X.precision()
                && shown.get(STAMINA) == 100
                && truth.get(STAMINA) == 100;
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "quic", "tcp"})
    void aPlayerReconnectsAndThenHearsWhyTheServerStops(String kind) {
        GameServer server =
                run(Game.server().reconnectGrace(PATIENCE).start(stack(kind).bind(ANY_PORT)));
        GameClient client = run(client(kind, server.fingerprint()).connect(server.address()));
        await(() -> client.actor() != null);
        ActorId hero = client.actor().id();

        client.reconnect();
        await(() -> client.actor() != null);
        assertThat(client.actor().id()).isEqualTo(hero);

        server.shutdown("maintenance");
        assertThat(closeReason(client)).isEqualTo("maintenance");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "quic", "tcp"})
    void wrongRulesAWrongFingerprintAndAnAbsentServerEachGiveOneClearReason(String kind) {
        GameServer server = run(Game.server().start(stack(kind).bind(ANY_PORT)));
        ClientBuilder otherRules = GameClient.builder(
                        Game.rules().add(Tag.of("Extra")).build())
                .transport(stack(kind))
                .trust(server.fingerprint());

        assertThat(closeReason(run(otherRules.connect(server.address()))))
                .endsWith("tag 'Extra' is only on the client");
        assertThat(closeReason(run(client(kind, "0".repeat(64)).connect(server.address()))))
                .contains("not trusted", server.fingerprint());
        server.close();
        ClientBuilder impatient =
                client(kind, server.fingerprint()).transport(stack(kind).handshakeTimeout(ofSeconds(1)));
        assertThat(closeReason(run(impatient.connect(server.address()))))
                .startsWith("cannot connect to ")
                .contains(":" + server.address().getPort());
    }

    @Test
    void aBusyPortIsNamed() {
        GameServer server = run(Game.server().bind(ANY_PORT));

        assertThatThrownBy(() -> Game.server().bind(server.address()))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll(
                        "cannot listen on", ":" + server.address().getPort());
    }

    @Test
    void matchesShareAPortAndEndOneByOne() {
        NettyTransport port = stack("default").bind(ANY_PORT);
        MatchRouter router = new MatchRouter(port);
        open.push(router);
        updates.add(router::update);
        GameServer red = run(Game.server().start(router.open("red")));
        GameServer blue = run(Game.server(RULES, STATUE).start(router.open("blue")));
        ClientBuilder settings = client("default", port.fingerprint());
        GameClient inRed = run(settings.match("red").connect(port.address()));
        GameClient inBlue = run(settings.match("blue").connect(port.address()));
        await(() -> inRed.actor() != null && inBlue.actor() != null);
        assertThat(inRed.actor().archetype()).isEqualTo(HERO);
        assertThat(inBlue.actor().archetype()).isEqualTo(STATUE);
        assertThatThrownBy(() -> router.open("red")).hasMessageContaining("open already");

        red.shutdown("red has won");

        assertThat(closeReason(inRed)).isEqualTo("red has won");
        assertThat(closeReason(run(settings.match("red").connect(port.address()))))
                .isEqualTo("this server has no match of that name");
        blue.players().get(0).actor().addTag(MARKED);
        await(() -> inBlue.actor().has(MARKED));
    }

    @Test
    void aPlayerKeepsPlayingWhileUdpOpensAndTheirAddressChanges() throws IOException {
        List<Byte> heard = new ArrayList<>();
        GameServer server = run(Game.server()
                .timeout(PATIENCE)
                .onMessage(Player::send)
                .start(stack("default").bind(ANY_PORT)));
        Middlebox box = new Middlebox(server.address());
        open.addLast(box);
        box.passUdp(false, false);
        GameClient client = run(client("default", server.fingerprint())
                .onMessage(bytes -> heard.add(bytes[0]))
                .connect(box.address()));
        await(() -> client.actor() != null);
        Player player = server.players().get(0);
        assertThat(List.of(client.datagramPath(), player.datagramPath())).containsOnly(DatagramPath.TCP);

        box.passUdp(true, true);
        await(() -> client.datagramPath() == DatagramPath.UDP && player.datagramPath() == DatagramPath.UDP);
        client.send(new byte[] {1});
        box.cutTcp(Middlebox.Cut.RESET);
        box.moveUdpTo(ANY_PORT.getAddress());
        client.send(new byte[] {2});
        player.actor().addTag(MARKED);

        await(() -> heard.size() == 2 && client.actor().has(MARKED));
        assertThat(heard).containsExactly((byte) 1, (byte) 2);
        assertThat(server.players()).containsExactly(player);
    }

    @Test
    void matchesOnThreadsOfTheirOwnShareAPortAndOneThatStallsHoldsUpNoOther() throws InterruptedException {
        NettyTransport port = stack("default").bind(ANY_PORT);
        MatchRouter router = new MatchRouter(port);
        open.push(router);
        updates.add(router::update);
        List<GameServer> servers = new ArrayList<>();
        List<Thread> threads = new ArrayList<>();
        List<GameClient> clients = new ArrayList<>();
        Semaphore stall = new Semaphore(0);
        try {
            for (int match = 0; match < 4; match++) {
                GameServer server = Game.server().timeout(PATIENCE).start(router.open("match " + match));
                servers.add(server);
                threads.add(new Thread(() -> playUntilClosed(server)));
                threads.get(match).start();
                ClientBuilder settings = client("default", port.fingerprint()).match("match " + match);
                clients.add(run(settings.connect(port.address())));
                clients.add(run(settings.connect(port.address())));
            }
            awaitSnapshotsOverUdp(clients);
            servers.get(0).submit(stall::acquireUninterruptibly);
            await(() -> clients.get(0).isStalled());
            awaitSnapshotsOverUdp(clients.subList(2, 8));
            stall.release();
            awaitSnapshotsOverUdp(clients);
            assertThat(clients).allMatch(client -> client.scene().actors().size() == 2);
        } finally {
            stall.release();
            servers.forEach(server -> server.submit(server::close));
            for (Thread thread : threads) {
                thread.join();
            }
        }
    }

    private static void playUntilClosed(GameServer server) {
        for (long last = System.nanoTime(); !server.isClosed(); ) {
            LockSupport.parkNanos(8_000_000);
            long now = System.nanoTime();
            server.update((now - last) / 1e9);
            last = now;
        }
    }

    private void awaitSnapshotsOverUdp(List<GameClient> clients) {
        for (GameClient client : clients) {
            long before = client.counters().snapshots();
            await(() -> client.datagramPath() == DatagramPath.UDP
                    && client.counters().snapshots() > before + 5);
        }
    }

    @ParameterizedTest
    @CsvSource({"default, false", "default, true", "quic, false", "quic, true", "tcp, false", "tcp, true"})
    void eachOfThreeHundredClientsAtOnceGetsInOrHearsThatTheServerIsFull(String kind, boolean routed) {
        NettyTransport port = stack(kind).handshakeTimeout(PATIENCE).bind(ANY_PORT);
        Transport transport = port;
        if (routed) {
            MatchRouter router = new MatchRouter(port);
            open.push(router);
            updates.add(router::update);
            transport = router.open("");
        }
        GameServer server = run(Game.server().maxPlayers(8).timeout(PATIENCE).start(transport));
        ClientBuilder settings =
                client(kind, port.fingerprint()).transport(stack(kind).handshakeTimeout(PATIENCE));
        List<GameClient> clients = Stream.generate(() -> run(settings.connect(port.address())))
                .limit(300)
                .toList();

        await(() -> clients.stream().allMatch(client -> client.actor() != null || client.closeReason() != null));

        assertThat(server.players()).hasSize(8);
        assertThat(clients.stream().map(GameClient::closeReason).filter(Objects::nonNull))
                .hasSize(292)
                .containsOnly("the server is full");
    }

    private static NettyTransport.Builder stack(String kind) {
        NettyTransport.Builder builder = switch (kind) {
            case "quic" -> NettyTransport.quic();
            case "tcp" -> NettyTransport.tcp();
            default -> NettyTransport.tcpAndUdp();
        };
        return builder.handshakeTimeout(ofSeconds(25));
    }

    private static ClientBuilder client(String kind, String fingerprint) {
        return Game.client().transport(stack(kind)).trust(fingerprint).timeout(PATIENCE);
    }

    private GameServer run(GameServer server) {
        open.push(server);
        updates.add(server::update);
        return server;
    }

    private GameClient run(GameClient client) {
        open.push(client);
        updates.add(client::update);
        return client;
    }

    private String closeReason(GameClient client) {
        await(() -> client.closeReason() != null);
        return client.closeReason();
    }

    private void await(BooleanSupplier condition) {
        long start = System.nanoTime();
        for (long last = start; !condition.getAsBoolean(); ) {
            assertThat(last - start).as("nanoseconds waited").isLessThan(PATIENCE.toNanos());
            LockSupport.parkNanos(4_000_000);
            long now = System.nanoTime();
            double seconds = (now - last) / 1e9;
            last = now;
            updates.forEach(update -> update.accept(seconds));
        }
    }
}
