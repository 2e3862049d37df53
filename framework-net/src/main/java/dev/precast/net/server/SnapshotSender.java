package dev.precast.net.server;

import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.net.internal.support.Allowance;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.DownHeader;
import dev.precast.net.internal.wire.Fragments;
import dev.precast.net.internal.wire.UpHeader;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Decides when one client gets a snapshot, how large it may be and how it travels. */
final class SnapshotSender {
    /** The client sets its clock from this many reports before it starts to predict. */
    private static final int OPENING_REPORTS = 4;

    private static final double THROTTLE_AFTER_SECONDS = 1;
    /**
     * The gap between snapshots while no acks arrive. If it were longer than on an idle link, a short run of lost
     * datagrams would become seconds of silence.
     */
    private static final double THROTTLED_GAP_SECONDS = NetLimits.IDLE_SECONDS;

    private static final double RELIABLE_GAP_SECONDS = 2;

    /**
     * The allowance for snapshots that go early to carry a one-shot. It pays for many small snapshots, but hardly any
     * of a crowd's large ones.
     */
    private static final int EARLY_BYTES_PER_SECOND = 150;

    private final ServerSession session;
    private final RelevanceSchedule relevance;
    private final DatagramWriter datagrams;
    private final World world;
    private final int tickRate;
    private final Cadence cadence;
    private final int burstBytes;
    private final Allowance budget;
    private final Backoff backoff = new Backoff();
    private final Allowance earlyBytes = new Allowance(EARLY_BYTES_PER_SECOND, EARLY_BYTES_PER_SECOND);
    private int lastSize;
    private boolean isUpToDate;
    private @Nullable Throwable failure;
    private final SendTimes sendTimes = new SendTimes();
    private int openingReports;
    private long firstSentTick = Long.MAX_VALUE;
    private long lastSentTick = -1;
    private long lastDatagramTick;
    private long ackedTick = -1;
    private long reliableTick = -1;
    private double secondsUnacknowledged;
    private boolean clientIsLossy;
    private boolean lastWasFragmented;

    SnapshotSender(
            ServerSession session,
            RelevanceSchedule relevance,
            DatagramWriter datagrams,
            Settings settings,
            long phase) {
        this.session = session;
        this.relevance = relevance;
        this.datagrams = datagrams;
        this.world = settings.world();
        this.tickRate = settings.tickRate();
        this.cadence = new Cadence(settings.snapshotTicks(), phase);
        this.burstBytes = Math.max(settings.bytesPerSecond() / 4, DatagramWriter.WHOLE_SNAPSHOT_BYTES);
        this.budget = new Allowance(settings.bytesPerSecond(), burstBytes);
    }

    void pass(double seconds) {
        budget.refill(seconds * backoff.pass(NetLimits.waited(seconds)));
        earlyBytes.refill(seconds);
        sendTimes.pass(seconds);
        secondsUnacknowledged += NetLimits.waited(seconds);
    }

    long prefetch() {
        return sendTimes.prefetchEnds() + (long) (budget.left() + earlyBytes.left());
    }

    void arrived(UpHeader header, double serverTime) {
        datagrams.arrived(header.sequence, serverTime);
        clientIsLossy = header.lossy;
        backoff.report(header.heavyLoss);
    }

    /** Returns whether the header acknowledges a newer snapshot than any before. */
    boolean acknowledge(UpHeader header) {
        long tick = header.ackedTick(lastSentTick);
        if (!header.hasAck || tick <= ackedTick || tick < firstSentTick) {
            return false;
        }
        ackedTick = tick;
        secondsUnacknowledged = 0;
        session.acknowledge(tick);
        return true;
    }

    /** The seconds since the acknowledged snapshot was sent, or NaN if that is unknown. */
    double secondsSinceAckedLeft() {
        return sendTimes.secondsSince(ackedTick);
    }

    double secondsUnacknowledged() {
        return secondsUnacknowledged;
    }

    /** Returns whether a snapshot is due. Then {@link #encode} and {@link #send} must follow. */
    boolean begin(long newestActor) {
        long tick = world.tick();
        if (openingReports < OPENING_REPORTS) {
            sendOpeningReport(tick);
            return false;
        }
        boolean isDue = cadence.take(tick)
                ? !(isThrottled() && isWithin(THROTTLED_GAP_SECONDS, lastDatagramTick))
                : takeEarlyTurn();
        if (!isDue) {
            relevance.afterTick(newestActor);
            relayInput();
            return false;
        }
        relevance.beforeSnapshot(newestActor);
        if (reliableTick > ackedTick && isWithin(RELIABLE_GAP_SECONDS, reliableTick)) {
            // A reliable snapshot is still on its way. More snapshots would push it out of the session's history before
            // its ack came.
            session.keepStatesOfNewcomers();
            if (!isWithin(NetLimits.IDLE_SECONDS, lastDatagramTick)) {
                datagrams.sendClock(tick);
                lastDatagramTick = tick;
            }
            return false;
        }
        return true;
    }

    /** The bytes that relays and kill cams may use now. Half of the budget's burst is reserved for snapshots. */
    int spareBytes() {
        return isThrottled() ? 0 : (int) (budget.left() - burstBytes / 2.0);
    }

    void spend(int bytes) {
        budget.spend(bytes);
    }

    private boolean takeEarlyTurn() {
        return ackedTick >= 0
                && earlyBytes.left() >= lastSize
                && budget.left() >= 2 * lastSize
                && !isThrottled()
                && session.hasUnsentOneShots()
                && earlyBytes.spend(lastSize);
    }

    /**
     * Relays shared actors' input without waiting for the next snapshot. Input that does not fit goes with that
     * snapshot.
     */
    private void relayInput() {
        ByteBuffer relay = ackedTick >= 0 && spareBytes() > 0 ? session.writeRelay() : null;
        if (relay != null && relay.remaining() <= DatagramWriter.WHOLE_SNAPSHOT_BYTES) {
            budget.spend(relay.remaining() + DownHeader.BYTES);
            datagrams.sendRelay(relay);
        }
    }

    /** Must precede an {@link #encode} on another thread. {@link #send} rethrows any failure. */
    void prepare() {
        try {
            session.prepareSnapshot();
        } catch (Throwable e) {
            failure = e;
        }
    }

    /** The only part that may run on another thread. {@link #send} rethrows any failure. */
    void encode() {
        if (failure != null) {
            return;
        }
        try {
            session.writeSnapshot(budgetBytes(isThrottled()), budgetBytes(prefersOneDatagram()));
            isUpToDate = session.isUpToDate();
        } catch (Throwable e) {
            failure = e;
        }
    }

    void send() throws Throwable {
        if (failure != null) {
            throw failure;
        }
        if (!(isUpToDate && isWithin(NetLimits.IDLE_SECONDS, lastDatagramTick))) {
            transmit(world.tick(), session.lastSnapshot());
        }
    }

    private void sendOpeningReport(long tick) {
        if (datagrams.hasUnreportedArrival()) {
            datagrams.sendClock(tick);
            if (++openingReports == OPENING_REPORTS) {
                secondsUnacknowledged = 0;
            }
        }
    }

    /** One lost fragment loses the owner's state too, so under loss every other snapshot keeps to one datagram. */
    private boolean prefersOneDatagram() {
        return isThrottled() || (clientIsLossy && lastWasFragmented);
    }

    private int budgetBytes(boolean inOneDatagram) {
        int most = inOneDatagram ? DatagramWriter.WHOLE_SNAPSHOT_BYTES : Fragments.MAX_BYTES;
        return (int) Math.max(0, Math.min(most, budget.left() - DownHeader.BYTES));
    }

    private void transmit(long tick, ByteBuffer snapshot) {
        int size = snapshot.remaining();
        lastWasFragmented = size > DatagramWriter.WHOLE_SNAPSHOT_BYTES;
        // The owner's state cannot shrink. If its fragments do not get through, only retransmission will do.
        if (size > Fragments.MAX_BYTES || (lastWasFragmented && isThrottled())) {
            datagrams.sendSnapshotReliably(tick, snapshot);
            reliableTick = tick;
        } else {
            datagrams.sendSnapshot(tick, snapshot);
        }
        lastSize = size + DownHeader.BYTES;
        budget.spend(lastSize);
        firstSentTick = Math.min(firstSentTick, tick);
        sendTimes.add(tick);
        lastSentTick = tick;
        lastDatagramTick = tick;
    }

    private boolean isThrottled() {
        return secondsUnacknowledged > THROTTLE_AFTER_SECONDS;
    }

    private boolean isWithin(double seconds, long sinceTick) {
        return world.tick() - sinceTick < Math.round(seconds * tickRate);
    }
}
