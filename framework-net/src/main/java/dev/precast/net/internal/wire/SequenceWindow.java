package dev.precast.net.internal.wire;

/** Follows a peer's eight-bit sequence numbers, to tell duplicates and to measure loss. */
public final class SequenceWindow {
    /** A datagram is lost once this many later ones have been sent; until then it may only have been overtaken. */
    private static final int HORIZON = 16;

    /** A number this far behind or more is treated as ahead, since the numbers may have wrapped during an outage. */
    private static final int REMEMBERED = 32;

    private static final double LOSS_GAIN = 1.0 / 256;

    /** About a second of snapshots. */
    private static final double RECENT_LOSS_GAIN = 1.0 / 32;

    private int newest = -1;

    /** Bit n says whether the datagram n before the newest has come. */
    private long received = -1;

    private int run;
    private int longestRun;
    private double loss;
    private double recentLoss;
    private boolean wasNewest;

    /** False for a duplicate. */
    public boolean accept(int sequence) {
        int behind = (newest - sequence) & 0xFF;
        wasNewest = newest < 0 || behind >= REMEMBERED;
        if (!wasNewest) {
            boolean fresh = (received & 1L << behind) == 0;
            received |= 1L << behind;
            return fresh;
        }
        for (int ahead = newest < 0 ? 0 : 256 - behind; ahead > 0; ahead--) {
            received <<= 1;
            judge((received & 1L << HORIZON) == 0);
        }
        received |= 1;
        newest = sequence;
        return true;
    }

    private void judge(boolean lost) {
        loss += ((lost ? 1 : 0) - loss) * LOSS_GAIN;
        recentLoss += ((lost ? 1 : 0) - recentLoss) * RECENT_LOSS_GAIN;
        if (lost) {
            run++;
        } else {
            longestRun = Math.max(longestRun, run);
            run = 0;
        }
    }

    /** Whether the last one accepted was ahead of all before it. */
    public boolean wasNewest() {
        return wasNewest;
    }

    /** The longest run of losses that has ended since the last call. */
    public int takeLongestRun() {
        int longest = longestRun;
        longestRun = 0;
        return longest;
    }

    public double lossPercent() {
        return 100 * loss;
    }

    /** Rougher than {@link #lossPercent}, but quick to follow a change. */
    public double recentLossPercent() {
        return 100 * recentLoss;
    }
}
