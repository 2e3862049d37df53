package dev.precast.internal.view;

import dev.precast.id.ActorId;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.ValueWriter;
import dev.precast.variable.Variable;

/** Turns typed writes of variables into writes of words. */
public interface WordWriter extends ValueWriter {
    void write(Variable variable, long bits);

    @Override
    default void set(FloatVariable variable, float value) {
        write(variable, VariableInfo.bits(value));
    }

    @Override
    default void set(IntVariable variable, int value) {
        write(variable, value);
    }

    @Override
    default void set(LongVariable variable, long value) {
        write(variable, value);
    }

    @Override
    default void set(BooleanVariable variable, boolean value) {
        write(variable, value ? 1 : 0);
    }

    @Override
    default void set(ActorVariable variable, ActorId value) {
        write(variable, value.value());
    }
}
