package dev.precast.internal.layout;

import dev.precast.effect.Operation;

/**
 * One modifier of an effect.
 *
 * @param group its strongest-only group on that attribute, or -1
 */
public record ModifierInfo(AttributeInfo attribute, Operation operation, boolean live, int priority, int group) {
    /** The amount that so many stacks come to. */
    public double stacked(float amount, int stacks) {
        if (stacks == 1 || operation == Operation.OVERRIDE) {
            return amount;
        }
        return operation == Operation.MULTIPLY ? power(amount, stacks) : (double) amount * stacks;
    }

    /**
     * The amount for a share of a period. A multiplier goes that share of the way from 1. An override is never scaled.
     */
    public double scaled(double amount, double share) {
        if (share == 1 || operation == Operation.OVERRIDE) {
            return amount;
        }
        return operation == Operation.MULTIPLY ? 1 + (amount - 1) * share : amount * share;
    }

    /** Multiplies in a loop, since a browser's {@code pow} may differ from the JVM's in the last bit. */
    private static double power(double base, int exponent) {
        double result = 1;
        double square = base;
        for (int left = exponent; left > 0; left >>= 1) {
            result *= (left & 1) == 0 ? 1 : square;
            square *= square;
        }
        return result;
    }
}
