package dev.precast.internal.engine.effects;

import dev.precast.effect.Operation;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectIndex;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Folds the lasting modifiers of one attribute into its current value. */
final class Aggregate {
    private static final class Strongest {
        @Nullable
        ModifierInfo modifier;

        double amount;
        double strength;
        long order;
    }

    private static final int ADDS = 0;
    private static final int PERCENTS = 1;
    private static final int MULTIPLIER = 2;
    private static final int FINAL_ADDS = 3;

    /** Holds NaN if there is no override. */
    private static final int OVERRIDE = 4;

    private final EffectInputs inputs;
    private final Strongest[] groups;
    private final double[] sums = new double[EffectIndex.SUM_WORDS];
    private int overridePriority;
    private long overrideOrder;

    Aggregate(Layout layout) {
        inputs = new EffectInputs(layout);
        int most = layout.attributes.all().stream()
                .mapToInt(attribute -> attribute.groups.size())
                .max()
                .orElse(0);
        groups = Stream.generate(Strongest::new).limit(most).toArray(Strongest[]::new);
    }

    double of(ActorState state, AttributeInfo attribute, float base) {
        // Which of a group is the strongest can depend on the base.
        EffectIndex index = attribute.hasLiveModifier || !attribute.groups.isEmpty() ? null : state.effects.index();
        if (index == null || !index.readSums(attribute.index, sums)) {
            sumUp(state, attribute, base);
            if (index != null) {
                index.keepSums(attribute.index, sums);
            }
        }
        return result(base);
    }

    /** Like {@link #of}, but ignores the cached sums, so that {@link #isOutranked} can say which modifiers counted. */
    double afresh(ActorState state, AttributeInfo attribute, float base) {
        sumUp(state, attribute, base);
        return result(base);
    }

    /** Whether another modifier of its group, or another override, won in the last {@link #afresh}. */
    boolean isOutranked(ModifierInfo modifier, long order) {
        return (modifier.group() >= 0 && groups[modifier.group()].order != order)
                || (modifier.operation() == Operation.OVERRIDE && overrideOrder != order);
    }

    boolean isOverridden() {
        return !Double.isNaN(sums[OVERRIDE]);
    }

    /** Within one effect, a later modifier counts as the newer. */
    static long order(ActorState state, int row, int modifier) {
        return state.effects.serial(row) << 16 | modifier;
    }

    private double result(float base) {
        return isOverridden()
                ? sums[OVERRIDE]
                : (base + sums[ADDS]) * (1 + sums[PERCENTS] / 100) * sums[MULTIPLIER] + sums[FINAL_ADDS];
    }

    private void sumUp(ActorState state, AttributeInfo attribute, float base) {
        sums[ADDS] = 0;
        sums[PERCENTS] = 0;
        sums[MULTIPLIER] = 1;
        sums[FINAL_ADDS] = 0;
        sums[OVERRIDE] = Double.NaN;
        overrideOrder = 0;
        int groupCount = attribute.groups.size();
        for (int group = 0; group < groupCount; group++) {
            groups[group].modifier = null;
        }
        for (int row = 0; row < state.effects.count(); row++) {
            if (state.effects.isInForce(row) && !state.effects.info(row).executes) {
                addRow(state, row, attribute, base);
            }
        }
        for (int group = 0; group < groupCount; group++) {
            Strongest winner = groups[group];
            if (winner.modifier != null) {
                fold(winner.modifier, winner.amount, winner.order);
            }
        }
    }

    private void addRow(ActorState state, int row, AttributeInfo attribute, float base) {
        ModifierInfo[] modifiers = state.effects.info(row).modifiers;
        for (int i = 0; i < modifiers.length; i++) {
            if (modifiers[i].attribute() == attribute) {
                double amount = inputs.amount(state, state.effects, row, modifiers[i], i);
                long order = order(state, row, i);
                if (modifiers[i].group() < 0) {
                    fold(modifiers[i], amount, order);
                } else {
                    compete(modifiers[i], amount, order, base);
                }
            }
        }
    }

    private void compete(ModifierInfo modifier, double amount, long order, float base) {
        Operation operation = modifier.operation();
        double neutral = operation == Operation.MULTIPLY ? 1 : operation == Operation.OVERRIDE ? base : 0;
        double strength = Math.abs(amount - neutral);
        Strongest best = groups[modifier.group()];
        if (best.modifier == null || strength > best.strength || (strength == best.strength && order >= best.order)) {
            best.modifier = modifier;
            best.amount = amount;
            best.strength = strength;
            best.order = order;
        }
    }

    private void fold(ModifierInfo modifier, double amount, long order) {
        switch (modifier.operation()) {
            case ADD -> sums[ADDS] += amount;
            case PERCENT -> sums[PERCENTS] += amount;
            case MULTIPLY -> sums[MULTIPLIER] *= amount;
            case FINAL_ADD -> sums[FINAL_ADDS] += amount;
            case OVERRIDE -> {
                if (overrideOrder == 0
                        || modifier.priority() > overridePriority
                        || (modifier.priority() == overridePriority && order >= overrideOrder)) {
                    sums[OVERRIDE] = amount;
                    overridePriority = modifier.priority();
                    overrideOrder = order;
                }
            }
        }
    }
}
