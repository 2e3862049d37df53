package dev.precast.internal.layout;

/** Turns a float into a count of steps of a given size, and back. Every count fits an int. */
public final class Steps {
    /** Past this many steps, neighbouring floats lie a step or more apart, so each further float counts as one step. */
    private static final int EVEN_STEPS = 1 << 24;

    private Steps() {}

    public static int count(float value, float step) {
        double steps = (double) value / step;
        if (Math.abs(steps) <= EVEN_STEPS) {
            return (int) Math.round(steps);
        }
        int beyond = Float.floatToIntBits(Math.abs(value)) - Float.floatToIntBits(EVEN_STEPS * step);
        return value < 0 ? -EVEN_STEPS - beyond : EVEN_STEPS + beyond;
    }

    /** Finite for any count, since one may come from a peer. */
    public static float value(long count, float step) {
        double size = Math.abs((double) count);
        if (size <= EVEN_STEPS) {
            float value = (float) (count * (double) step);
            return Float.isFinite(value) ? value : Math.copySign(Float.MAX_VALUE, value);
        }
        float magnitude = Float.intBitsToFloat((int) Math.min(
                Float.floatToIntBits(Float.MAX_VALUE), Float.floatToIntBits(EVEN_STEPS * step) + size - EVEN_STEPS));
        return count < 0 ? -magnitude : magnitude;
    }
}
