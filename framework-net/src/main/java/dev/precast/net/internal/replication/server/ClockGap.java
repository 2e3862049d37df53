package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;

/**
 * How far a client's view clock is behind its prediction clock, in ticks. It is the smallest gap among the recent
 * claims, because a view that is waiting for a snapshot stands still and exaggerates the gap.
 */
final class ClockGap {
    private final int periodTicks;
    private long period = -1;
    private double least;
    private double leastBefore;

    ClockGap(Layout layout) {
        periodTicks = Math.max(1, layout.latenessTicks / 2);
    }

    /** Takes the view that the client claims for one of its ticks. */
    void note(long view, long tick, long now) {
        if (view == View.NONE) {
            return;
        }
        double gap = Math.max(0, (double) tick - View.ticks(view));
        if (period < 0 || now / periodTicks != period) {
            leastBefore = period >= 0 && now / periodTicks == period + 1 ? least : gap;
            least = gap;
            period = now / periodTicks;
        }
        least = Math.min(least, gap);
    }

    /** Zero before the first claim. */
    double ticks() {
        return Math.min(least, leastBefore);
    }
}
