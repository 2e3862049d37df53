package dev.precast.internal.engine.context;

/**
 * Whether an effect that was aimed at another actor was applied or refused. A positive result is instead the serial
 * number under which the effect waits to land.
 */
public final class Delivery {
    public static final long REFUSED = -1;
    public static final long APPLIED = 0;

    private Delivery() {}
}
