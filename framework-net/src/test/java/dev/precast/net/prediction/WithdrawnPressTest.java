package dev.precast.net.prediction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.id.PredictionKey;
import dev.precast.prediction.Outcome;
import dev.precast.prediction.PredictionListener;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WithdrawnPressTest {
    private static final Tag STUNNED = Tag.of("Stunned");
    private static final Ability HOP = new Ability(Ability.named("hop").blockedBy(STUNNED));
    private static final Tag SHAKY = Tag.of("Shaky");
    private static final Ability DRAW = new Ability(Ability.named("draw")
            .lastsUntilEnded()
            .uses(SHAKY)
            .on(Signal.RELEASED, Step::complete)
            .on(Signal.TICK, step -> {
                if (step.has(SHAKY)) {
                    step.interrupt(SHAKY);
                }
            }));
    private static final Archetype HERO =
            Archetype.named("hero").abilities(HOP, DRAW).build();

    private final World world = World.create(Rules.builder().add(HERO).build());
    private final Actor hero = world.spawn(HERO);
    private final Wire wire = new Wire(world, hero, 5);

    @Test
    void aPressThatACorrectionRefusesBeforeItsTickIsRejectedAtOnceAndNeverRuns() {
        wire.run(30);
        hero.addTag(STUNNED);
        wire.run(2);
        // It is over on the server before the client has heard of it, so the server would run every press.
        hero.removeTag(STUNNED);
        List<PredictionKey> keys = new ArrayList<>();
        while (!wire.replica.actor().has(STUNNED)) {
            keys.add(wire.replica.controller().press(HOP).key());
            wire.run(1);
        }

        assertThat(wire.outcomes).singleElement().satisfies(outcome -> {
            assertThat(outcome.key()).isEqualTo(keys.get(keys.size() - 1));
            assertThat(outcome.refusal().has(STUNNED)).isTrue();
        });
        wire.run(30);
        keys.add(wire.replica.controller().press(HOP).key());
        wire.run(30);
        assertThat(wire.outcomes).map(Outcome::key).containsExactlyInAnyOrderElementsOf(keys);
        assertThat(wire.outcomes).filteredOn(Outcome::isAccepted).hasSize(keys.size() - 1);
        assertThat(wire.counted.presses).isEqualTo(keys.size() - 1);
    }

    @Test
    void aReleaseLetsGoOfAnEarlierPressThatTheClientThoughtWasOver() {
        // The client expects its tag to interrupt the first press, but the server has taken that away.
        wire.run(30);
        hero.addTag(SHAKY);
        wire.run(30);
        hero.removeTag(SHAKY);
        wire.replica.controller().press(DRAW);
        wire.run(3);
        assertThat(wire.replica.controller().press(DRAW).isSent()).isTrue();
        wire.run(40);
        assertThat(wire.outcomes).map(Outcome::isAccepted).containsExactly(true, false);
        assertThat(hero.ability(DRAW).activation().isRunning()).isTrue();

        wire.replica.controller().release(DRAW);
        wire.run(30);

        assertThat(hero.ability(DRAW).activation().isRunning()).isFalse();
    }

    @Test
    void theWorldsListenersHearWhatItAnswersARemotePlayer() {
        List<Outcome> answered = new ArrayList<>();
        world.addListener(new PredictionListener() {
            @Override
            public void onOutcome(Outcome outcome) {
                answered.add(outcome);
            }
        });
        wire.run(30);
        hero.addTag(STUNNED);
        wire.replica.controller().press(HOP);
        wire.run(30);

        assertThat(answered).singleElement().hasToString(wire.outcomes.get(0).toString());
        assertThat(answered.get(0).actor()).isEqualTo(hero.id());
    }
}
