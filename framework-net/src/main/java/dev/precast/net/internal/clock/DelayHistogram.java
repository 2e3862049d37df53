package dev.precast.net.internal.clock;

/**
 * Records how much later than usual input has reached the server in the last half minute, and gives the safety margin
 * for that.
 */
final class DelayHistogram {
    private static final double MAX_MARGIN_SECONDS = 7.0 / 60;
    private static final double UNCOVERED_SHARE = 0.005;
    private static final int BINS = 29;
    private static final int SLICES = 8;
    private static final double SLICE_SECONDS = 4;

    private final double binTicks;
    private final double sliceTicks;
    private final int[][] slices = new int[SLICES][BINS];
    private final int[] totals = new int[BINS];
    private int count;
    private int slice;
    private double sliceAge;

    DelayHistogram(int tickRate) {
        binTicks = MAX_MARGIN_SECONDS * tickRate / (BINS - 1);
        sliceTicks = SLICE_SECONDS * tickRate;
    }

    void add(double delay, int weight) {
        int bin = (int) Math.max(0, Math.min(BINS - 1, Math.rint(delay / binTicks)));
        slices[slice][bin] += weight;
        totals[bin] += weight;
        count += weight;
    }

    void advance(double ticks) {
        sliceAge += ticks;
        if (sliceAge >= sliceTicks) {
            sliceAge = 0;
            slice = (slice + 1) % SLICES;
            for (int bin = 0; bin < BINS; bin++) {
                totals[bin] -= slices[slice][bin];
                count -= slices[slice][bin];
                slices[slice][bin] = 0;
            }
        }
    }

    double margin() {
        int later = 0;
        for (int bin = BINS - 1; bin > 0; bin--) {
            later += totals[bin];
            if (later > count * UNCOVERED_SHARE) {
                return bin * binTicks;
            }
        }
        return 0;
    }
}
