package manual;

import static java.time.Duration.ofSeconds;

import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedExecution;
import dev.precast.ability.PredictedHook;
import dev.precast.actor.ActorEditor;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** The damage pipeline of the page on effects: an absorbing shield, lifesteal and kill credit. */
final class Combat {
    // docs:begin effects-pipeline
    static final Attribute HEALTH =
            Attribute.named("health").initial(100).min(0).max(100).build();
    static final Attribute DAMAGE = Attribute.named("damage").drains(HEALTH).build();
    static final Attribute LIFESTEAL = Attribute.named("lifesteal").build();
    static final FloatVariable AMOUNT =
            Variable.ofFloat("amount").scope(Scope.EFFECT).build();
    static final ActorVariable KILLER = Variable.ofActor("killer").build();

    static final Effect HIT =
            Effect.instant("hit").add(DAMAGE, Magnitude.setByCaller(AMOUNT)).build();
    static final Effect BURN = Effect.timed("burn", ofSeconds(5))
            .every(ofSeconds(1))
            .add(DAMAGE, 10)
            .build();
    static final Effect HEAL =
            Effect.instant("heal").add(HEALTH, Magnitude.setByCaller(AMOUNT)).build();
    static final Effect SHIELD =
            Effect.timed("shield", ofSeconds(8)).variables(AMOUNT).build();

    static final class Pipeline extends PredictedHook {
        Pipeline() {
            super("pipeline", DAMAGE);
        }

        @Override
        public void before(PredictedExecution hit) {
            float damage = hit.amount(DAMAGE);
            hit.setAmount(DAMAGE, damage - hit.consume(SHIELD, AMOUNT, damage));
        }

        @Override
        public void afterOnSource(PredictedExecution hit, ActorEditor source) {
            float lost = -hit.applied(HEALTH); // Leaves out what was absorbed, and overkill.
            if (lost > 0 && source.get(HEALTH) > 0) {
                source.spec(HEAL).set(AMOUNT, lost * source.get(LIFESTEAL)).applyToSelf();
            }
        }
    }

    static final class KillCredit extends ExecutionHook {
        KillCredit() {
            super("kill-credit", DAMAGE);
        }

        @Override
        public void after(Execution hit) {
            if (hit.applied(HEALTH) < 0 && hit.target().get(HEALTH) == 0) {
                hit.target().set(KILLER, hit.sourceId());
            }
        }
    }
    // docs:end effects-pipeline

    private Combat() {}
}
