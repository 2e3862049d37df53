package dev.precast.internal.sight;

import dev.precast.internal.layout.Layout;
import java.util.Arrays;

/** The ticks of the recent snapshots that one client was sent, or has read. */
public final class SnapshotTicks {

    private static final int SENT = 0;
    private static final int MISSED = 1;

    /**
     * A ring of bits by tick. Words alternate: one for the ticks that were sent, and one for those of them that were
     * lost.
     */
    private final long[] bits;

    private final int keptTicks;
    private long first = Long.MAX_VALUE;
    private long newest = -1;

    public SnapshotTicks(Layout layout) {

        keptTicks = 3 * layout.historyTicks;
        bits = new long[4 * Integer.highestOneBit(keptTicks / Long.SIZE + 2)];
    }

    public void add(long tick) {
        if (tick < newest || tick - newest > keptTicks) {
            Arrays.fill(bits, 0);
        } else {
            for (long word = (newest >> 6) + 1; word <= tick >> 6; word++) {
                bits[wordOf(word << 6) + SENT] = 0;
                bits[wordOf(word << 6) + MISSED] = 0;
            }
        }
        bits[wordOf(tick) + SENT] |= 1L << tick;
        bits[wordOf(tick) + MISSED] &= ~(1L << tick);
        first = Math.min(first, tick);
        newest = tick;
    }

    /** The tick of the first snapshot ever; {@code Long.MAX_VALUE} before there is one. */
    public long first() {
        return first;
    }

    /** -1 before there is one. */
    public long newest() {
        return newest;
    }

    /** Nothing is known of the ticks before this one. */
    public long horizon() {
        return Math.max(0, newest - keptTicks + 1);
    }

    public boolean has(long tick) {
        return tick >= horizon() && tick <= newest && isSet(SENT, tick);
    }

    /** A view lies between two snapshots that the client read in a row, so any snapshot sent between them was lost. */
    public void noteMissed(long view) {
        for (long tick = Math.max(horizon(), View.from(view) + 1); tick < View.to(view); tick++) {
            bits[wordOf(tick) + MISSED] |= 1L << tick;
        }
    }

    public boolean wasMissed(long tick) {
        return isSet(MISSED, tick) && has(tick);
    }

    /** The last snapshot up to this tick that was not lost, or -1. */
    public long atOrBefore(long tick) {
        for (long earlier = Math.min(tick, newest); earlier >= horizon(); earlier--) {
            if (has(earlier) && !isSet(MISSED, earlier)) {
                return earlier;
            }
        }
        return -1;
    }

    /** The first snapshot after this tick that was not lost, or -1. */
    public long after(long tick) {
        for (long later = Math.max(tick + 1, horizon()); later <= newest; later++) {
            if (has(later) && !isSet(MISSED, later)) {
                return later;
            }
        }
        return -1;
    }

    private boolean isSet(int kind, long tick) {
        return (bits[wordOf(tick) + kind] >>> tick & 1) != 0;
    }

    private int wordOf(long tick) {
        return 2 * (int) (tick >> 6) & (bits.length - 1);
    }
}
