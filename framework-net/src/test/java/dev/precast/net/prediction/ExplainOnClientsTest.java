package dev.precast.net.prediction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Explanation;
import dev.precast.actor.Explanation.Status;
import dev.precast.actor.Explanation.Term;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Operation;
import dev.precast.fixtures.Explanations;
import dev.precast.fixtures.RandomEffects;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.FaultListener;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainOnClientsTest {
    private static final Attribute ARMOUR =
            Attribute.named("armour").initial(20).build();
    private static final Attribute MANA =
            Attribute.named("mana").initial(5).visibility(Visibility.OWNER).build();
    private static final Attribute THREAT =
            Attribute.named("threat").visibility(Visibility.SERVER).build();
    private static final Effect PLATE =
            Effect.infinite("plate").add(ARMOUR, 10).visibleToAll().build();
    private static final Effect CHARM = Effect.infinite("charm").add(ARMOUR, 3).build();
    private static final Effect PLOT = Effect.infinite("plot").add(ARMOUR, 4).build();
    private static final Ability CAST = new Ability(Ability.named("cast").lasts(ofSeconds(2)));
    private static final Archetype HERO =
            Archetype.named("hero").abilities(CAST).build();
    private static final Archetype SHARED =
            Archetype.named("shared").predictedByAll().build();

    private SimulatedClient owner;
    private SimulatedClient enemy;

    private SimulatedMatch start(Archetype kind, Rules.Builder rules) {
        SimulatedMatch match = SimulatedMatch.start(
                1,
                GameServer.builder(rules.add(kind, MANA, THREAT, PLATE, CHARM).build())
                        .onJoin(joined -> joined.control(joined.world().spawn(kind))));
        owner = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(100)));
        enemy = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(100)));
        return match;
    }

    private ActorView asTheEnemySeesIt() {
        return enemy.client().scene().find(owner.serverActor().id());
    }

    @Test
    void anObserverLearnsOfNoHiddenEffectAndOfNoAmount() {
        SimulatedMatch match = start(HERO, Rules.builder());
        owner.serverActor().applyToSelf(PLATE);
        owner.serverActor().applyToSelf(CHARM);
        owner.controller().press(CAST);
        match.run(ofSeconds(1));

        assertThat(owner.actor().explain(ARMOUR)).isEqualTo(owner.serverActor().explain(ARMOUR));
        Explanation seen = asTheEnemySeesIt().explain(ARMOUR);
        assertThat(seen.value()).isEqualTo(33);
        assertThat(seen.isComplete()).isFalse();
        assertThat(seen.terms())
                .containsExactly(new Term(PLATE, owner.actor().id(), 1, Operation.ADD, Double.NaN, Status.UNKNOWN));
        assertThat(seen.toString()).contains("+? from effect 'plate'").doesNotContain("charm");
        assertThatThrownBy(() -> asTheEnemySeesIt().explain(MANA)).hasMessageContaining("owner-only");
        assertThatThrownBy(() -> owner.actor().explain(THREAT)).hasMessageContaining("server-only");
        assertThat(asTheEnemySeesIt().runningAbility(0))
                .isEqualTo(owner.actor().runningAbility(0))
                .isEqualTo(CAST);
    }

    @Test
    void anEnemyWhoPredictsASharedActorLearnsNothingOfATeamOnlyEffect() {
        Attribute guile = Attribute.named("guile").visibility(Visibility.TEAM).build();
        Effect plot = Effect.infinite("plot").add(guile, 4).build();
        SimulatedMatch match = start(SHARED, Rules.builder().add(plot).teamOnly(plot));
        owner.serverActor().applyToSelf(CHARM);
        match.run(ofSeconds(1));
        Explanation before = asTheEnemySeesIt().explain(ARMOUR);
        owner.serverActor().applyToSelf(plot);
        match.run(ofSeconds(1));

        assertThat(enemy.client().predicts(owner.actor().id())).isTrue();
        assertThat(asTheEnemySeesIt().explain(ARMOUR))
                .isEqualTo(before)
                .isEqualTo(owner.serverActor().explain(ARMOUR));
        assertThatThrownBy(() -> asTheEnemySeesIt().explain(guile)).hasMessageContaining("team-only");
    }

    @Test
    void aTeamOnlyEffectOnAPublicValueIsNotNamedToAnEnemy() {
        SimulatedMatch match = start(HERO, Rules.builder().add(PLOT).teamOnly(PLOT));
        owner.serverActor().applyToSelf(PLOT);
        match.run(ofSeconds(1));

        assertThat(asTheEnemySeesIt().explain(ARMOUR))
                .isEqualTo(new Explanation(ARMOUR, 20, 20, List.of(), 24, 24, false));
    }

    @Test
    void aModifierThatFollowsAHiddenValueHasNoAmountForARivalWhoPredicts() {
        Attribute guile =
                Attribute.named("guile").initial(6).visibility(Visibility.TEAM).build();
        Effect cunning = Effect.infinite("cunning")
                .add(ARMOUR, Magnitude.target(guile).live())
                .build();
        SimulatedMatch match = start(SHARED, Rules.builder().add(cunning));
        owner.serverActor().applyToSelf(cunning);
        match.run(ofSeconds(1));

        assertThat(owner.actor().explain(ARMOUR).terms())
                .extracting(Term::amount)
                .containsExactly(6.0);
        Explanation seen = asTheEnemySeesIt().explain(ARMOUR);
        assertThat(seen.value()).isEqualTo(26);
        assertThat(seen.isComplete()).isFalse();
        assertThat(seen.terms())
                .containsExactly(new Term(cunning, owner.actor().id(), 1, Operation.ADD, Double.NaN, Status.UNKNOWN));
    }

    @Test
    void underRandomEffectsAnOwnersTermsComeToWhatItPredicts() {
        int terms = 0;
        for (int seed = 0; seed < 40; seed++) {
            RandomEffects dice = new RandomEffects(seed);
            World world = World.create(dice.rules().add(HERO).build());
            world.addListener((FaultListener) fault -> {});
            Actor hero = world.spawn(HERO);
            Actor monster = world.spawn(HERO);
            Wire wire = new Wire(world, hero, 5);
            wire.run(30);
            for (int move = 0; move < 60; move++) {
                dice.move().make(dice.chance(50) ? hero : monster, hero);
                wire.run(1 + dice.random.nextInt(3));
                for (Attribute attribute : RandomEffects.VALUES) {
                    Explanation why = wire.replica.actor().explain(attribute);
                    assertThat(why.isComplete()).as("seed %d: %s", seed, why).isTrue();
                    Explanations.assertAddsUp(why, wire.replica.actor());
                    terms += why.terms().size();
                }
            }
            assertThat(wire.mispredictions)
                    .allSatisfy(wrong -> assertThat(wrong.summary())
                            .hasSizeLessThanOrEqualTo(200)
                            .doesNotContainPattern("\\.\\d{5}|\\dE-?\\d|absent|\\. "));
        }
        assertThat(terms).isGreaterThan(1000);
    }
}
