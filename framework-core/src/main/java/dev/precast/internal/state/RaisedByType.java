package dev.precast.internal.state;

import java.util.Arrays;

/**
 * Counts the causes that authority code raises on one actor. Each definition has its own count, so that a gap cannot
 * reveal a hidden definition.
 */
public final class RaisedByType {
    private final int start;
    private int[] types = {};
    private int[] counts = {};

    public RaisedByType(int start) {
        this.start = start;
    }

    /** Counts down from the start. */
    public int next(int type) {
        int place = 0;
        while (place < types.length && types[place] != type) {
            place++;
        }
        if (place == types.length) {
            types = Arrays.copyOf(types, place + 1);
            counts = Arrays.copyOf(counts, place + 1);
            types[place] = type;
            counts[place] = start;
        }
        return --counts[place];
    }
}
