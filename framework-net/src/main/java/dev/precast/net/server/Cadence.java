package dev.precast.net.server;

/** A job that is due once every {@code period} ticks. Players get different phases, to spread the work. */
final class Cadence {
    private final int period;
    private final long phase;
    private long lastRound = Long.MIN_VALUE;

    Cadence(int period, long phase) {
        this.period = Math.max(1, period);
        this.phase = phase;
    }

    /** True once in each period, also if its first tick was skipped. */
    boolean take(long tick) {
        long round = Math.floorDiv(tick + phase, period);
        boolean due = round != lastRound;
        lastRound = round;
        return due;
    }
}
