package dev.precast.shape;

import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.List;

/** Interrupts an ability when any of the given variables differs from what it was at the start. */
final class MovementBreak {
    private static final LongVariable ORIGIN = Variable.ofLong("precast.origin")
            .scope(Scope.ACTIVATION)
            .predictorsOnly()
            .build();

    private MovementBreak() {}

    static AbilityBuilder addTo(AbilityBuilder ability, List<FloatVariable> position) {
        if (position.isEmpty()) {
            return ability;
        }
        FloatVariable[] watched = position.toArray(FloatVariable[]::new);
        return ability.uses(ORIGIN)
                .uses(watched)
                .on(Signal.STARTED, step -> step.set(ORIGIN, digest(step, watched)))
                .on(Signal.TICK, step -> {
                    if (step.get(ORIGIN) != digest(step, watched)) {
                        step.interrupt(Reasons.MOVED);
                    }
                });
    }

    // One hash stands for any number of coordinates. Adding zero makes -0 and +0 the same place.
    private static long digest(Step step, FloatVariable[] watched) {
        long digest = 0;
        for (FloatVariable variable : watched) {
            digest = digest * 0x9E3779B97F4A7C15L + Float.floatToIntBits(step.get(variable) + 0f);
        }
        return digest;
    }
}
