package dev.precast.net.server;

import dev.precast.internal.state.TickQueue;

/**
 * When the latest snapshots were sent, in real seconds. Ticks would understate the round trip on a server that runs
 * slow.
 */
final class SendTimes extends TickQueue {
    private static final int SECONDS = FIRST_COLUMN;
    private static final int KEPT = 128;

    private double now;

    SendTimes() {
        super(SECONDS + 1, 8);
    }

    void pass(double elapsed) {
        now += elapsed;
    }

    void add(long tick) {
        dropOldest(count() == KEPT ? 1 : 0);
        int row = addRow(tick);
        words[row + SECONDS] = Double.doubleToRawLongBits(now);
    }

    /** Returns NaN if no snapshot of this tick is remembered. Earlier snapshots are forgotten. */
    double secondsSince(long tick) {
        dropBefore(tick);
        return placeOf(tick) < 0 ? Double.NaN : now - Double.longBitsToDouble(words[row(0) + SECONDS]);
    }
}
