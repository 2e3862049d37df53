package dev.precast.net.play;

import static dev.precast.ability.Ability.named;
import static dev.precast.net.play.Duel.FAR;
import static dev.precast.net.play.Duel.MANA;
import static dev.precast.net.play.Duel.STUN;
import static dev.precast.net.play.Duel.STUNNED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.rules.GameSystem;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moving things: the player, a jump over a pit, and projectiles. */
class MovementTest {
    private static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    private static final FloatVariable MOVE =
            Variable.ofFloat("move").scope(Scope.INPUT).range(-1, 1).build();
    private static final Attribute SPEED = Attribute.named("speed").initial(1).build();
    private static final Tag AIRBORNE = Tag.of("State.Airborne");
    private static final Tag FALLEN = Tag.of("State.Fallen");
    private static final Cue HOP = Cue.named("hop");
    private static final Archetype BOLT =
            Archetype.named("bolt").lifespan(ofSeconds(1)).build();
    private static final Archetype SPARK =
            Archetype.named("spark").lifespan(ofMillis(50)).build();

    private static final GameSystem WALK = new GameSystem("walk", X, MOVE, SPEED) {
        @Override
        public void step(ActorStep step) {
            step.set(X, step.get(X) + (step.spawner().isNone() ? step.get(MOVE) * step.get(SPEED) : 1));
        }
    };

    private static final GameSystem PIT = new GameSystem("pit", FALLEN, AIRBORNE) {
        @Override
        public void step(ActorStep step) {
            if (step.get(X) > 5 && step.get(X) < 15 && !step.has(AIRBORNE)) {
                step.addTag(FALLEN);
            }
        }
    };

    private static final Ability JUMP = new Ability(named("jump")
            .lasts(ofMillis(400))
            .owns(AIRBORNE)
            .blockedBy(STUNNED)
            .uses(HOP)
            .on(Signal.STARTED, step -> step.cue(HOP)));

    private static Ability shooting(Archetype projectile, StartPolicy policy) {
        return new Ability(named("shoot")
                .policy(policy)
                .blockedBy(STUNNED)
                .uses(projectile)
                .on(Signal.STARTED, step -> step.spawn(projectile, Payload.EMPTY)));
    }

    @Test
    void aSpeedBuffThatStartsAndEndsWhileMovingNeedsNoCorrection() {
        Effect haste = Effect.timed("haste", ofMillis(500)).percent(SPEED, 50).build();
        Ability hurry = new Ability(named("hurry").uses(haste).on(Signal.STARTED, step -> step.applyToSelf(haste)));
        Duel duel = new Duel(FAR, WALK, hurry);
        duel.player.controller().set(MOVE, 1);
        long start = duel.player.client().tick();
        duel.match.run(ofMillis(300));
        duel.press(hurry);
        duel.match.run(ofSeconds(2));

        assertThat(duel.player.actor().get(X)).isEqualTo(duel.player.client().tick() - start + 15f);
        assertThat(duel.own.mispredictions).isEmpty();
    }

    @Test
    void aJumpOverAPitIsReplayedForEachOfThirtySnapshotsAndSoundsOnce() {
        Duel duel = new Duel(FAR.withRoundTrip(ofSeconds(1)), WALK, PIT, JUMP);
        duel.player.client().setAlwaysRollingBack(true);
        duel.match.afterEachFrame(
                () -> assertThat(duel.player.actor().has(FALLEN)).isFalse());
        duel.player.serverActor().set(X, -200);
        duel.match.run(ofSeconds(1));
        duel.player.controller().set(MOVE, 1);
        duel.match.runUntil(() -> duel.player.actor().get(X) >= 0, ofSeconds(5));
        long before = duel.player.client().counters().rollbacks();
        duel.press(JUMP);
        duel.match.runUntil(() -> !duel.own.outcomes.isEmpty(), ofSeconds(2));
        assertThat(duel.player.client().counters().rollbacks() - before).isGreaterThanOrEqualTo(30);

        duel.match.run(ofSeconds(1));

        assertThat(duel.own.plays).containsOnlyOnce("hop");
        assertThat(duel.own.verdicts).containsOnlyOnce("+hop");
    }

    @Test
    void withAnUnseenStunTheJumpHasSoundedIsCancelledAndThePlayerFalls() {
        Duel duel = new Duel(FAR.withRoundTrip(ofSeconds(1)), WALK, PIT, JUMP);
        duel.player.serverActor().applyToSelf(STUN);
        duel.player.controller().set(MOVE, 1);
        duel.press(JUMP);
        duel.match.run(ofSeconds(2));

        assertThat(duel.own.plays).containsOnlyOnce("hop");
        assertThat(duel.own.verdicts).containsOnlyOnce("-hop").doesNotContain("+hop");
        assertThat(duel.player.actor().has(FALLEN)).isTrue();
        assertThat(duel.seen.plays).isEmpty();
    }

    @Test
    void anUnrelatedRollbackLeavesAPredictedSpawnItsIdentityAndAge() {
        Ability shoot = shooting(BOLT, StartPolicy.PREDICTED);
        Duel duel = new Duel(FAR, WALK, shoot);
        duel.player.serverActor().setBase(MANA, 5);
        duel.press(shoot);
        long born = duel.player.client().tick();
        ActorView bolt = duel.own.spawns.get(0);
        duel.match.run(
                ofMillis(800),
                () -> assertThat(bolt.get(X))
                        .isEqualTo((float) (duel.player.client().tick() - born)));

        assertThat(duel.own.mispredictions).isNotEmpty();
        assertThat(duel.own.spawns).containsExactly(bolt);
        assertThat(bolt.id()).isEqualTo(duel.server.spawns.get(0).id());
    }

    @Test
    void aSpawnThatTheServerMakesLateNeverJumpsBackwards() {
        Ability shoot = shooting(BOLT, StartPolicy.PREDICTED);
        Duel duel = new Duel(FAR, WALK, shoot);
        List<Float> drawn = new ArrayList<>();
        duel.match.afterEachFrame(
                () -> duel.own.spawns.stream().filter(ActorView::exists).forEach(bolt -> drawn.add(bolt.smoothed(X))));
        duel.whileUplinkIsDown(() -> {
            duel.press(shoot);
            duel.match.run(ofMillis(200));
        });
        duel.match.assertConverges();

        assertThat(drawn).hasSizeGreaterThan(50).isSorted();
        assertThat(duel.own.verdicts).containsOnlyOnce("+spawn");
    }

    @Test
    void aProjectileThatIsOverBeforeTheServerAnswersIsStillConfirmedOnce() {
        Ability shoot = shooting(SPARK, StartPolicy.PREDICTED);
        Duel duel = new Duel(FAR, WALK, shoot);
        duel.press(shoot);
        duel.match.assertConverges();

        assertThat(duel.own.spawns).singleElement().matches(spark -> !spark.exists());
        assertThat(duel.own.verdicts).containsOnlyOnce("+spawn");
    }

    @Test
    void aProjectileThatArrivesBeforeItIsPredictedIsShownOnce() {
        Ability shoot = shooting(BOLT, StartPolicy.AWAITED);
        Duel duel = new Duel(FAR, WALK, shoot);
        duel.press(shoot);
        duel.match.assertConverges();

        assertThat(duel.own.spawns).hasSize(1);
        assertThat(duel.seen.spawns).hasSize(1);
    }

    @Test
    void aRejectedSpawnIsCancelledAndLeaves() {
        Ability shoot = shooting(BOLT, StartPolicy.PREDICTED);
        Duel duel = new Duel(FAR, WALK, shoot);
        duel.player.serverActor().applyToSelf(STUN);
        duel.press(shoot);
        duel.match.run(ofMillis(400));

        assertThat(duel.own.verdicts).containsOnlyOnce("-spawn");
        assertThat(duel.own.spawns.get(0).exists()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 60, 144})
    void ownAndObservedMovementIsSmoothThroughACorrection(int framesPerSecond) {
        Duel duel = new Duel(FAR.withJitter(ofMillis(10)), WALK);
        duel.player.controller().set(MOVE, 1);
        duel.match.run(ofSeconds(2));
        ActorView own = duel.player.actor();
        ActorView observed = duel.observer.client().scene().find(own.id());
        Duration frame = ofSeconds(1).dividedBy(framesPerSecond);
        duel.match.step(frame);
        float usual = 60f / framesPerSecond;
        for (int i = 0; i < 3 * framesPerSecond; i++) {
            float ownBefore = own.smoothed(X);
            float observedBefore = observed.smoothed(X);
            if (i == 2 * framesPerSecond) {
                duel.player.serverActor().set(X, duel.player.serverActor().get(X) - 3);
            }
            duel.match.step(frame);
            boolean undisturbed = i < 2 * framesPerSecond;
            assertThat(own.smoothed(X) - ownBefore).isBetween(usual * (undisturbed ? 0.89f : 0.25f), usual * 1.11f);
            if (undisturbed) {
                assertThat(observed.smoothed(X) - observedBefore).isBetween(usual * 0.8f, usual * 1.2f);
            }
        }

        assertThat(duel.own.mispredictions).hasSize(1);
        assertThat(own.smoothed(X)).isCloseTo(own.interpolated(X), within(0.01f));
    }

    @Test
    void aTeleportIsNeitherInterpolatedNorFaded() {
        Duel duel = new Duel(FAR, WALK);
        ActorView own = duel.player.actor();
        ActorView observed = duel.observer.client().scene().find(own.id());
        Set<Float> drawn = new HashSet<>();
        duel.player.serverActor().set(X, 500);
        duel.player.serverActor().markTeleported();
        for (int i = 0; i < 144; i++) {
            duel.match.step(ofMillis(7));
            drawn.add(own.smoothed(X));
            drawn.add(observed.smoothed(X));
        }

        assertThat(drawn).containsExactlyInAnyOrder(0f, 500f);
    }
}
