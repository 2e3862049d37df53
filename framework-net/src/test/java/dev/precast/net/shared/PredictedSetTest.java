package dev.precast.net.shared;

import static dev.precast.net.shared.Ring.FAR;
import static dev.precast.net.shared.Ring.FIGHTER;
import static dev.precast.net.shared.Ring.JAB;
import static dev.precast.net.shared.Ring.MOVE;
import static dev.precast.net.shared.Ring.X;
import static dev.precast.net.shared.Ring.corrections;
import static dev.precast.net.shared.Ring.mash;
import static dev.precast.prediction.Misprediction.Cause.UNEXPLAINED;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.net.server.GameServer;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PredictedSetTest {
    private static List<Actor> crowd(Ring ring, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> ring.match.world().spawn(FIGHTER, Payload.of(X, 100f + count - i)))
                .toList();
    }

    private static long predictedAmong(SimulatedClient client, List<Actor> actors) {
        return actors.stream()
                .filter(actor -> client.client().predicts(actor.id()))
                .count();
    }

    @Test
    void aClientPredictsTheNearestThirtyTwo() {
        Ring ring = new Ring(FAR);
        List<Actor> crowd = crowd(ring, 40);
        ring.settle();
        assertThat(ring.left.client().predicts(ring.right.serverActor().id())).isTrue();
        assertThat(predictedAmong(ring.left, crowd.subList(9, 40))).isEqualTo(31);
        assertThat(predictedAmong(ring.left, crowd.subList(0, 9))).isZero();
        assertThat(ring.left.client().scene().actors()).hasSize(42);
    }

    @Test
    void aSwitchKeepsTheViewBlendsItsPositionAndPlaysEachEventOnce() {
        Ring ring = new Ring(7, FAR, Ring.rules(), server -> server.maxPredictedActors(1));
        ring.right.serverActor().set(X, 10f);
        Actor runner = ring.match.world().spawn(FIGHTER, Payload.of(X, -30f));
        runner.controller().set(MOVE, 1f);
        ring.match.run(ofSeconds(1));
        ActorView view = ring.left.client().scene().find(runner.id());
        List<Boolean> predicted = new ArrayList<>();
        List<Float> drawn = new ArrayList<>();
        Ring.Heard truth = new Ring.Heard();
        ring.match.world().addListener(truth);
        ring.match.run(ofSeconds(12), () -> {
            runner.controller().press(JAB);
            predicted.add(ring.left.client().predicts(runner.id()));
            drawn.add(view.smoothed(X));
        });
        ring.settle();
        assertThat(predicted).containsSubsequence(false, true, false);
        assertThat(view.exists()).isTrue();
        // It runs a twelfth in each tick, and the two clocks are over twenty ticks apart.
        for (int i = 1; i < drawn.size(); i++) {
            assertThat(drawn.get(i) - drawn.get(i - 1)).as("frame %d", i).isBetween(-0.02f, 0.5f);
        }
        assertThat(ring.leftHeard.net).isEqualTo(truth.net);
        assertThat(ring.leftHeard.verdicts).contains("+swish").doesNotContain("-swish");
        assertThat(ring.leftHeard.moments).isEqualTo(truth.moments);
    }

    @Test
    void aRivalThatIsBackInSightWithinAFrameLeavesBeforeItEntersAgain() {
        Tag hidden = Tag.of("Hidden");
        Ring ring = new Ring(7, FAR, Ring.rules().concealedBy(hidden), server -> {});
        ring.leftHeard.comings.clear();

        ring.left.machine().freeze(ofMillis(500));
        ring.right.serverActor().addTag(hidden);
        ring.match.run(ofMillis(100));
        ring.right.serverActor().removeTag(hidden);
        ring.settle();

        assertThat(ring.leftHeard.comings).containsExactly("-fighter", "+fighter");
    }

    @Test
    void aFullBudgetPredictsFewerAndStaysWithinItself() {
        Ring ring = new Ring(7, FAR, Ring.rules(), server -> server.bytesPerSecond(5000));
        List<Actor> crowd = crowd(ring, 30);
        SplittableRandom random = new SplittableRandom(1);
        Runnable play = () -> crowd.forEach(actor -> mash(actor.controller(), random));
        ring.match.run(ofSeconds(3), play);
        long before = ring.left.client().counters().bytesReceived();
        ring.match.run(ofSeconds(20), play);
        assertThat((ring.left.client().counters().bytesReceived() - before) / 20)
                .isBetween(3000L, 5100L);
        assertThat(predictedAmong(ring.left, crowd)).isLessThan(30);
        assertThat(corrections(ring.left, UNEXPLAINED)).isZero();
        crowd.forEach(actor -> actor.controller().set(MOVE, 0f));
        ring.match.run(ofSeconds(8));
        assertThat(predictedAmong(ring.left, crowd)).isEqualTo(30);
        ring.match.assertConverges();
    }

    @Test
    void lossDoesNotLowerTheNumberPredictedWhileTheBudgetHasRoom() {
        Ring ring = new Ring(
                7,
                FAR.withLoss(3, 1),
                Ring.rules(),
                server -> server.maxPredictedActors(256).bytesPerSecond(2_000_000));
        List<Actor> crowd = crowd(ring, 100);
        SplittableRandom random = new SplittableRandom(1);
        Runnable walk = () -> crowd.forEach(actor -> actor.controller().set(MOVE, random.nextFloat(-1, 1)));
        ring.match.run(ofSeconds(2), walk);
        ring.match.run(ofSeconds(1), () -> {
            walk.run();
            assertThat(predictedAmong(ring.left, crowd)).isEqualTo(100);
        });
    }

    @Test
    void withPredictionOffSharedActorsAreObserved() {
        Ring ring = new Ring(FAR);
        ring.left.client().setPredicting(false);
        ring.right.controller().press(JAB);
        ring.settle();
        assertThat(ring.left.client().predicts(ring.right.serverActor().id())).isFalse();
        assertThat(ring.leftHeard.cues).containsExactlyInAnyOrder("swish", "ouch");
        assertThat(ring.leftHeard.verdicts).isEmpty();
        ring.left.client().setPredicting(true);
        ring.settle();
        assertThat(ring.left.client().predicts(ring.right.serverActor().id())).isTrue();
    }

    @Test
    void aLimitInRulesThatShareNothingIsRefused() {
        assertThatThrownBy(() -> SimulatedMatch.start(
                        1, GameServer.builder(Rules.builder().build()).maxPredictedActors(8)))
                .hasMessageContaining("predictedByAll()");
    }
}
