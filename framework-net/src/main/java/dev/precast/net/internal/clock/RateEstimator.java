package dev.precast.net.internal.clock;

import java.util.Arrays;

/**
 * How fast the server's clock runs against ours. It compares the means of half-second slices and ignores the extremes,
 * so that jitter, one stall or a change of route is not taken for a change of rate.
 */
final class RateEstimator {
    private static final int SLOPES = 7;

    /** A smaller error is left to the offset, which follows it closely enough. */
    private static final double SIGNIFICANT = 0.015;

    private static final double MIN_RATE = 0.05;
    private static final double MAX_RATE = 10;

    private final double sliceTicks;
    private final double[] slopes = new double[SLOPES];
    private final double[] sorted = new double[SLOPES];
    private int next;
    private double sliceStart;
    private double localSum;
    private double remoteSum;
    private int samples;
    private double lastLocalMean = Double.NaN;
    private double lastRemoteMean;
    private double rate = 1;

    RateEstimator(int tickRate) {
        sliceTicks = tickRate / 2.0;
        Arrays.fill(slopes, 1);
    }

    double rate() {
        return rate;
    }

    void add(double local, double remote) {
        if (samples > 0 && local - sliceStart >= sliceTicks) {
            endSlice();
        }
        if (samples++ == 0) {
            sliceStart = local;
        }
        localSum += local;
        remoteSum += remote;
    }

    private void endSlice() {
        double localMean = localSum / samples;
        double remoteMean = remoteSum / samples;
        if (localMean > lastLocalMean) {
            slopes[next] = (remoteMean - lastRemoteMean) / (localMean - lastLocalMean);
            next = (next + 1) % SLOPES;
            rate = agreedRate();
        }
        lastLocalMean = localMean;
        lastRemoteMean = remoteMean;
        localSum = 0;
        remoteSum = 0;
        samples = 0;
    }

    private double agreedRate() {
        System.arraycopy(slopes, 0, sorted, 0, SLOPES);
        Arrays.sort(sorted);
        if (sorted[1] < 1 + SIGNIFICANT && sorted[SLOPES - 2] > 1 - SIGNIFICANT) {
            return 1;
        }
        double sum = 0;
        for (int i = 1; i < SLOPES - 1; i++) {
            sum += sorted[i];
        }
        return Math.max(MIN_RATE, Math.min(MAX_RATE, sum / (SLOPES - 2)));
    }
}
