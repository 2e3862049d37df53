package dev.precast.operations;

import static dev.precast.operations.Mine.GOLD;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Actor;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.Player;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.rules.Rules;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which actors are saved as a character, while heroes despawn, pets change hands and players drive their mounts. */
class CharacterPartsTest extends StoreSuite {
    private static Actor muleOf(Player player) {
        return player.character().owned().get(0);
    }

    @Test
    void aPetThatOnLeaveSellsIsNotSavedThoughItDespawnsTheHeroToo() {
        Zone zone = zone(settings -> settings.onLeave((player, reason) -> {
            muleOf(player).despawn();
            player.character().set(GOLD, 10);
            player.character().despawn();
        }));
        zone.quit(zone.join("ann"));

        Actor hero = zone().join("ann").player().character();
        assertThat(hero.get(GOLD)).isEqualTo(10);
        assertThat(hero.owned()).isEmpty();
    }

    @Test
    void aPetThatOnLeaveGivesAwayStaysWithItsNewOwner() {
        Actor[] bob = new Actor[1];
        Zone zone = zone(settings -> settings.onLeave((player, reason) -> {
            muleOf(player).setOwner(bob[0]);
            player.character().despawn();
        }));
        bob[0] = zone.join("bob").player().character();
        zone.quit(zone.join("ann"));

        assertThat(bob[0].owned()).hasSize(2);
        assertThat(zone.join("ann").player().character().owned()).isEmpty();
    }

    @Test
    void aHeroThatDespawnsInPlayKeepsItsPets() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Mine.give(ann.player(), 3);
        ann.serverActor().despawn();
        zone.quit(ann);

        assertThat(zone.match.world().actors()).isEmpty();
        assertThat(Mine.goldOf(zone.join("ann").player())).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aReplacementThatWasControlledBeforeTheHeroDespawnedIsSaved(boolean despawnsToo) {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Actor old = ann.serverActor();
        Actor heir = zone.match.world().spawn(Mine.HERO);
        ann.player().control(heir);
        old.despawn();
        heir.set(GOLD, 100);
        zone.match.run(ofMillis(100));
        if (despawnsToo) {
            heir.despawn();
        }
        ann.player().spectate();
        zone.quit(ann);

        assertThat(zone.join("ann").actor().get(GOLD)).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMountThatItsPlayerDrivesStaysPartOfTheCharacter(boolean dismounts) {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Player player = ann.player();
        Mine.give(player, 4);
        player.control(muleOf(player));
        if (dismounts) {
            player.control(player.character());
            assertThat(player.character().owned()).hasSize(1);
        }
        zone.quit(ann);

        assertThat(zone.match.world().actors()).isEmpty();
        assertThat(muleOf(zone.join("ann").player()).get(GOLD)).isEqualTo(4);
    }

    @Test
    void anHeirGetsThePetsAndTheMountThatWasRiddenWhenTheHeroDespawned() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Player player = ann.player();
        Actor hero = player.character();
        zone.match.world().spawn(Mine.MULE).setOwner(hero);
        player.control(muleOf(player));
        hero.despawn();
        player.spectate();
        player.control(zone.match.world().spawn(Mine.HERO));
        zone.quit(ann);

        assertThat(zone.match.world().actors()).isEmpty();
        assertThat(zone.join("ann").player().character().owned()).hasSize(2);
    }

    @Test
    void aMountThatAnotherPlayerHasWonIsNoLongerItsFirstRiders() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Player bob = zone.join("bob").player();
        Actor mule = muleOf(ann.player());
        ann.player().control(mule);
        ann.player().character().despawn();
        ann.player().spectate();
        mule.setOwner(bob.character());
        bob.control(mule);
        zone.quit(ann);

        assertThat(mule.exists()).isTrue();
        assertThat(zone.join("ann").player().character().owned()).isEmpty();
    }

    @Test
    void aMountThatOwnsItsRiderIsSavedAsItsPet() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Actor mule = muleOf(ann.player());
        ann.player().control(mule);
        ann.player().character().setOwner(mule);
        zone.quit(ann);

        assertThat(zone.join("ann").player().character().owned()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHeroThatDespawnsAsAPassengerKeepsItsPets(boolean hasHeir) {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Actor driver = zone.join("bob").player().character();
        Mine.give(ann.player(), 3);
        ann.player().spectate();
        ann.player().character().setOwner(driver);
        ann.player().character().despawn();
        if (hasHeir) {
            ann.player().control(zone.match.world().spawn(Mine.HERO));
        }
        zone.quit(ann);

        assertThat(driver.owned()).hasSize(1);
        assertThat(muleOf(zone.join("ann").player()).get(GOLD)).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ridden", "ridden and replaced", "orphaned"})
    void theCargoOfAMuleThatDespawnsStaysInTheCharacter(String mulesState) {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Player player = ann.player();
        Actor mule = muleOf(player);
        Actor cargo = zone.match.world().spawn(Mine.MULE);
        cargo.setOwner(mule);
        cargo.set(GOLD, 7);
        if (mulesState.equals("orphaned")) {
            player.character().despawn();
        } else {
            player.control(mule);
        }
        mule.despawn();
        if (mulesState.equals("ridden and replaced")) {
            player.control(player.character());
        }
        zone.quit(ann);

        assertThat(zone.match.world().actors()).isEmpty();
        Player again = zone.join("ann").player();
        assertThat(muleOf(again).get(GOLD)).isEqualTo(7);
        assertThat(again.leftOut()).isEmpty();
    }

    @Test
    void aMountWhoseSeatOwnsTheRiderIsSavedAsItsPet() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Actor mule = muleOf(ann.player());
        Actor seat = zone.match.world().spawn(Mine.MULE);
        seat.setOwner(mule);
        ann.player().control(mule);
        ann.player().character().setOwner(seat);
        zone.quit(ann);

        assertThat(zone.match.world().actors()).isEmpty();
        assertThat(muleOf(zone.join("ann").player()).owned()).hasSize(1);
    }

    @Test
    void aHeroThatLeftAsAnotherPlayersPassengerCanLogInAgain() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Actor driver = zone.join("bob").player().character();
        ann.player().spectate();
        ann.player().character().setOwner(driver);
        zone.quit(ann);

        assertThat(zone.join("ann").player().character().owned()).hasSize(1);
        assertThat(driver.owned()).hasSize(1);
    }

    @Test
    void anotherPlayersHeroIsNeverFollowedThoughItHasLeft() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        SimulatedClient bob = zone.join("bob");
        Mine.give(ann.player(), 1);
        Mine.give(bob.player(), 1000);
        ann.serverActor().despawn();
        bob.player().spectate();
        ann.player().control(bob.player().character());
        zone.quit(bob);
        zone.quit(ann);

        assertThat(storedGold("ann")).isEqualTo(1);
    }

    @Test
    void aSaveDuringARideRestoresTheMountAsAPet() throws IOException {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Mine.give(ann.player(), 4);
        ann.player().control(muleOf(ann.player()));
        ann.player().save();
        zone.match.run(ofMillis(100));
        byte[] whileRiding = store.read("ann");
        zone.quit(ann);
        backend.overwrite("ann", whileRiding);

        assertThat(muleOf(zone.join("ann").player()).get(GOLD)).isEqualTo(4);
    }

    @Test
    @Tag("slow")
    void aLastSaveThatIsTooLargeIsGivenUpAndDoesNotLockTheAccount() {
        VariableArray<LongVariable> slots =
                Variable.ofLong("a.slot.of.a.chest.with.a.long.name").buildArray(128);
        Rules rules = Mine.rules().add(slots).build();
        Zone zone = new Zone(Mine.server(rules, store));
        opened.push(zone);
        Player ann = zone.match
                .join(Zone.LINK, GameClient.builder(rules).token("ann"))
                .player();
        Mine.give(ann, 5);
        ann.save();
        zone.match.run(ofMillis(100));
        for (int i = 0; i < 3000; i++) {
            Actor chest = zone.match.world().spawn(Mine.MULE);
            chest.setOwner(ann.character());
            IntStream.range(0, 128).forEach(slot -> chest.set(slots.at(slot), Long.MAX_VALUE));
        }
        ann.kick("goodbye");
        zone.match.run(ofMillis(200));

        assertThat(zone.failures).singleElement().asString().contains("16777216 bytes");
        SimulatedClient again =
                zone.match.join(Zone.LINK, GameClient.builder(rules).token("ann"));
        assertThat(Mine.goldOf(again.player())).isEqualTo(5);
    }

    @Test
    void aChangeAfterThePlayerHasLeftIsRefused() {
        Zone zone = zone();
        SimulatedClient ann = zone.join("ann");
        Player player = ann.player();
        zone.quit(ann);

        assertThat(player.save().toCompletableFuture()).isCompletedExceptionally();
        for (Runnable change : List.<Runnable>of(
                () -> player.setData(new byte[1]),
                () -> player.setCharacter(zone.match.world().spawn(Mine.HERO)))) {
            assertThatThrownBy(change::run).hasMessageContaining("has left");
        }
    }
}
