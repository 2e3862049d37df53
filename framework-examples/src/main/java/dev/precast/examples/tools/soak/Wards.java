package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.DAMAGE;
import static dev.precast.examples.tools.soak.Vocabulary.HEALTH;
import static dev.precast.examples.tools.soak.Vocabulary.SOUNDS;
import static dev.precast.examples.tools.soak.Vocabulary.STAMINA;
import static dev.precast.examples.tools.soak.Vocabulary.STATES;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedExecution;
import dev.precast.ability.PredictedHook;
import dev.precast.actor.ActorEditor;
import dev.precast.effect.Effect;
import dev.precast.effect.Stacking;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** A kit's predicted hooks, and a server hook that only reacts to the same executions. */
final class Wards {
    private static final FloatVariable LEFT =
            Variable.ofFloat("ward-left").scope(Scope.EFFECT).initial(5).build();
    private static final Effect WARD = Effect.timed("ward", ofMillis(300))
            .variables(LEFT)
            .stacking(Stacking.perTarget(1))
            .build();
    private static final Effect LEECH =
            Effect.instant("leech").add(STAMINA, 1).cue(SOUNDS.get(2)).build();
    private static final LongVariable LOSSES = Variable.ofLong("losses").build();

    private Wards() {}

    static void addTo(Rules.Builder rules, Dice dice) {
        rules.add(WARD, LEECH, LOSSES);
        dice.maybe(0.6, () -> rules.add(new Warding(dice.pick(STATES))));
        dice.maybe(0.3, () -> rules.add(new LossCount()));
    }

    private static boolean isLoss(PredictedExecution execution) {
        return execution.applied(HEALTH) < 0 || execution.applied(STAMINA) < 0;
    }

    /**
     * A loss applies a ward that absorbs the next loss, and gives its source stamina. Gains trigger nothing, so the
     * chain ends.
     */
    private static final class Warding extends PredictedHook {
        private final Tag immunity;

        Warding(Tag immunity) {
            super("warding", HEALTH, STAMINA, DAMAGE);
            this.immunity = immunity;
        }

        @Override
        public void before(PredictedExecution execution) {
            if (execution.amount(HEALTH) < 0 && execution.target().has(immunity)) {
                execution.veto();
                return;
            }
            float absorbed = execution.consume(WARD, LEFT, Math.max(0, -execution.amount(STAMINA)));
            if (absorbed > 0) {
                execution.setAmount(STAMINA, execution.amount(STAMINA) + absorbed);
                execution.target().cue(SOUNDS.get(0));
            }
        }

        @Override
        public void after(PredictedExecution execution) {
            if (isLoss(execution)) {
                execution.target().applyToSelf(WARD);
            }
        }

        @Override
        public void afterOnSource(PredictedExecution execution, ActorEditor source) {
            if (isLoss(execution)) {
                source.applyToSelf(LEECH);
            }
        }
    }

    private static final class LossCount extends ExecutionHook {
        LossCount() {
            super("loss-count", HEALTH, STAMINA);
        }

        @Override
        public void after(Execution execution) {
            if (isLoss(execution)) {
                execution.target().set(LOSSES, execution.target().get(LOSSES) + 1);
            }
        }
    }
}
