package dev.precast.internal.engine;

import dev.precast.attribute.Derivation;
import dev.precast.attribute.Visibility;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;

/** Keeps current values in line with base values, bounds and lasting modifiers. */
public final class Attributes {
    private final Engine engine;
    private final Layout layout;
    private final long[] stale;
    private final float[][] derivationInputs;
    private final Aggregate aggregate;
    private boolean keepsRatios = true;

    Attributes(Engine engine) {
        this.engine = engine;
        layout = engine.layout;
        stale = new long[(layout.attributes.size() + 63) / 64];
        derivationInputs = layout.attributes.all().stream()
                .map(attribute -> new float[attribute.inputs.length])
                .toArray(float[][]::new);
        aggregate = new Aggregate(layout);
    }

    /** Writes a base value within its bounds, and returns how much it really changed. */
    public float setBase(ActorState state, AttributeInfo attribute, double value) {
        float before = state.base(attribute);
        float base = clamp(state, attribute, value);
        if (mayBeModified(state, attribute) || attribute.dependents.length > 0) {
            state.setAttribute(attribute, base, state.current(attribute));
            markStale(attribute);
            settle(state);
        } else {
            state.setAttribute(attribute, base, base);
        }
        return base - before;
    }

    void refresh(ActorState state, AttributeInfo[] changed) {
        if (changed.length > 0) {
            for (AttributeInfo attribute : changed) {
                markStale(attribute);
            }
            settle(state);
        }
    }

    /** Works out every value from bases that were just loaded, so that no change of a maximum scales them. */
    public void refreshAll(ActorState state) {
        for (int i = 0; i < layout.attributes.size(); i++) {
            markStale(layout.attributes.at(i));
        }
        keepsRatios = false;
        settle(state);
        keepsRatios = true;
    }

    static float min(ActorState state, AttributeInfo attribute) {
        return attribute.min != null
                ? state.current(attribute.min)
                : attribute.definition.min().constant();
    }

    static float max(ActorState state, AttributeInfo attribute) {
        return attribute.max != null
                ? state.current(attribute.max)
                : attribute.definition.max().constant();
    }

    /** Where paying or draining stops. */
    static float floor(ActorState state, AttributeInfo attribute) {
        float min = min(state, attribute);
        return min == Float.NEGATIVE_INFINITY ? 0 : min;
    }

    private static float clamp(ActorState state, AttributeInfo attribute, double value) {
        float max = max(state, attribute);
        float min = min(state, attribute);
        float result = (float) value > max ? max : (float) value;
        result = result < min ? min : result;
        if (!Float.isFinite(result)) {
            // Only an overflow gets here, and NaN is an overflow times zero.
            result = Float.isNaN(result) ? clamp(state, attribute, 0) : Math.copySign(Float.MAX_VALUE, result);
        }
        return result + 0f;
    }

    private static boolean mayBeModified(ActorState state, AttributeInfo attribute) {
        return attribute.modifiable && state.effects.count() > 0;
    }

    private void markStale(AttributeInfo attribute) {
        stale[attribute.index >>> 6] |= 1L << attribute.index;
    }

    // Dependents have higher indices, so one pass upwards reaches them all.
    private void settle(ActorState state) {
        for (int word = 0; word < stale.length; word++) {
            while (stale[word] != 0) {
                AttributeInfo attribute = layout.attributes.at(word * 64 + Long.numberOfTrailingZeros(stale[word]));
                stale[word] &= stale[word] - 1;
                if (engine.authority || attribute.visibility != Visibility.SERVER) {
                    recompute(state, attribute);
                }
            }
        }
    }

    private void recompute(ActorState state, AttributeInfo attribute) {
        float before = state.current(attribute);
        try {
            float base = clamp(state, attribute, baseOf(state, attribute));
            state.setAttribute(attribute, base, before);
            float current = mayBeModified(state, attribute)
                    ? clamp(state, attribute, aggregate.of(state, attribute, base))
                    : base;
            state.setAttribute(attribute, base, current);
        } catch (Exception e) {
            engine.host.fault(attribute, state, e);
        }
        float after = state.current(attribute);
        for (AttributeInfo dependent : attribute.dependents) {
            if (keepsRatios && dependent.max == attribute && dependent.definition.keepsRatio() && before > 0) {
                float scaled = (float) ((double) state.base(dependent) * after / before);
                state.setAttribute(dependent, scaled, state.current(dependent));
            }
            markStale(dependent);
        }
    }

    private float baseOf(ActorState state, AttributeInfo attribute) {
        Derivation derivation = attribute.definition.derivation();
        if (derivation == null) {
            return state.base(attribute);
        }
        float[] inputs = derivationInputs[attribute.index];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = state.current(attribute.inputs[i]);
        }
        return FormulaInputs.finite(derivation.derive(inputs), attribute);
    }
}
