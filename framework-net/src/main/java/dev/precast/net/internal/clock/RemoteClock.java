package dev.precast.net.internal.clock;

/** Predicts a time on the server from a time here, given pairs of the two that jitter blurs. */
final class RemoteClock {
    private static final double SMOOTHING_SECONDS = 2;

    /** This many outliers in a row, all to one side, mean that the delay has really changed. */
    private static final int SURPRISES = 4;

    /** No jitter explains a time this much earlier than expected: the server has stopped for a while. */
    private static final double STOPPAGE_SECONDS = 0.5;

    private static final double SPREAD_GAIN = 1.0 / 64;

    private final RateEstimator rate;
    private final double smoothingTicks;
    private final double stoppageTicks;
    private double anchorLocal;
    private double anchorRemote;
    private double spread;
    private double lastError;
    private long samples;
    private long samplesSinceChange;
    private int surprises;
    private double smallestSurprise;

    RemoteClock(int tickRate) {
        rate = new RateEstimator(tickRate);
        smoothingTicks = SMOOTHING_SECONDS * tickRate;
        stoppageTicks = STOPPAGE_SECONDS * tickRate;
    }

    boolean isSet() {
        return samples > 0;
    }

    double at(double local) {
        return anchorRemote + (local - anchorLocal) * rate.rate();
    }

    double rate() {
        return rate.rate();
    }

    /** The mean size of the jitter. */
    double spread() {
        return spread;
    }

    /** Returns how much later the remote time was than expected. */
    double observe(double local, double remote) {
        double expected = isSet() ? at(local) : remote;
        double error = remote - expected;
        double usual = 1 + 3 * spread;
        double clipped = Math.max(-usual, Math.min(usual, error));
        double gain = Math.max(1.0 / ++samplesSinceChange, Math.min(0.25, (local - anchorLocal) / smoothingTicks));
        // Jitter is measured from one error to the next, so that a lasting error is not mistaken for jitter and
        // ignored.
        double jitter = Math.min(usual, Math.abs(error - lastError) / Math.sqrt(2));
        spread += (jitter - spread) * Math.max(SPREAD_GAIN, 1.0 / ++samples);
        anchorLocal = local;
        anchorRemote = expected + (samples <= SURPRISES ? error : clipped) * gain;
        boolean stopped = error < -(usual + stoppageTicks);
        if (stopped || isLastingChange(error, usual)) {
            anchorRemote = stopped ? remote : expected + smallestSurprise;
            surprises = 0;
            samplesSinceChange = SURPRISES;
        }
        lastError = remote - anchorRemote;
        rate.add(local, remote);
        return error;
    }

    private boolean isLastingChange(double error, double usual) {
        if (Math.abs(error) <= usual) {
            surprises = 0;
            return false;
        }
        if (error * smallestSurprise < 0) {
            surprises = 0;
        }
        if (surprises++ == 0 || Math.abs(error) < Math.abs(smallestSurprise)) {
            smallestSurprise = error;
        }
        return surprises == SURPRISES;
    }
}
