package dev.precast.net.internal.clock;

import dev.precast.net.internal.wire.DownHeader;
import java.util.Arrays;

/**
 * Says which tick the client should be predicting, so that its input reaches the server a little early.
 *
 * <p>The server reports when a datagram arrived, and this remembers when it left. Such a pair does not depend on the
 * tick that was being predicted, so there is no feedback loop to oscillate, however long the round trip.
 */
public final class PredictionClock {
    /** A tick that falls due may wait for a whole frame, and the clock may be a little behind its target. */
    private static final double TICKS_IN_HAND = 1;

    /** A tick that falls due waits for the next frame, by half of one on average. */
    private static final double FRAME_WAIT = 0.5;

    private static final int SEQUENCES = 256;
    private static final int MAX_DATAGRAMS_PER_REPORT = 8;

    private final RemoteClock arrivals;
    private final DelayHistogram delays;
    private final Follower follower;
    private final double[] sentAt = new double[SEQUENCES];
    private final int[] ticksWaited = new int[SEQUENCES];
    private double now;
    private double followedUntil;
    private int lastEcho;
    private boolean hasSentTicks;
    private double lead = TICKS_IN_HAND;
    private double roundTrip = Double.NaN;
    private double extraLead;

    public PredictionClock(int tickRate) {
        arrivals = new RemoteClock(tickRate);
        delays = new DelayHistogram(tickRate);
        follower = new Follower(tickRate);
        Arrays.fill(sentAt, Double.NaN);
    }

    /** Begins a frame. */
    public void pass(double ticks) {
        now += ticks;
        delays.advance(ticks);
    }

    /**
     * Called when a datagram leaves. If it carries several new ticks, the first has already lost time in a long frame.
     */
    public void sent(int sequence, int newTicks) {
        sentAt[sequence] = now;
        // The first ticks only catch up with a clock that has just been set.
        ticksWaited[sequence] = hasSentTicks ? Math.max(0, newTicks - 1) : 0;
        hasSentTicks |= newTicks > 0;
    }

    /** Takes the report in a datagram that the server sent at this tick. */
    public void report(DownHeader header, long serverTick) {
        double left = sentAt[header.echo];
        if (!header.hasReport() || Double.isNaN(left)) {
            return;
        }
        sentAt[header.echo] = Double.NaN;
        double arrival = header.arrival(serverTick);
        double delay = arrivals.observe(left, arrival) + ticksWaited[header.echo];
        int covered = Math.min(MAX_DATAGRAMS_PER_REPORT, (byte) (header.echo - lastEcho));
        lastEcho = header.echo;
        delays.add(delay, Math.max(1, covered - header.lostRun));
        // The input of a lost datagram arrives with the first datagram after the run of losses.
        for (int waited = 1; waited <= header.lostRun; waited++) {
            delays.add(delay + waited, 1);
        }
        lead = TICKS_IN_HAND + delays.margin();
        double sample = Math.max(0, now - left - Math.max(0, serverTick - arrival) / arrivals.rate());
        roundTrip = Double.isNaN(roundTrip) ? sample : roundTrip + (sample - roundTrip) / 16;
    }

    /** Whether a report has come, so that there is a time to follow. */
    public boolean isSet() {
        return arrivals.isSet();
    }

    /**
     * Sets the input delay, by which the prediction runs behind this clock. If the link's delay is shorter than that,
     * input leaves earlier still. Otherwise snapshots would overtake the prediction and move it in jerks.
     */
    public void holdBack(int delayTicks) {
        extraLead = Math.max(0, delayTicks - (Double.isNaN(roundTrip) ? 0 : Math.max(0, roundTrip - 1)));
    }

    /** Moves on to this frame, but not past the limit, and returns the time. */
    public double follow(double limit) {
        follower.advance(
                (now - followedUntil) * arrivals.rate(), arrivals.at(now) + lead + extraLead + FRAME_WAIT, limit);
        followedUntil = now;
        return follower.time();
    }

    public double lead() {
        return lead;
    }

    /** How many ticks of input could still be in time if a datagram left now and travelled fast. */
    public int usefulFrames() {
        return (int) Math.ceil(lead + arrivals.spread()) + 1;
    }

    public double roundTrip() {
        return roundTrip;
    }

    public long jumps() {
        return follower.jumps();
    }
}
