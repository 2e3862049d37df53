package dev.precast.ability;

import dev.precast.effect.Magnitude;
import java.time.Duration;

/** A number of uses that come back over time. Each commit spends one. Immutable. */
public final class Charges {
    /** The most charges. */
    public static final int MAX_COUNT = 10_000;

    private final int count;
    private final Magnitude refill;
    private final boolean allAtOnce;

    private Charges(int count, Magnitude refill, boolean allAtOnce) {
        if (count < 1 || count > MAX_COUNT) {
            throw new IllegalArgumentException(
                    "Charges must number from 1 to " + MAX_COUNT + ", but were " + count + ".");
        }
        if (refill.constant().orElse(1f) <= 0) {
            throw new IllegalArgumentException("Charges need a positive refill time, but it was " + refill + " s.");
        }
        this.count = count;
        this.refill = refill;
        this.allAtOnce = allAtOnce;
    }

    /** Charges that come back one by one, each after this time. */
    public static Charges of(int count, Duration refill) {
        return of(count, Magnitude.of(refill));
    }

    /** Charges that come back one by one, with the time worked out as each refill starts. */
    public static Charges of(int count, Magnitude refillSeconds) {
        return new Charges(count, refillSeconds, false);
    }

    /** A copy whose charges all come back together, one refill time after the first was spent. */
    public Charges allAtOnce() {
        return new Charges(count, refill, true);
    }

    /** The number of uses when full. */
    public int count() {
        return count;
    }

    /** The refill time, in seconds. */
    public Magnitude refill() {
        return refill;
    }

    /** See {@link #allAtOnce()}. */
    public boolean refillsAllAtOnce() {
        return allAtOnce;
    }

    @Override
    public String toString() {
        return count + (allAtOnce ? " together" : " singly") + " every " + refill + " s";
    }
}
