package dev.precast.net.simulated;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How badly a simulated link behaves. Immutable: start from {@link #perfect()} and add faults. */
public final class LinkConditions {
    private static final Duration MAX_DELAY = Duration.ofHours(1);
    private static final double MAX_BURST = 1_000_000;
    private static final LinkConditions PERFECT = new LinkConditions(Duration.ZERO, Duration.ZERO, 0, 1, 0, 0);

    private final Duration roundTrip;
    private final Duration jitter;
    private final double lossPercent;
    private final double meanBurst;
    private final double duplicatePercent;
    private final double reorderPercent;

    private LinkConditions(
            Duration roundTrip,
            Duration jitter,
            double lossPercent,
            double meanBurst,
            double duplicatePercent,
            double reorderPercent) {
        this.roundTrip = delay("round trip", roundTrip);
        this.jitter = delay("jitter", jitter);
        this.lossPercent = percent("loss", lossPercent);
        if (!(meanBurst >= 1 && meanBurst <= MAX_BURST)) {
            throw new IllegalArgumentException("the mean burst must be from 1 to 1000000 packets, not " + meanBurst);
        }
        this.meanBurst = meanBurst;
        this.duplicatePercent = percent("duplicates", duplicatePercent);
        this.reorderPercent = percent("reordering", reorderPercent);
    }

    /** No delay and no faults. */
    public static LinkConditions perfect() {
        return PERFECT;
    }

    /** Delays each direction by half of this, which may be up to an hour. */
    public LinkConditions withRoundTrip(Duration roundTrip) {
        return new LinkConditions(roundTrip, jitter, lossPercent, meanBurst, duplicatePercent, reorderPercent);
    }

    /**
     * Varies each one-way delay uniformly by up to this much, plus or minus, but never below zero. Datagrams can then
     * overtake each other.
     */
    public LinkConditions withJitter(Duration jitter) {
        return new LinkConditions(roundTrip, jitter, lossPercent, meanBurst, duplicatePercent, reorderPercent);
    }

    /**
     * Loses this share of the datagrams in each direction. At 100 percent the link is partitioned, and messages wait
     * until it heals.
     *
     * @param meanBurst the average length of a run of lost datagrams; 1 means that each is lost independently. Where a
     *     high rate cannot be reached with such short runs, the rate is kept and the runs grow.
     */
    public LinkConditions withLoss(double percent, double meanBurst) {
        return new LinkConditions(roundTrip, jitter, percent, meanBurst, duplicatePercent, reorderPercent);
    }

    /** Delivers this share of the surviving datagrams twice, each copy with a delay of its own. */
    public LinkConditions withDuplicates(double percent) {
        return new LinkConditions(roundTrip, jitter, lossPercent, meanBurst, percent, reorderPercent);
    }

    /** Holds this share of the datagrams back by a further 20 to 60 ms, so that later ones overtake them. */
    public LinkConditions withReordering(double percent) {
        return new LinkConditions(roundTrip, jitter, lossPercent, meanBurst, duplicatePercent, percent);
    }

    /** Twice the one-way delay before jitter. */
    public Duration roundTrip() {
        return roundTrip;
    }

    /** The most by which a one-way delay varies, plus or minus. */
    public Duration jitter() {
        return jitter;
    }

    /** From 0 to 100, in each direction. */
    public double lossPercent() {
        return lossPercent;
    }

    /** In datagrams; 1 means independent loss. */
    public double meanBurst() {
        return meanBurst;
    }

    /** From 0 to 100, of the datagrams that are not lost. */
    public double duplicatePercent() {
        return duplicatePercent;
    }

    /** From 0 to 100, not counting what jitter reorders. */
    public double reorderPercent() {
        return reorderPercent;
    }

    boolean isPartition() {
        return lossPercent == 100;
    }

    /** The two-state loss model: the chance of losing a datagram, given the fate of the one before it. */
    double lossChance(boolean previousLost) {
        double rate = lossPercent / 100;
        if (meanBurst == 1 || rate == 0 || rate == 1) {
            return rate;
        }
        double endRun = Math.min(1 / meanBurst, (1 - rate) / rate);
        return previousLost ? 1 - endRun : endRun * rate / (1 - rate);
    }

    private static Duration delay(String name, Duration value) {
        if (value.isNegative() || value.compareTo(MAX_DELAY) > 0) {
            throw new IllegalArgumentException("the " + name + " must be from zero to one hour, not " + value);
        }
        return value;
    }

    private static double percent(String name, double value) {
        if (!(value >= 0 && value <= 100)) {
            throw new IllegalArgumentException(name + " must be from 0 to 100 percent, not " + value);
        }
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkConditions that
                && roundTrip.equals(that.roundTrip)
                && jitter.equals(that.jitter)
                && Double.compare(lossPercent, that.lossPercent) == 0
                && Double.compare(meanBurst, that.meanBurst) == 0
                && Double.compare(duplicatePercent, that.duplicatePercent) == 0
                && Double.compare(reorderPercent, that.reorderPercent) == 0;
    }

    @Override
    public int hashCode() {
        return Objects.hash(roundTrip, jitter, lossPercent, meanBurst, duplicatePercent, reorderPercent);
    }

    @Override
    public String toString() {
        return "round trip " + roundTrip.toMillis() + " ms, jitter " + jitter.toMillis() + " ms, loss " + lossPercent
                + "% in runs of " + meanBurst + ", duplicates " + duplicatePercent + "%, reordering " + reorderPercent
                + "%";
    }
}
