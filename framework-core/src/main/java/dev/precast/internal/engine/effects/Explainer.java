package dev.precast.internal.engine.effects;

import dev.precast.actor.Explanation;
import dev.precast.actor.Explanation.Status;
import dev.precast.actor.Explanation.Term;
import dev.precast.effect.Operation;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Explains an attribute by running the {@link Aggregate} that made its value. It changes no state. */
public final class Explainer {
    private final ActorState state;
    private final AttributeInfo attribute;
    private final Audience audience;
    private final boolean hasAmounts;
    private final Aggregate aggregate;
    private final EffectInputs inputs;

    /** Whether the aggregate ran with all of its inputs known. */
    private boolean isFolded;

    private Explainer(ActorState state, AttributeInfo attribute, Audience audience, boolean hasAmounts) {
        this.state = state;
        this.attribute = attribute;
        this.audience = audience;
        this.hasAmounts = hasAmounts && audience.seesSimulationState();
        aggregate = new Aggregate(state.layout);
        inputs = new EffectInputs(state.layout);
    }

    /** For a state that is stepped, or that a client was sent. The audience must see the attribute. */
    public static Explanation explain(ActorState state, AttributeInfo attribute, Audience audience) {
        return new Explainer(state, attribute, audience, true).explain();
    }

    /** For a state from a recording, which keeps no amounts. */
    public static Explanation explainRecorded(ActorState state, AttributeInfo attribute, Audience audience) {
        return new Explainer(state, attribute, audience, false).explain();
    }

    private Explanation explain() {
        float base = state.base(attribute);
        float value = state.current(attribute);
        double unbounded = base;
        double unboundedBase = base;
        if (hasAmounts && audience.seesInputsOf(attribute) && state.canWorkOut(audience, attribute)) {
            try {
                unbounded = aggregate.afresh(state, attribute, base);
                unboundedBase = beforeBounds(derivedBase(), base);
                isFolded = true;
            } catch (RuntimeException e) {
                // The game's formula failed. The engine has reported that, and kept the value from before.
                isFolded = false;
            }
        }
        boolean isComplete = isFolded && Attributes.clamp(state, attribute, unbounded) == value;
        return new Explanation(
                attribute.definition,
                base,
                unboundedBase,
                terms(),
                isComplete ? beforeBounds(unbounded, value) : value,
                value,
                isComplete);
    }

    private float derivedBase() {
        ToDoubleFunction<float[]> derivation = attribute.numbers.derivation;
        if (derivation == null) {
            return state.base(attribute);
        }
        float[] values = new float[attribute.inputs.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = state.current(attribute.inputs[i]);
        }
        return (float) derivation.applyAsDouble(values);
    }

    /** Returns {@code bounded} unless a bound cut the value, so that rounding to a float does not look like a cut. */
    private double beforeBounds(double unbounded, float bounded) {
        return Attributes.clamp(state, attribute, unbounded) == (float) unbounded ? bounded : unbounded;
    }

    private List<Term> terms() {
        EffectRows effects = state.effects;
        List<Integer> rows = new ArrayList<>();
        for (int row = 0; row < effects.count(); row++) {
            if (effects.isUsed(row) && !effects.info(row).executes) {
                rows.add(row);
            }
        }
        // An observer is sent no serials.
        rows.sort(Comparator.<Integer>comparingLong(effects::serial).thenComparingLong(effects::start));
        List<Term> terms = new ArrayList<>();
        for (int row : rows) {
            EffectInfo effect = effects.info(row);
            for (int i = 0; i < effect.modifiers.length; i++) {
                if (effect.modifiers[i].attribute() == attribute) {
                    terms.add(new Term(
                            effect.definition,
                            effects.sourceId(row, state.actorId()),
                            effects.stacks(row),
                            effect.modifiers[i].operation(),
                            amount(row, i),
                            status(row, i)));
                }
            }
        }
        return terms;
    }

    private double amount(int row, int index) {
        EffectInfo effect = state.effects.info(row);
        ModifierInfo modifier = effect.modifiers[index];
        boolean readsHidden = modifier.live()
                && (audience == Audience.PREDICTOR || audience == Audience.ALLIED_PREDICTOR)
                && !audience.seesLiveReads(effect, attribute);
        try {
            return hasAmounts && !readsHidden ? inputs.amount(state, state.effects, row, modifier, index) : Double.NaN;
        } catch (RuntimeException e) {
            return Double.NaN;
        }
    }

    private Status status(int row, int index) {
        if (state.effects.isInhibited(row)) {
            return Status.INHIBITED;
        } else if (!isFolded) {
            return Status.UNKNOWN;
        }
        ModifierInfo modifier = state.effects.info(row).modifiers[index];
        if (aggregate.isOutranked(modifier, Aggregate.order(state, row, index))) {
            return Status.OUTRANKED;
        }
        return aggregate.isOverridden() && modifier.operation() != Operation.OVERRIDE
                ? Status.OVERRIDDEN
                : Status.APPLIED;
    }
}
