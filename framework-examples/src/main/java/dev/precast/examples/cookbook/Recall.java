package dev.precast.examples.cookbook;

import static dev.precast.ability.Ability.named;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Signal;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;

/** The hero returns to where it stood, and the health it had, three seconds ago. */
public final class Recall {
    public static final Attribute HEALTH =
            Attribute.named("health").initial(100).min(0).max(100).build();
    public static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    public static final FloatVariable Y = Variable.ofFloat("y").interpolated().build();

    /** Moves the hero and costs health, so that a recall has something to undo. */
    public static final Ability LEAP =
            new Ability(named("leap").cost(HEALTH, 20).uses(X, Y).on(Signal.STARTED, step -> {
                step.set(X, step.get(X) + 4);
                step.set(Y, step.get(Y) + 3);
            }));

    // docs:begin cookbook-recall
    private static final int TICKS = 3 * 60;
    private static final VariableArray<FloatVariable> PAST_X = ring("past.x");
    private static final VariableArray<FloatVariable> PAST_Y = ring("past.y");
    private static final VariableArray<FloatVariable> PAST_HEALTH = ring("past.health");

    // Presses run before systems, so this tick's slot still holds what was written one lap ago.
    public static final Ability RECALL =
            new Ability(named("recall").cooldown(ofSeconds(12)).on(Signal.STARTED, step -> {
                step.set(X, step.get(PAST_X.at(step.tick())));
                step.set(Y, step.get(PAST_Y.at(step.tick())));
                step.setBase(HEALTH, step.get(PAST_HEALTH.at(step.tick())));
                step.markTeleported();
            }));

    // This fills the history at each respawn, so an early recall leads to the spawn point, not to (0, 0).
    private static final Ability FORGET =
            new Ability(named("recall.forget").startsOnGrant().on(Signal.STARTED, step -> {
                for (int slot = 0; slot < TICKS; slot++) {
                    remember(step, slot);
                }
            }));

    static final class Trail extends GameSystem {
        Trail() {
            super("recall.trail", X, Y, HEALTH, PAST_X, PAST_Y, PAST_HEALTH);
        }

        @Override
        public void step(ActorStep step) {
            remember(step, step.tick());
        }
    }

    private static void remember(ActorStep step, long slot) {
        step.set(PAST_X.at(slot), step.get(X));
        step.set(PAST_Y.at(slot), step.get(Y));
        step.set(PAST_HEALTH.at(slot), step.base(HEALTH));
    }

    private static VariableArray<FloatVariable> ring(String name) {
        return Variable.ofFloat(name).visibility(Visibility.OWNER).buildArray(TICKS);
    }
    // docs:end cookbook-recall

    public static final Archetype HERO =
            Archetype.named("hero").abilities(LEAP, RECALL, FORGET).build();
    public static final Rules RULES =
            Rules.builder().tickRate(60).add(HERO, new Trail()).build();

    private Recall() {}
}
