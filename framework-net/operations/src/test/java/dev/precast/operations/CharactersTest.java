package dev.precast.operations;

import static dev.precast.operations.Mine.GOLD;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.ability.Actor;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.JoinRefusal;
import dev.precast.net.server.Player;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.transport.Transport;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A character's life on servers that share a store. */
class CharactersTest extends StoreSuite {
    private void create(String identity, long gold) {
        Zone zone = zone();
        Mine.give(zone.join(identity).player(), gold);
        zone.close();
    }

    @Test
    void theHeroItsMuleAndItsBytesLeaveTogetherAndComeBackTogether() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        ann.controller().press(Mine.DIG);
        zone.match.run(ofMillis(300));
        zone.quit(ann);
        assertThat(zone.match.world().actors()).isEmpty();
        assertThat(storedGold("ann")).isEqualTo(1);

        for (Zone next : List.of(zone, zone())) {
            SimulatedClient again = next.join("ann");
            assertThat(Mine.goldOf(again.player())).isEqualTo(1);
            assertThat(again.actor().get(GOLD)).isEqualTo(1);
            assertThat(again.client().ownedActors()).hasSize(1);
            assertThat(again.player().leftOut()).isEmpty();
            next.quit(again);
        }
    }

    @Test
    void itIsSavedAtTheIntervalOnRequestFromAHookAndAtTheEndOfADrain() {
        List<Long> durable = new ArrayList<>();
        Zone zone = zone(settings -> settings.saveInterval(ofSeconds(5))
                .onJoin(player ->
                        Mine.enter(player, () -> player.save().thenRun(() -> durable.add(storedGold("ann"))))));
        SimulatedClient ann = zone.join("ann");
        ann.controller().press(Mine.DIG);
        zone.match.run(ofMillis(300));
        assertThat(durable).containsExactly(1L);

        Mine.give(ann.player(), 2);
        zone.match.run(ofSeconds(4));
        assertThat(storedGold("ann")).isEqualTo(1);
        zone.match.run(ofSeconds(1));
        assertThat(storedGold("ann")).isEqualTo(2);

        Mine.give(ann.player(), 3);
        zone.match.server().drain("closing", ofSeconds(1));
        zone.match.runUntil(zone.match.server()::isClosed, ofSeconds(2));
        assertThat(storedGold("ann")).isEqualTo(3);
        assertThat(zone.counters().saves()).isEqualTo(3);
    }

    @Test
    void whatOnLeaveChangesIsSavedEvenIfItDespawnsTheHeroOrThrows() {
        Zone zone = zone(settings -> settings.onLeave((player, reason) -> {
            Mine.give(player, 7);
            player.actor().despawn();
            throw new IllegalStateException("a mistake in the game");
        }));
        zone.quit(zone.join("ann"));

        assertThat(storedGold("ann")).isEqualTo(7);
        assertThat(zone.match.world().actors()).isEmpty();
    }

    @Test
    void aVehicleIsNeverSavedOverTheHeroButAReplacementIs() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Player player = ann.player();
        Actor hero = player.actor();
        player.control(zone.match.world().spawn(Mine.MULE));
        hero.despawn();
        assertThat(player.character()).isSameAs(hero);

        Actor heir = zone.match.world().spawn(Mine.HERO);
        heir.set(GOLD, 5);
        player.control(heir);
        player.spectate();
        assertThatThrownBy(() -> zone.join("bob").player().setCharacter(heir))
                .hasMessageContaining("another player's character");
        zone.quit(ann);
        assertThat(zone.join("ann").actor().get(GOLD)).isEqualTo(5);
    }

    @Test
    void aCharacterWhoseOnJoinThrowsIsNotSaved() throws IOException {
        create("ann", 9);
        byte[] before = store.read("ann");
        Zone zone = zone(settings -> settings.onJoin(player -> {
            player.setData(new byte[0]);
            throw new IllegalStateException("a mistake in the game");
        }));

        assertThat(zone.refusalOf("ann")).isEqualTo("the server failed to handle this player");
        assertThat(zone.match.world().actors()).isEmpty();
        assertThat(store.read("ann")).isEqualTo(before);
        assertThat(Mine.goldOf(zone().join("ann").player())).isEqualTo(9);
    }

    @Test
    void aLoginOnASecondServerMakesTheFirstSaveAndLetGo() {
        Zone first = zone();
        Zone second = zone();
        SimulatedClient old = first.join("ann");
        Mine.give(old.player(), 4);
        SimulatedClient fresh = second.match.connect(Zone.LINK, Zone.client("ann"));
        second.match.afterEachFrame(
                () -> assertThat(first.counters().players() + second.counters().players())
                        .isLessThan(2));
        Zone.runUntil(() -> fresh.client().status() == ClientStatus.PLAYING, first, second);

        assertThat(old.client().closeReason()).isEqualTo("the player logged in elsewhere");
        assertThat(Mine.goldOf(fresh.player())).isEqualTo(4);
    }

    @Test
    void aClientThatAnotherServersLoginDisplacedGetsBackInOnlyOnceThatOneHasLeft() {
        Zone first = zone();
        Zone second = zone();
        GameClient older = first.join("ann").client();
        GameClient newer = second.match.connect(Zone.LINK, Zone.client("ann")).client();
        Zone.runUntil(() -> newer.status() == ClientStatus.PLAYING, first, second);

        older.reconnect();
        Zone.run(120, first, second);
        assertThat(older.closeReason()).isEqualTo("the player logged in elsewhere");
        assertThat(newer.status()).isEqualTo(ClientStatus.PLAYING);

        newer.close();
        Zone.run(30, first, second);
        older.reconnect();
        Zone.runUntil(() -> older.status() == ClientStatus.PLAYING, first, second);
    }

    @Test
    void aLoginOutwaitsBothTimeoutsForASilentHolderWhoseLateSaveIsThenRefused() throws IOException {
        create("ann", 4);
        Zone silent = zone();
        Player stale = silent.join("ann").player();
        Mine.give(stale, 5);
        Zone second = zone();
        SimulatedClient fresh = second.match.connect(Zone.LINK, Zone.client("ann"));
        second.match.run(ofSeconds(25));
        assertThat(fresh.client().status()).isEqualTo(ClientStatus.CONNECTING);

        backend.endLeases();
        second.match.runUntil(() -> fresh.client().status() == ClientStatus.PLAYING, ofSeconds(2));
        assertThat(Mine.goldOf(fresh.player())).isEqualTo(4);

        CompletableFuture<Void> save = stale.save().toCompletableFuture();
        silent.match.run(ofSeconds(1));
        assertThat(save).isCompletedExceptionally();
        assertThat(silent.match.server().players()).isEmpty();
        assertThat(silent.counters().lostLeases()).isEqualTo(1);
        assertThat(silent.failures).anyMatch(line -> line.startsWith("ann: Another server has taken"));
        assertThat(storedGold("ann")).isEqualTo(4);
    }

    @Test
    void aServerThatLosesItsLeaseRemovesItsPlayersAndStillSavesThem() throws IOException {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Mine.give(ann.player(), 6);
        backend.endLeases();
        zone.match.run(ofSeconds(1));

        assertThat(ann.client().closeReason()).isEqualTo("the server lost its hold on the character");
        assertThat(zone.failures).singleElement().asString().contains("not renewed");
        assertThat(Mine.goldOf(zone.join("ann").player())).isEqualTo(6);
    }

    @Test
    @Tag("slow")
    void aHandlerThatOutlastsTheLeaseIsFollowedByNoTickWithTheCharacter() {
        Duration lease = ofSeconds(3);
        boolean[] hasStalled = {false};
        Zone zone = new Zone(Mine.server(backend.open(lease)).onMessage((player, message) -> {
            long end = System.nanoTime() + lease.toNanos();
            while (System.nanoTime() - end < 0) {
                LockSupport.parkNanos(end - System.nanoTime());
            }
            hasStalled[0] = true;
        }));
        opened.push(zone);
        SimulatedClient ann = zone.join("ann");
        List<Integer> playersInLaterTicks = new ArrayList<>();
        zone.match.server().world().addSystem(world -> {
            if (hasStalled[0]) {
                playersInLaterTicks.add(zone.match.server().players().size());
            }
        });

        ann.client().send(new byte[1]);
        zone.match.run(ofMillis(500));

        assertThat(playersInLaterTicks).isNotEmpty().containsOnly(0);
    }

    @Test
    void aFullDiskKeepsTheOldSaveAndTheLeaversGoldUntilThereIsRoom() throws IOException {
        create("ann", 1);
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        backend.setFull("ann", true);
        Mine.give(ann.player(), 2);
        CompletableFuture<Void> save = ann.player().save().toCompletableFuture();
        zone.match.run(ofSeconds(3));
        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
        Mine.give(ann.player(), 3);
        zone.quit(ann);
        SimulatedClient again = zone.match.connect(Zone.LINK, Zone.client("ann"));
        zone.match.run(ofSeconds(2));

        assertThat(save).isNotDone();
        assertThat(storedGold("ann")).isEqualTo(1);
        assertThat(zone.failures).isNotEmpty().allMatch(line -> line.contains("No space left on device"));
        assertThat(zone.counters().unsavedCharacters()).isEqualTo(1);
        assertThat(zone.counters().storeFailures()).isEqualTo(zone.failures.size());

        backend.setFull("ann", false);
        zone.match.runUntil(() -> again.client().status() == ClientStatus.PLAYING, ofSeconds(2));
        assertThat(save).isCompleted();
        assertThat(Mine.goldOf(again.player())).isEqualTo(3);
        assertThat(zone.counters().unsavedCharacters()).isZero();
    }

    @Test
    void aDamagedCharacterIsRefusedByNameAndLeftUntouched() throws IOException {
        create("bob", 1);
        create("ann", 900);
        String whole = new String(store.read("ann"), UTF_8);
        int mule = whole.lastIndexOf("\"900\"");
        Map<String, String> causes = Map.of(
                "",
                "it is empty",
                whole.substring(0, whole.length() / 2),
                "cut off",
                whole.substring(0, mule) + whole.substring(mule).replace("900", "990"),
                "checksum",
                whole.replace("OTAw", "OTkw"),
                "checksum",
                whole.replace("{\"version\":1,", "{\"version\":2,\"guild\":7,"),
                "format version 2",
                whole.replace("\"data\"", "\"dat\""),
                "the key 'dat' is unknown",
                new String(store.read("bob"), UTF_8),
                "it belongs to 'bob'");
        Zone zone = zone();
        for (Map.Entry<String, String> damage : causes.entrySet()) {
            backend.overwrite("ann", damage.getKey().getBytes(UTF_8));
            zone.failures.clear();

            assertThat(zone.refusalOf("ann")).startsWith("the character 'ann' is damaged");
            assertThat(zone.failures)
                    .singleElement()
                    .asString()
                    .startsWith("ann: ")
                    .contains(damage.getValue());
            assertThat(zone.match.world().actors()).isEmpty();
            assertThat(new String(store.read("ann"), UTF_8)).isEqualTo(damage.getKey());
        }
        assertThat(zone.counters().refusals(JoinRefusal.CHARACTER)).isEqualTo(causes.size());

        backend.overwrite("ann", whole.getBytes(UTF_8));
        assertThat(Mine.goldOf(zone().join("ann").player())).isEqualTo(900);
    }

    @Test
    void eachIdentityHasItsOwnCharacter() throws IOException {
        List<String> identities = List.of(
                "ann",
                "Ann",
                "ANN",
                "ann ",
                "ann.json",
                "../x",
                "..",
                "/x",
                "C:\\x",
                "CON",
                "leases",
                "o'neil",
                "\"q\"",
                "'; DROP TABLE precast_characters; --",
                "%",
                "a\nb",
                "\u00e9",
                "e\u0301",
                "\u0430nn",
                "\u52c7\u8005",
                "\ud83d\udc09",
                "x".repeat(256),
                "x".repeat(255) + "y");
        Zone zone = zone();
        for (int i = 0; i < identities.size(); i++) {
            Mine.give(zone.join(identities.get(i)).player(), i);
        }
        assertThat(zone.refusalOf("x".repeat(257))).contains("256 bytes");
        assertThat(zone.refusalOf("a\0b")).contains("no NUL");
        zone.close();

        Zone next = zone();
        for (int i = 0; i < identities.size(); i++) {
            assertThat(Mine.goldOf(next.join(identities.get(i)).player())).isEqualTo(i);
        }
        assertThat(Disk.list(scratch)).allMatch(path -> path.endsWith("characters"));
    }

    @Test
    void theTimeSinceTheSavePassesForWhatRunsOffline() throws IOException {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        ann.serverActor().applyToSelf(Mine.RESTED);
        zone.quit(ann);
        ObjectNode edited = (ObjectNode) Mine.stored(store, "ann");
        edited.put("savedAt", Instant.now().minus(ofMinutes(90)).toString()).remove("checksum");
        backend.overwrite("ann", edited.toPrettyString().getBytes(UTF_8));

        assertThat(zone.join("ann").actor().findEffect(Mine.RESTED).duration().remainingSeconds())
                .isBetween(28 * 60f, 30 * 60f);
    }

    @Test
    void theSampleOfVersionOneOpensWhole() throws IOException {
        try (InputStream sample = CharactersTest.class.getResourceAsStream("character-1.json")) {
            backend.overwrite("ann", sample.readAllBytes());
        }
        Player ann = zone().join("ann").player();

        assertThat(Mine.goldOf(ann)).isEqualTo(9_007_199_254_740_993L);
        assertThat(ann.character().owned()).extracting(Actor::archetype).containsExactly(Mine.MULE);
        assertThat(ann.character().team()).isEqualTo(2);
        assertThat(ann.leftOut()).isEmpty();
    }

    @Test
    void aGuestHasNoCharacterAndSettingsNeedEachOther() {
        Zone zone = zone(settings -> settings.onJoin(player -> {}));
        Player guest = zone.join("").player();
        Transport transport = new SimulatedNetwork(1).transport();

        assertThatThrownBy(guest::save).hasMessageContaining("has no character");
        assertThatThrownBy(() -> zone.join("ann").player().setData(new byte[(4 << 20) + 1]))
                .hasMessageContaining("4194304");
        assertThatThrownBy(
                        () -> GameServer.builder(Mine.RULES).characters(store).start(transport))
                .hasMessageContaining("authenticator");
        assertThatThrownBy(() -> GameServer.builder(Mine.RULES)
                        .saveInterval(ofSeconds(1))
                        .start(transport))
                .hasMessageContaining("without a store");
    }
}
