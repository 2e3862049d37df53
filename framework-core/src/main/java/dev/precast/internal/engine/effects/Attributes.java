package dev.precast.internal.engine.effects;

import dev.precast.effect.Operation;
import dev.precast.internal.engine.context.FormulaInputs;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;
import java.util.function.ToDoubleFunction;

/** Keeps current values in line with base values, bounds and lasting modifiers. */
public final class Attributes {
    private final StepContext context;
    private final Layout layout;
    private final long[] stale;
    private final float[][] derivationInputs;
    private final Aggregate aggregate;
    private final UnboundedBases unbounded = new UnboundedBases();
    private final CutPools cutPools;
    private boolean loading;

    public Attributes(StepContext context) {
        this.context = context;
        layout = context.layout;
        stale = new long[(layout.attributes.size() + 63) / 64];
        derivationInputs = layout.attributes.all().stream()
                .map(attribute -> new float[attribute.inputs.length])
                .toArray(float[][]::new);
        aggregate = new Aggregate(layout);
        cutPools = new CutPools(context);
    }

    /**
     * Opens an operation. If a bound moves and cuts a pool, the excess is lost only when the outermost operation ends.
     */
    public void beginOperation(ActorState state) {
        state.openOperations++;
    }

    public void endOperation(ActorState state) {
        if (--state.openOperations == 0) {
            unbounded.dropAll(state, false);
        }
    }

    /** Writes a base value within its bounds. */
    public void setBase(ActorState state, AttributeInfo attribute, double value) {
        Rounding.reportIfLost(context.host, state, attribute, state.base(attribute), value);
        unbounded.drop(state, attribute);
        cutPools.drop(state, attribute);
        float base = clamp(state, attribute, value);
        // Healing at full health changes nothing, and must not cost the owner a correction.
        if (base != state.base(attribute) || base == (float) value) {
            state.setWritten(attribute, true);
        }
        if (mayBeModified(state, attribute) || attribute.dependents.length > 0 || attribute == layout.timeScale) {
            state.setAttribute(attribute, base, state.current(attribute));
            markStale(attribute);
            settle(state);
        } else {
            state.setAttribute(attribute, base, base);
        }
    }

    /** Gives an attribute its starting value, without recomputing anything. */
    public void reset(ActorState state, AttributeInfo attribute, float base) {
        cutPools.drop(state, attribute);
        state.setAttribute(attribute, base, base);
        state.setWritten(attribute, false);
    }

    /**
     * Replaces a base value at its next refresh. Call it inside an operation. It does not count as a write by the game.
     *
     * @param max for a pool that keeps its ratio, the maximum that the value is relative to; zero to take the value as
     *     it is
     */
    public void load(ActorState state, AttributeInfo attribute, float base, float max) {
        unbounded.put(state, attribute, base, max, false);
    }

    /** Returns whether the bounds cut a saved value. If they widen before the next tick, the pool gets it back. */
    public boolean keepIfCut(ActorState state, AttributeInfo pool, float saved) {
        float bounded = clamp(state, pool, saved);
        if (bounded != saved && bounded == state.base(pool)) {
            cutPools.keep(state, pool, saved);
        }
        return bounded != saved;
    }

    /** Marks one of several attributes that are about to be written together. Call it inside an operation. */
    public void beginWrites(ActorState state, AttributeInfo attribute) {
        unbounded.put(state, attribute, state.base(attribute), max(state, attribute), true);
    }

    /** One of several writes. The bounds apply to the final result, and not to each write. */
    public void write(ActorState state, AttributeInfo attribute, Operation operation, double amount) {
        float base = baseOf(state, attribute);
        double exact = operate(base, operation, amount);
        Rounding.reportIfLost(context.host, state, attribute, base, exact);
        float value = (float) exact;
        setBase(state, attribute, value);
        unbounded.put(state, attribute, value, max(state, attribute), true);
    }

    public void endWrites(ActorState state) {
        unbounded.dropAll(state, true);
    }

    static double operate(float base, Operation operation, double amount) {
        return switch (operation) {
            case ADD, FINAL_ADD -> base + amount;
            case PERCENT -> base * (1 + amount / 100);
            case MULTIPLY -> base * amount;
            case OVERRIDE -> amount;
        };
    }

    public void refresh(ActorState state, AttributeInfo[] changed) {
        if (changed.length > 0) {
            for (AttributeInfo attribute : changed) {
                markStale(attribute);
            }
            settle(state);
        }
    }

    /**
     * Recomputes every value from freshly loaded bases, without scaling pools to a changed maximum. The timers must be
     * at a time scale of one.
     */
    public void refreshAll(ActorState state) {
        for (int i = 0; i < layout.attributes.size(); i++) {
            markStale(layout.attributes.at(i));
        }
        unbounded.dropAll(state, false);
        loading = true;
        settle(state);
        loading = false;
        TimeScale.refit(state, context.now, 1, TimeScale.of(state));
    }

    static float min(ActorState state, AttributeInfo attribute) {
        return attribute.min != null ? state.current(attribute.min) : attribute.numbers.min;
    }

    public static float max(ActorState state, AttributeInfo attribute) {
        return attribute.max != null ? state.current(attribute.max) : attribute.numbers.max;
    }

    /** The lowest value that a cost or a drain can leave. */
    public static float floor(ActorState state, AttributeInfo attribute) {
        float min = min(state, attribute);
        return min == Float.NEGATIVE_INFINITY ? 0 : min;
    }

    static float clamp(ActorState state, AttributeInfo attribute, double value) {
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
        beginOperation(state);
        for (int word = 0; word < stale.length; word++) {
            while (stale[word] != 0) {
                AttributeInfo attribute = layout.attributes.at(word * 64 + Long.numberOfTrailingZeros(stale[word]));
                stale[word] &= stale[word] - 1;
                if (attribute.mayFollowHidden && state.isShared()) {
                    recomputeIfKnown(state, attribute);
                } else if (context.audienceOf(state).sees(attribute)) {
                    recompute(state, attribute);
                }
            }
        }
        endOperation(state);
    }

    /** A client that lacks one of its inputs keeps the value that it was sent. */
    private void recomputeIfKnown(ActorState state, AttributeInfo attribute) {
        Audience audience = context.audienceOf(state);
        long before = state.word(attribute.word);
        if (audience.sees(attribute) && state.canWorkOut(audience, attribute)) {
            recompute(state, attribute);
        }
        if (state.word(attribute.word) != before) {
            context.host.followedHiddenValue(state, attribute);
        }
    }

    private void recompute(ActorState state, AttributeInfo attribute) {
        float before = state.current(attribute);
        if (loading && (attribute.min != null || attribute.max != null)) {
            keepUnbounded(state, attribute, max(state, attribute));
        }
        try {
            float base = clamp(state, attribute, baseOf(state, attribute));
            state.setAttribute(attribute, base, before);
            float current = mayBeModified(state, attribute)
                    ? clamp(state, attribute, aggregate.of(state, attribute, base))
                    : base;
            state.setAttribute(attribute, base, current);
        } catch (Throwable e) {
            context.host.fault(attribute, state, e);
        }
        float after = state.current(attribute);
        if (attribute == layout.timeScale && !loading) {
            TimeScale.refit(state, context.now, TimeScale.limited(before), TimeScale.limited(after));
        }
        for (AttributeInfo dependent : attribute.dependents) {
            if (!loading && after != before && (dependent.max == attribute || dependent.min == attribute)) {
                keepUnbounded(state, dependent, dependent.max == attribute ? before : max(state, dependent));
            }
            markStale(dependent);
        }
    }

    private void keepUnbounded(ActorState state, AttributeInfo pool, float max) {
        if (pool.holdsValue() && unbounded.find(state, pool) == null) {
            Float saved = cutPools.find(state, pool);
            unbounded.put(state, pool, saved == null ? state.base(pool) : saved, saved == null ? max : 0, false);
        }
    }

    private float baseOf(ActorState state, AttributeInfo attribute) {
        ToDoubleFunction<float[]> derivation = attribute.numbers.derivation;
        if (derivation == null) {
            UnboundedBases.Entry kept = unbounded.find(state, attribute);
            if (kept == null) {
                return state.base(attribute);
            }
            return attribute.definition.keepsRatio() && kept.max > 0
                    ? (float) ((double) kept.base * max(state, attribute) / kept.max)
                    : kept.base;
        }
        float[] inputs = derivationInputs[attribute.index];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = state.current(attribute.inputs[i]);
        }
        return FormulaInputs.finite((float) derivation.applyAsDouble(inputs), attribute);
    }
}
