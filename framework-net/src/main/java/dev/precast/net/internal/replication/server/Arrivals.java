package dev.precast.net.internal.replication.server;

import dev.precast.internal.state.TickQueue;

/**
 * Values that a client has sent for future ticks. They may arrive in any order, and each tick up to the newest has a
 * row.
 */
abstract class Arrivals extends TickQueue {
    private static final int HAS_ARRIVED = FIRST_COLUMN;
    private static final int VALUES = HAS_ARRIVED + 1;

    private long firstTick;

    Arrivals(int values) {
        super(VALUES + values, 8);
    }

    /** Marks a tick after {@code now} as arrived, and returns the index at which the caller must store its values. */
    final int arrive(long tick, long now) {
        moveTo(now + 1);
        while (firstTick + count() <= tick) {
            int row = addRow(firstTick + count());
            words[row + HAS_ARRIVED] = 0;
        }
        int row = row((int) (tick - firstTick));
        words[row + HAS_ARRIVED] = 1;
        return row + VALUES;
    }

    /** Where a tick's values are, or -1 if none have come. */
    final int arrivedFor(long tick) {
        long place = tick - firstTick;
        return place >= 0 && place < count() && column((int) place, HAS_ARRIVED) != 0 ? row((int) place) + VALUES : -1;
    }

    private void moveTo(long tick) {
        if (tick > firstTick) {
            dropOldest((int) Math.min(count(), tick - firstTick));
            firstTick = tick;
        }
    }
}
