package dev.precast.world;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Stacking;
import dev.precast.id.ActorId;
import dev.precast.rules.Rules;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A restored actor finds the actors that its save names, and they find it. */
class RestoredBondsTest {
    private static final Attribute ARMOUR = Attribute.named("armour").build();
    private static final ActorVariable RIVAL = Variable.ofActor("rival").build();
    private static final Effect WARD = Effect.timed("ward", ofSeconds(90))
            .add(ARMOUR, 10)
            .stacking(Stacking.perSource(1))
            .build();
    private static final Archetype HERO = Archetype.named("hero").build();
    private static final Rules RULES = Rules.builder().add(HERO, WARD, RIVAL).build();

    private final World town = World.builder(RULES).seed(1).build();
    private final World dungeon = World.builder(RULES).seed(1).build();
    private Actor healer = town.spawn(HERO);
    private Actor tank = town.spawn(HERO);

    private static Actor move(Actor actor, World from, World to) {
        String save = from.save(actor);
        actor.despawn();
        return to.restore(save).actor();
    }

    private void buff() {
        healer.spec(WARD).applyTo(tank.id());
    }

    @Test
    void aRunningAbilityFindsAnActorThatIsRestoredAfterIt() {
        ActorVariable patient =
                Variable.ofActor("patient").scope(Scope.ACTIVATION).build();
        Ability mend = new Ability(Ability.named("mend").lastsUntilEnded().uses(patient));
        Rules rules = Rules.builder().add(HERO, mend).build();
        World before = World.builder(rules).build();
        Actor hero = before.spawn(HERO);
        Actor pet = before.spawn(HERO);
        hero.grant(mend);
        hero.activate(mend, Payload.targeting(pet.id()).with(patient, pet.id()));

        List<Restored> restored = World.builder(rules)
                .build()
                .restoreTogether(List.of(before.save(hero), before.save(pet)), Duration.ZERO);

        Actor again = restored.get(0).actor();
        assertThat(List.of(again.ability(mend).target(), again.ability(mend).get(patient)))
                .containsOnly(restored.get(1).actor().id());
    }

    @Test
    void aBuffStacksOnceWhoeverLogsOutAndInHoweverOften() {
        buff();
        for (int login = 0; login < 200; login++) {
            if (login % 3 == 0) {
                tank = move(tank, town, town);
            } else {
                healer = move(healer, town, town);
            }
            assertThat(tank.findEffect(WARD).source()).isEqualTo(healer.id());
            buff();
            assertThat(tank.get(ARMOUR)).isEqualTo(10);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBuffStacksOnceWhenBothZoneInEitherOrder(boolean healerFirst) {
        buff();
        if (healerFirst) {
            healer = move(healer, town, dungeon);
        }
        tank = move(move(tank, town, dungeon), dungeon, dungeon);
        if (!healerFirst) {
            assertThat(tank.findEffect(WARD).source()).isEqualTo(ActorId.NONE);
            healer = move(healer, town, dungeon);
        }
        buff();

        assertThat(tank.get(ARMOUR)).isEqualTo(10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBuffStacksOnceWhenAWholeZoneIsRestoredInPlace(boolean healerFirst) {
        buff();
        List<Actor> zone = List.of(town.spawn(HERO), healerFirst ? healer : tank, healerFirst ? tank : healer);
        List<String> saves = zone.stream().map(town::save).toList();
        zone.forEach(Actor::despawn);
        List<Actor> back =
                saves.stream().map(save -> town.restore(save).actor()).toList();
        healer = back.get(healerFirst ? 1 : 2);
        tank = back.get(healerFirst ? 2 : 1);
        buff();

        assertThat(tank.get(ARMOUR)).isEqualTo(10);
    }

    @Test
    void aStrangerWithTheSameIdInAnotherWorldIsNotTheSource() {
        buff();
        Actor stranger = dungeon.spawn(HERO);
        tank = move(tank, town, dungeon);
        stranger.spec(WARD).applyTo(tank.id());

        assertThat(stranger.id()).isEqualTo(healer.id());
        assertThat(tank.get(ARMOUR)).isEqualTo(20);
    }

    @Test
    void aCopyOfTheHealerDoesNotTakeOverItsBuffs() {
        buff();
        town.restore(town.save(healer));
        tank = move(tank, town, town);

        assertThat(tank.findEffect(WARD).source()).isEqualTo(healer.id());
    }

    @Test
    void aVariableNamesItsActorAgainOnComingBack() {
        tank.set(RIVAL, healer.id());
        tank = move(tank, town, dungeon);
        assertThat(tank.get(RIVAL)).isEqualTo(ActorId.NONE);

        assertThat(move(tank, dungeon, town).get(RIVAL)).isEqualTo(healer.id());
    }

    @Test
    void aPetFindsAnOwnerThatCameFirstAndReportsOneThatDidNot() {
        tank.setOwner(healer);
        String pet = town.save(tank);
        assertThat(dungeon.restore(pet).leftOut()).singleElement().asString().contains("its owner");

        healer = move(healer, town, dungeon);
        assertThat(dungeon.restore(pet).actor().owner()).isEqualTo(healer.id());
    }

    @Test
    void theGamesOwnTranslationHasTheLastWord() {
        buff();
        Actor alone = town.restore(town.save(tank), id -> ActorId.NONE).actor();

        assertThat(move(alone, town, town).findEffect(WARD).source()).isEqualTo(ActorId.NONE);
    }

    @Test
    void aNewEffectDoesNotGetTheHandleOfOneThatEndedBeforeTheSave() {
        long ended = tank.applyWithHandle(tank.spec(WARD));
        tank.removeEffect(ended);
        tank = move(tank, town, town);
        tank.applyWithHandle(tank.spec(WARD));

        assertThat(tank.findEffect(ended)).isNull();
    }

    @Test
    void aRiderFindsTheMountThatOwnsItLaterInTheSameBatch() {
        healer.setOwner(tank);
        List<Restored> both = dungeon.restoreTogether(List.of(town.save(healer), town.save(tank)), Duration.ZERO);

        assertThat(both.get(0).leftOut()).isEmpty();
        assertThat(both.get(1).actor().owned()).containsExactly(both.get(0).actor());
    }

    @Test
    void savesFromDifferentTimesCannotOwnEachOther() {
        healer.setOwner(tank);
        String rider = town.save(healer);
        healer.setOwner(null);
        tank.setOwner(healer);
        List<Restored> both = dungeon.restoreTogether(List.of(rider, town.save(tank)), Duration.ZERO);

        assertThat(both.get(0).actor().owner()).isEqualTo(ActorId.NONE);
        assertThat(both.get(0).leftOut()).singleElement().asString().contains("its owner");
    }
}
