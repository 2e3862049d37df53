package dev.precast.internal.view;

import dev.precast.id.ActorId;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Values;

/** Gives typed access to variables that are each held in one word. */
public abstract class WordValues implements Values {
    protected final Layout layout;

    protected WordValues(Layout layout) {
        this.layout = layout;
    }

    protected abstract long read(VariableInfo variable);

    @Override
    public final float get(FloatVariable variable) {
        return VariableInfo.asFloat(read(layout.variables.get(variable)));
    }

    @Override
    public final int get(IntVariable variable) {
        return (int) read(layout.variables.get(variable));
    }

    @Override
    public final long get(LongVariable variable) {
        return read(layout.variables.get(variable));
    }

    @Override
    public final boolean get(BooleanVariable variable) {
        return read(layout.variables.get(variable)) != 0;
    }

    @Override
    public final ActorId get(ActorVariable variable) {
        return idOf(read(layout.variables.get(variable)));
    }

    public static ActorId idOf(long value) {
        return value == 0 ? ActorId.NONE : new ActorId(value);
    }
}
