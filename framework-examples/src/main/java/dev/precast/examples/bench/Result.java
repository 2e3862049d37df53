package dev.precast.examples.bench;

import org.jspecify.annotations.Nullable;

/**
 * One measured figure.
 *
 * @param limit the most that the project allows itself; null for a figure that is only reported
 */
public record Result(String key, double value, @Nullable Double limit, String meaning) {
    /** Whether it has a limit and is past it. */
    public boolean isOver() {
        return limit != null && value > limit;
    }
}
