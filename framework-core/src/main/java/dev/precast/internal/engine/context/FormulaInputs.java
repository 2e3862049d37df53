package dev.precast.internal.engine.context;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Inputs;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;

/** The base of the formula inputs of effects and abilities. It holds the actor that a formula is evaluated for. */
public abstract class FormulaInputs implements Inputs {
    protected final Layout layout;
    public ActorState state;

    public FormulaInputs(Layout layout) {
        this.layout = layout;
        state = new ActorState(layout);
    }

    public static float finite(float value, Object owner) {
        if (!Float.isFinite(value)) {
            throw new IllegalArgumentException("A number for " + owner + " came to " + value + ". It must be finite.");
        }
        return value;
    }

    @Override
    public final float target(Attribute attribute) {
        return state.current(layout.attributes.get(attribute));
    }

    @Override
    public final float targetBase(Attribute attribute) {
        return state.base(layout.attributes.get(attribute));
    }
}
