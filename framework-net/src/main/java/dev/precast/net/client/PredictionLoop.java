package dev.precast.net.client;

import dev.precast.net.internal.clock.PredictionClock;
import dev.precast.net.internal.clock.ViewClock;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.wire.Spent;
import dev.precast.net.internal.wire.DownHeader;
import dev.precast.net.internal.wire.Fragments;
import dev.precast.net.internal.wire.SequenceWindow;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The steady work of a client that has been welcomed: snapshots in, ticks predicted, input out. */
final class PredictionLoop {
    private static final double LOSSY_PERCENT = 1;

    /** Above the 20% that a game plays through on a bad radio link, where a lower budget would only starve it. */
    private static final double HEAVY_LOSS_PERCENT = 30;

    private final CountedConnection connection;
    private final ClientReplica replica;
    private final ClientCounters counters;
    private final int tickRate;
    private final int snapshotTicks;
    private final PredictionClock clock;
    private final ViewClock view;
    private final InputSender input;
    private final DownHeader header = new DownHeader();
    private final SequenceWindow window = new SequenceWindow();
    private final Fragments fragments = new Fragments();
    private long countedRollbacks;
    private long countedJumps;

    PredictionLoop(
            CountedConnection connection,
            ClientReplica replica,
            ClientCounters counters,
            int tickRate,
            int snapshotTicks) {
        this.connection = connection;
        this.replica = replica;
        this.counters = counters;
        this.tickRate = tickRate;
        this.snapshotTicks = snapshotTicks;
        this.clock = new PredictionClock(tickRate);
        this.view = new ViewClock(tickRate);
        this.input = new InputSender(connection, replica, clock, tickRate);
    }

    /** Begins a frame. Returns whether anything came from the server. */
    boolean receive(double seconds) {
        clock.pass(seconds * tickRate);
        input.pass(seconds);
        boolean heard = false;
        for (ByteBuffer datagram = connection.receiveDatagram();
                datagram != null;
                datagram = connection.receiveDatagram()) {
            heard = true;
            header.read(datagram);
            window.accept(header.sequence);
            replica.chargeBytes(
                    Spent.DATAGRAM_HEADER,
                    DownHeader.BYTES + (header.kind == DownHeader.FRAGMENT ? Fragments.HEADER_BYTES : 0));
            if (header.kind == DownHeader.CLOCK) {
                replica.chargeBytes(Spent.CLOCK, datagram.remaining());
                clock.report(header, DownHeader.readTick(datagram));
            } else if (header.kind == DownHeader.RELAY) {
                replica.readRelay(datagram);
            } else {
                readSnapshot(header.kind == DownHeader.FRAGMENT ? fragments.add(datagram) : datagram);
            }
        }
        return heard;
    }

    /** Without a clock a press could not be stamped, so until there is one, snapshots are treated as lost. */
    private void readSnapshot(@Nullable ByteBuffer snapshot) {
        if (snapshot != null && (clock.isSet() || header.hasReport()) && take(snapshot)) {
            clock.report(header, replica.snapshotTick());
        }
    }

    void readReliableSnapshot(ByteBuffer snapshot) {
        if (clock.isSet()) {
            take(snapshot);
        }
    }

    private boolean take(ByteBuffer snapshot) {
        boolean isNew = replica.readSnapshot(snapshot);
        if (isNew) {
            counters.snapshots.incrementAndGet();
            input.snapshotArrived();
        }
        return isNew;
    }

    /** Ends the frame. Returns the ticks predicted. */
    int advance(double seconds) {
        boolean lossy = window.lossPercent() > LOSSY_PERCENT;
        if (replica.snapshotTick() < 0 || !clock.isSet()) {
            input.sendProbe();
            return 0;
        }
        clock.holdBack(replica.inputDelay());
        double time = clock.follow(replica.isStalled() ? replica.inputTick() + 1.0 : Double.POSITIVE_INFINITY);
        int stepped = 0;
        while (replica.inputTick() + 1 <= time && replica.step()) {
            stepped++;
        }
        // The slow mean keeps a few bursts from counting as heavy loss, and the quick mean notices soon when the loss
        // ends.
        boolean isHeavy = Math.min(window.lossPercent(), window.recentLossPercent()) > HEAVY_LOSS_PERCENT;
        input.send(stepped, lossy, isHeavy);
        view.advance(seconds * tickRate, replica.snapshotTick(), snapshotTicks, window.lossPercent());
        replica.present(Math.max(0, Math.min(1, time - replica.inputTick())), view.time(), seconds);
        publishCounters();
        return stepped;
    }

    double viewTick() {
        return view.time();
    }

    private void publishCounters() {
        counters.rollbacks.addAndGet(replica.rollbacks() - countedRollbacks);
        countedRollbacks = replica.rollbacks();
        counters.clockJumps.addAndGet(clock.jumps() - countedJumps);
        countedJumps = clock.jumps();
        for (int i = 0; i < ClientCounters.CAUSES.size(); i++) {
            counters.corrections.get(i).set(replica.corrections(ClientCounters.CAUSES.get(i)));
        }
        counters.roundTripMillis = clock.roundTrip() * 1000 / tickRate;
        counters.lossPercent = window.lossPercent();
        counters.leadTicks = clock.lead();
    }
}
