package dev.precast.internal.view;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.ReadableActor;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Inputs;
import dev.precast.effect.Magnitude;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Values;
import org.jspecify.annotations.Nullable;

/** Evaluates an ability's own numbers through views, so that it reads nothing that is hidden from the caller. */
public final class NumberInputs implements Inputs {
    private @Nullable ReadableActor actor;
    private Values variables = Payload.EMPTY;
    private int level;

    public float number(AbilityInfo ability, String name, ReadableActor of, Values values, int atLevel) {
        Magnitude number = ability.numbers.own.get(name);
        if (number == null) {
            throw new IllegalArgumentException(ability + " has no number '" + name
                    + "'. Declare it with number(...), or under 'numbers' in its file.");
        }
        actor = of;
        variables = values;
        level = atLevel;
        float value = number.evaluate(this);
        if (!Float.isFinite(value)) {
            throw new IllegalArgumentException(
                    "The number '" + name + "' of " + ability + " came to " + value + ". It must be finite.");
        }
        return value;
    }

    @Override
    public int level() {
        return level;
    }

    @Override
    public float source(Attribute attribute) {
        return target(attribute);
    }

    @Override
    public float sourceBase(Attribute attribute) {
        return targetBase(attribute);
    }

    @Override
    public float target(Attribute attribute) {
        return requireNonNull(actor).get(attribute);
    }

    @Override
    public float targetBase(Attribute attribute) {
        return requireNonNull(actor).base(attribute);
    }

    @Override
    public float get(FloatVariable variable) {
        return variables.get(variable);
    }
}
