package dev.precast.net.server;

/**
 * The share of a player's byte budget that is in force. The default transport has no other congestion control, so under lasting heavy
 * loss the server sends less, in case its own traffic is the cause.
 */
final class Backoff {
    private static final double LASTING_SECONDS = 2;
    private static final double CUT_PER_SECOND = 0.25;
    private static final double RECOVERY_PER_SECOND = 0.05;

    /** The floor, since sending less does not help on a link whose loss is not from congestion. */
    private static final double LEAST_SHARE = 0.25;

    private boolean isLossHeavy;
    private double secondsOfLoss;
    private double share = 1;

    void report(boolean heavyLoss) {
        isLossHeavy = heavyLoss;
    }

    /** Returns the share. */
    double pass(double seconds) {
        secondsOfLoss = isLossHeavy ? secondsOfLoss + seconds : 0;
        if (!isLossHeavy) {
            share = Math.min(1, share + RECOVERY_PER_SECOND * seconds);
        } else if (secondsOfLoss > LASTING_SECONDS) {
            share = Math.max(LEAST_SHARE, share - share * CUT_PER_SECOND * seconds);
        }
        return share;
    }
}
