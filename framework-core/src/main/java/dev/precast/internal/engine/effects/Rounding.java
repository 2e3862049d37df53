package dev.precast.internal.engine.effects;

import dev.precast.internal.engine.context.Host;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.state.ActorState;

/**
 * Stops float rounding from making a payment free, changing its price noticeably, or dropping a write without a report.
 */
public final class Rounding {
    /** The step between two floats below 32,768. */
    private static final double NEGLIGIBLE = 1.0 / 512;

    private static final double SHARE_OF_PRICE = 0.01;

    /** A whole price from a whole base value is paid exactly, or not at all. */
    private static final double HALF_A_UNIT = 0.5;

    private Rounding() {}

    /** The base value after a payment. A price too small to change the float takes the smallest amount that does. */
    public static float afterPaying(float base, float price) {
        float left = base - price;
        return left != base || price == 0 ? left : price > 0 ? Math.nextDown(base) : Math.nextUp(base);
    }

    /** Throws an {@link IllegalStateException} if the base value is too large for a float to record this payment. */
    public static void requirePayable(AttributeInfo pool, float base, float price) {
        double error = Math.abs((double) base - afterPaying(base, price) - price);
        if (error > NEGLIGIBLE && (error >= HALF_A_UNIT || error > SHARE_OF_PRICE * Math.abs(price))) {
            throw new IllegalStateException("A cost of " + price + " cannot be paid from " + tooLarge(pool, base));
        }
    }

    /** Reports a write that rounding lost because the base value is too large. It is too late to refuse the effect. */
    static void reportIfLost(Host host, ActorState state, AttributeInfo attribute, float base, double written) {
        if ((float) written == base
                && Math.abs(written - base) > NEGLIGIBLE
                && written > Attributes.min(state, attribute)
                && written < Attributes.max(state, attribute)) {
            host.fault(
                    attribute,
                    state,
                    new IllegalStateException(
                            "A change of " + (float) (written - base) + " was lost on " + tooLarge(attribute, base)));
        }
    }

    private static String tooLarge(AttributeInfo attribute, float base) {
        return attribute + ", because a float of " + (long) base + " moves in steps of " + Math.ulp(base)
                + ". Give the attribute a lower max: whole numbers are exact up to 16,777,216.";
    }
}
