package dev.precast.examples.tools.measure;

import static dev.precast.examples.abilities.shared.Body.MOVE_X;
import static dev.precast.examples.abilities.shared.Body.X;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.examples.tools.measure.LabTest.Link;
import dev.precast.examples.tools.scenario.Brawl;
import dev.precast.examples.tools.scenario.Duel;
import dev.precast.id.ActorId;
import dev.precast.net.server.ServerBuilder;
import dev.precast.rules.GameSystem;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Short forms of the scenarios of shared actors in docs/lab.md, and a control that fails for each counter. */
class BrawlLabTest {
    private static BrawlLab lab(Brawl brawl, Link link, UnaryOperator<ServerBuilder> server) {
        return new BrawlLab(brawl, brawl.rules().build(), link.conditions(), 1, true, server);
    }

    private static Figures run(Brawl brawl, Link link, int inputDelay, int seconds) {
        BrawlLab lab = lab(brawl, link, server -> server);
        lab.delayInput(inputDelay);
        return lab.run(seconds, part -> {});
    }

    private static double number(Figures figures, Figure figure) {
        return ((Number) figures.values().get(figure)).doubleValue();
    }

    private static void assertSound(Figures figures) {
        assertThat(figures.problems()).isEmpty();
        assertThat(number(figures, Figure.REACTION)).isZero();
        assertThat(number(figures, Figure.UNEXPLAINED)).isZero();
    }

    @ParameterizedTest
    @EnumSource(Brawl.class)
    void onAFarLinkTheVictimReactsAtOnceAndTheMatchIsTheOfflineOne(Brawl brawl) {
        Figures figures = run(brawl, Link.FAR, 0, brawl == Brawl.MONSTERS ? 5 : 15);

        assertSound(figures);
        assertThat(figures.values()).containsEntry(Figure.SAME_AS_OFFLINE, true);
        assertThat(number(figures, Figure.RIVAL_INPUT_AGE)).isBetween(12.0, 15.0);
        if (brawl == Brawl.SWING || brawl == Brawl.DODGE) {
            assertThat(number(figures, Figure.VICTIM_DISAGREED)).isZero();
        }
    }

    @ParameterizedTest
    @EnumSource(Brawl.class)
    @Tag("slow")
    void onTheAwfulLinkEveryCorrectionHasACauseAndNothingIsMiscounted(Brawl brawl) {
        assertSound(run(brawl, Link.AWFUL, 0, 120));
    }

    @Test
    void aJabIsQuickerThanTheWireUnlessInputDelayCoversTheDifference() {
        Figures plain = run(Brawl.JAB, Link.FAR, 0, 20);
        Figures delayed = run(Brawl.JAB, Link.FAR, 10, 20);

        assertThat(number(plain, Figure.VICTIM_DISAGREED)).isGreaterThan(200);
        assertThat(number(plain, Figure.DISAGREED)).isPositive();
        assertThat(number(delayed, Figure.RIVAL_INPUT_AGE)).isEqualTo(number(plain, Figure.RIVAL_INPUT_AGE) - 10);
        assertThat(number(delayed, Figure.VICTIM_DISAGREED)).isZero();
        assertThat(number(delayed, Figure.RIVAL_OFF)).isLessThan(number(plain, Figure.RIVAL_OFF) / 2);
        assertThat(number(delayed, Figure.RESPONSE_TICKS)).isGreaterThanOrEqualTo(10);
    }

    @Test
    void aVictimThatIsNotPredictedReactsARoundTripLate() {
        Figures figures = lab(Brawl.SWING, Link.FAR, server -> server.maxPredictedActors(0))
                .run(15, part -> {});

        assertThat(number(figures, Figure.REACTION)).isGreaterThan(200);
        assertThat(number(figures, Figure.VICTIM_DISAGREED)).isGreaterThan(200);
        assertThat(figures.values()).doesNotContainKey(Figure.RIVAL_INPUT_AGE);
    }

    @ParameterizedTest
    @EnumSource(names = {"KNOCKBACK", "PARRY"})
    void aBlowThatWaitsToBeSeenReactsTwoRoundTripsLate(Duel duel) {
        Figures figures = new DuelLab(duel, Link.FAR.conditions(), 1, true).run(15, part -> {});

        assertThat(number(figures, Figure.REACTION)).isBetween(400.0, 700.0);
    }

    @Test
    void aServerThatMovesAFighterByAMillimetreIsNotTheOfflineWorld() {
        BrawlLab lab = lab(Brawl.SWING, Link.LOCAL, server -> server);
        Actor fighter = lab.server().world().actors().get(1);
        fighter.set(X, fighter.get(X) + 0.001f);

        assertThat(lab.run(2, part -> {}).values()).containsEntry(Figure.SAME_AS_OFFLINE, false);
    }

    @Test
    void aStepThatKeepsStateOfItsOwnMakesUnexplainedCorrections() {
        FloatVariable steps = Variable.ofFloat("steps").build();
        int[] calls = {0};
        GameSystem leaky = new GameSystem("leaky", steps, MOVE_X) {

            @Override
            public void step(ActorStep step) {
                if (step.get(MOVE_X) != 0) {
                    step.set(steps, ++calls[0]);
                }
            }
        };
        BrawlLab lab = new BrawlLab(
                Brawl.SWING, Brawl.SWING.rules().add(leaky).build(), Link.FAR.conditions(), 1, true, server -> server);

        assertThat(number(lab.run(5, part -> {}), Figure.UNEXPLAINED)).isGreaterThan(10);
    }

    @ParameterizedTest
    @CsvSource({"200, 0", "80, 2"})
    void aPredictedEndStandsForALateEndOfTheSameActivationAndOfNoOther(long nextStart, int miscounts) {
        ActorId actor = new ActorId(1);
        OneShots server = new OneShots();
        OneShots client = new OneShots();
        for (OneShots machine : List.of(server, client)) {
            machine.noteEnd("end", "start");
            machine.played(actor, 1, "start", 0, false);
            machine.played(actor, 2, "start", nextStart, false);
        }
        server.played(actor, 3, "end", 100, false);
        client.played(actor, 3, "end", 20, true);
        client.judged(actor, 3, true);

        assertThat(client.miscounts(server)).hasSize(miscounts);
    }
}
