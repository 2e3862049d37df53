package dev.precast.net.internal.clock;

import dev.precast.net.internal.support.NetLimits;

/** The server time at which to show other actors: smooth, and far enough back that a later snapshot has mostly come. */
public final class ViewClock {
    private static final double MAX_MARGIN_SECONDS = 0.1;

    /**
     * From this much loss on, the delay covers a whole lost snapshot. Below it, the delay covers a proportional part of
     * one.
     */
    private static final double HEAVY_LOSS_PERCENT = 12;

    private final RemoteClock snapshots;
    private final Follower follower;
    private final int tickRate;
    private double now;
    private long newestTick = -1;

    public ViewClock(int tickRate) {
        this.tickRate = tickRate;
        snapshots = new RemoteClock(tickRate);
        follower = new Follower(tickRate);
    }

    /**
     * Moves on by a frame.
     *
     * @param snapshotTick the newest snapshot so far
     * @param snapshotTicks the usual gap between two
     * @param lossPercent how many of them never come
     */
    public void advance(double ticks, long snapshotTick, int snapshotTicks, double lossPercent) {
        now += ticks;
        if (snapshotTick > newestTick) {
            newestTick = snapshotTick;
            snapshots.observe(now, (double) snapshotTick);
        }
        double margin =
                Math.max(0.5, 2 * snapshots.spread()) + snapshotTicks * Math.min(1, lossPercent / HEAVY_LOSS_PERCENT);
        double behind = snapshotTicks + Math.min(margin, MAX_MARGIN_SECONDS * tickRate);

        // An idle server skips snapshots because nothing has changed, and cast bars must run on through that gap.
        follower.advance(
                ticks * snapshots.rate(), snapshots.at(now) - behind, newestTick + NetLimits.IDLE_SECONDS * tickRate);
    }

    public double time() {
        return newestTick < 0 ? 0 : Math.max(0, follower.time());
    }
}
