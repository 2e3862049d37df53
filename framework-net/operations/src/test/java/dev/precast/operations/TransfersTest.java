package dev.precast.operations;

import static dev.precast.operations.Mine.GOLD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Controller;
import dev.precast.cue.Cue;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.Admission;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.JoinRefusal;
import dev.precast.net.server.MatchRouter;
import dev.precast.net.server.Player;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.simulated.SimulatedLink;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Destination;
import dev.precast.net.transport.Transport;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A player moves from a town to a dungeon, or stays. */
class TransfersTest extends StoreSuite {
    private static final Destination DUNGEON = Destination.at("dungeon.example", 7777, "");

    private final List<byte[]> hellos = new ArrayList<>();
    private Zone town;
    private SimulatedClient ann;

    private CompletableFuture<Optional<String>> startTransfer(Supplier<Connection> dial) {
        town = zone();
        ann = town.match.join(Zone.LINK, Zone.client("ann").transferDialer(destination -> dial.get()));
        Mine.give(ann.player(), 10);
        return ann.player().transfer(DUNGEON).toCompletableFuture();
    }

    /** It keeps the hello, as a client that means to cheat would. */
    private Supplier<Connection> dialerOf(Zone zone) {
        return () -> {
            SimulatedLink link = zone.match.network().connect(Zone.LINK);
            return (Connection) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                        if (method.getName().equals("sendMessage") && hellos.isEmpty()) {
                            ByteBuffer message = ((ByteBuffer) arguments[0]).duplicate();
                            hellos.add(new byte[message.remaining()]);
                            message.get(hellos.get(0));
                        }
                        return method.invoke(link, arguments);
                    });
        };
    }

    private String refusalOf(byte[] hello, Zone at, Zone... all) {
        SimulatedLink link = at.match.network().connect(Zone.LINK);
        link.sendMessage(ByteBuffer.wrap(hello));
        Zone.runUntil(() -> link.closeReason() != null, all);
        return link.closeReason();
    }

    @Test
    void theClientFollowsWithItsControllerAndListenersAndLosesNoConfirmedGold() {
        Zone dungeon = zone(settings -> settings.reconnectGrace(ofSeconds(5))
                .authenticator(token -> CompletableFuture.completedFuture(Admission.refuse("no logins here"))));
        CompletableFuture<Optional<String>> result = startTransfer(dialerOf(dungeon));
        GameClient client = ann.client();
        Controller controller = ann.controller();
        int[] accepted = {0};
        client.addListener(new PredictionListener() {
            @Override
            public void onOutcome(Outcome outcome) {
                accepted[0] += outcome.isAccepted() ? 1 : 0;
            }
        });
        town.match.afterEachFrame(() -> {
            assertThat(client.status()).isNotEqualTo(ClientStatus.CLOSED);
            assertThat(town.counters().players() + dungeon.counters().players()).isLessThan(2);
        });
        Player inTown = ann.player();
        Zone.runUntil(
                () -> {
                    controller.press(Mine.DIG);
                    return result.isDone();
                },
                town,
                dungeon);
        long atLeaving = inTown.character().get(GOLD);
        Zone.run(60, town, dungeon);

        assertThat(result.join()).isEmpty();
        assertThat(atLeaving).as("it played on meanwhile").isGreaterThan(10).isGreaterThanOrEqualTo(10 + accepted[0]);
        assertThat(town.match.world().actors()).isEmpty();
        assertThat(town.counters().transfers()).isEqualTo(1);
        assertThat(client.ownedActors()).hasSize(1);

        int acceptedInTown = accepted[0];
        controller.press(Mine.DIG);
        Zone.run(30, town, dungeon);
        assertThat(accepted[0]).isEqualTo(acceptedInTown + 1);
        assertThat(Mine.goldOf(dungeon.match.server().players().get(0))).isEqualTo(atLeaving + 1);

        client.reconnect();
        Zone.run(60, town, dungeon);
        assertThat(client.actor().get(GOLD))
                .as("a reconnect goes to the dungeon")
                .isEqualTo(atLeaving + 1);
    }

    @Test
    void aTicketWorksOnceAndAForgedOneNever() {
        Zone dungeon = zone();
        CompletableFuture<Optional<String>> result = startTransfer(dialerOf(dungeon));
        Zone.runUntil(() -> !hellos.isEmpty(), town);
        String hello = new String(hellos.get(0), ISO_8859_1);
        int secret = hello.lastIndexOf("\0\0\0ann") - 1;
        byte[] forged = hellos.get(0).clone();
        forged[secret] ^= 1;
        Zone other = zone();
        assertThat(refusalOf(forged, other, other)).contains("ticket is not valid");

        Zone.runUntil(() -> dungeon.counters().players() == 1, town, dungeon);
        assertThat(refusalOf(hellos.get(0), other, town, dungeon, other)).contains("ticket is not valid");
        Zone.run(60, town, dungeon, other);
        assertThat(result.join()).isEmpty();
        assertThat(dungeon.counters().players()).isEqualTo(1);
        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
    }

    @Test
    void aTicketIsRefusedByAServerWithAnotherCertificate() {
        SimulatedNetwork network = new SimulatedNetwork(1);
        GameServer elsewhere = Mine.server(store).start(new Transport() {
            @Override
            public Connection accept() {
                return network.transport().accept();
            }

            @Override
            public String fingerprint() {
                return "b".repeat(64);
            }

            @Override
            public void close() {}
        });
        opened.push(elsewhere);
        town = zone();
        town.match.afterEachFrame(() -> elsewhere.update(1.0 / 60));
        ann = town.match.join(
                Zone.LINK, Zone.client("ann").transferDialer(destination -> network.connect(LinkConditions.perfect())));
        CompletableFuture<Optional<String>> result = ann.player()
                .transfer(Destination.at("dungeon.example", 7777, "AA:".repeat(31) + "AA"))
                .toCompletableFuture();
        Zone.runUntil(result::isDone, town);

        assertThat(result.join().orElseThrow()).contains("not valid here");
        assertThatThrownBy(() -> Destination.at("dungeon.example", 7777, "abc")).hasMessageContaining("64 hex digits");
        assertThatThrownBy(() -> Destination.at("dungeon.example", 0, "")).hasMessageContaining("a port from 1");
    }

    private void assertStays(String reason, Supplier<Connection> dial, Zone... others) {
        CompletableFuture<Optional<String>> result = startTransfer(dial);
        Zone[] all = Stream.concat(Stream.of(town), Stream.of(others)).toArray(Zone[]::new);
        town.match.afterEachFrame(() -> assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING));
        Zone.runUntil(result::isDone, all);
        Zone.run(60, all);

        assertThat(result.join().orElseThrow()).contains(reason);
        assertThat(Mine.goldOf(ann.player())).isEqualTo(10);
        assertThat(town.counters().failedTransfers()).isEqualTo(1);
        assertThat(Mine.stored(store, "ann").has("ticket")).isFalse();
        town.close();
    }

    @Test
    void thePlayerStaysIfTheDestinationIsFullDrainsOrHasOtherRules() {
        Zone full = zone(settings -> settings.maxPlayers(1));
        full.join("bob");
        assertStays("the server is full", dialerOf(full), full);

        full.match.server().drain("closing for the night", ofMinutes(1));
        assertStays("closing for the night", dialerOf(full), full);

        Zone other = new Zone(Mine.server(Mine.rules().add(Cue.named("roar")).build(), store));
        opened.push(other);
        assertStays("cue 'roar' is only on the server", dialerOf(other), other);
    }

    @Test
    void thePlayerStaysIfTheDestinationCannotBeReachedOrHasAnotherStore() {
        Zone silent = zone();
        assertStays("the destination did not answer", dialerOf(silent));

        silent.close();
        assertStays("no server is listening", dialerOf(silent), silent);

        Zone stranger = new Zone(Mine.server(CharacterStores.inFolder(scratch.resolve("other"), LEASE)));
        opened.push(stranger);
        assertStays("ticket is not valid", dialerOf(stranger), stranger);

        assertStays("the player is there already", () -> town.match.network().connect(Zone.LINK));
    }

    @Test
    void aKickEndsATransferEvenAfterTheTicketWasChecked() {
        Zone dungeon = zone();
        CompletableFuture<Optional<String>> result = startTransfer(dialerOf(dungeon));
        Zone.runUntil(() -> !hellos.isEmpty(), town);
        Zone.run(20, dungeon);
        ann.player().kick("banned");
        Zone.runUntil(() -> ann.client().status() == ClientStatus.CLOSED, town, dungeon);

        assertThat(result.join()).hasValue("banned");
        assertThat(ann.client().closeReason()).isEqualTo("banned");
        assertThat(dungeon.counters().refusals(JoinRefusal.CHARACTER)).isEqualTo(1);
        assertThat(dungeon.match.world().actors()).isEmpty();
    }

    @Test
    void aDestinationKeepsThePlaceThatItPromisedThroughADrainAndARival() {
        Zone dungeon = zone(settings -> settings.maxPlayers(1));
        CompletableFuture<Optional<String>> result = startTransfer(dialerOf(dungeon));
        Zone.runUntil(() -> !hellos.isEmpty(), town);
        Zone.run(20, dungeon);
        assertThat(dungeon.refusalOf("bob")).isEqualTo("the server is full");
        dungeon.match.server().drain("closing", ofMinutes(1));
        assertThat(ann.player().transfer(DUNGEON).toCompletableFuture().join().orElseThrow())
                .isEqualTo("another transfer is under way");
        Zone.run(60, town, dungeon);

        assertThat(result.join()).isEmpty();
        assertThat(Mine.goldOf(dungeon.match.server().players().get(0))).isEqualTo(10);
    }

    @Test
    void aPlayerMovesBetweenTheMatchesOfARouterWhileTheStoreIsOnItsOwnThreads() {
        SimulatedNetwork network = new SimulatedNetwork(1);
        MatchRouter router = new MatchRouter(network.transport());
        GameServer red = Mine.server(store).timeout(ofMinutes(2)).start(router.open("red"));
        GameServer blue = Mine.server(store).timeout(ofMinutes(2)).start(router.open("blue"));
        GameClient client = Zone.client("ann")
                .match("red")
                .timeout(ofMinutes(2))
                .connect(() -> network.connect(LinkConditions.perfect()));
        List.of(red, blue).forEach(opened::push);
        Consumer<BooleanSupplier> runUntil = condition -> Probe.await("the player has moved on", () -> {
            network.advance(ofMillis(10));
            Stream.<DoubleConsumer>of(router::update, red::update, blue::update, client::update)
                    .forEach(machine -> machine.accept(0.01));
            return condition.getAsBoolean();
        });
        runUntil.accept(() -> client.status() == ClientStatus.PLAYING);
        Mine.give(red.players().get(0), 3);

        CompletableFuture<Optional<String>> lost =
                red.players().get(0).transfer(Destination.match("green")).toCompletableFuture();
        runUntil.accept(lost::isDone);
        assertThat(lost.join().orElseThrow()).isEqualTo("this server has no match of that name");

        red.players().get(0).transfer(Destination.match("blue"));
        runUntil.accept(() -> blue.players().size() == 1);
        assertThat(red.players()).isEmpty();
        assertThat(Mine.goldOf(blue.players().get(0))).isEqualTo(3);
    }
}
