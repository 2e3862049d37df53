package dev.precast.effect;

/**
 * How a modifier acts. Lasting modifiers give {@code (base + adds) × (1 + percents / 100) × multipliers + final adds}.
 * Those of an instant or periodic effect act on the base value, one after another.
 */
public enum Operation {
    /** Added before any scaling. */
    ADD,
    /** Summed with other percents, so +50 and +50 double the value. */
    PERCENT,
    /** Multiplied with other multipliers, so 0.5 and 0.5 quarter the value. */
    MULTIPLY,
    /** Added after all scaling. */
    FINAL_ADD,
    /** Replaces the result. The highest priority wins, then the newest. */
    OVERRIDE
}
