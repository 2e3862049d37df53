package dev.precast.net.server;

/** When the latest snapshots left, in real seconds, which a slow server's ticks would not give. */
final class SendTimes {
    private static final int KEPT = 128;

    private final long[] ticks = new long[KEPT];
    private final double[] seconds = new double[KEPT];
    private int newest;
    private double now;

    void pass(double elapsed) {
        now += elapsed;
    }

    void add(long tick) {
        newest = (newest + 1) % KEPT;
        ticks[newest] = tick;
        seconds[newest] = now;
    }

    /** Not a number if no such snapshot is remembered. */
    double secondsSince(long tick) {
        for (int back = 0; back < KEPT; back++) {
            int index = (newest + KEPT - back) % KEPT;
            if (ticks[index] == tick) {
                return now - seconds[index];
            }
        }
        return Double.NaN;
    }
}
