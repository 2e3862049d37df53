package dev.precast.net.client;

import dev.precast.net.internal.clock.PredictionClock;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.Buffers;
import dev.precast.net.internal.wire.UpHeader;
import dev.precast.net.transport.Connection;
import java.nio.ByteBuffer;

/**
 * Decides when the client sends a datagram: each tick while it has something to send, and ten times a second otherwise.
 */
final class InputSender {
    private static final int MAX_INPUT_BYTES = Connection.MAX_DATAGRAM_BYTES - UpHeader.BYTES;

    /** Keeps a sum of frames from falling a rounding error short of the gap. */
    private static final double ROUNDING_SECONDS = 1e-6;

    private final CountedConnection connection;
    private final ClientReplica replica;
    private final PredictionClock clock;
    private final int tickRate;
    private final UpHeader header = new UpHeader();
    private final ByteBuffer datagram = ByteBuffer.allocate(Connection.MAX_DATAGRAM_BYTES);
    private double secondsSinceSent = Double.POSITIVE_INFINITY;
    private double secondsSinceSnapshot;

    InputSender(CountedConnection connection, ClientReplica replica, PredictionClock clock, int tickRate) {
        this.connection = connection;
        this.replica = replica;
        this.clock = clock;
        this.tickRate = tickRate;
    }

    void pass(double seconds) {
        secondsSinceSent += seconds;
        secondsSinceSnapshot += seconds;
    }

    void snapshotArrived() {
        secondsSinceSnapshot = 0;
    }

    /** Sends a bare header each tick until the clock is set. The server reports when each one arrives. */
    void sendProbe() {
        if (hasWaited(1.0 / tickRate)) {
            header.write(Buffers.cleared(datagram));
            finish(0);
        }
    }

    void send(int newTicks, boolean lossy, boolean heavyLoss) {
        boolean active = newTicks > 0 && (replica.hasInput() || replica.owesAck());
        if (!active && !hasWaited(NetLimits.IDLE_SECONDS)) {
            return;
        }
        header.hasAck = true;
        header.ack = (int) replica.snapshotTick();
        header.heldMillis = (int) Math.rint(secondsSinceSnapshot * 1000);
        header.lossy = lossy;
        header.heavyLoss = heavyLoss;
        header.rollbacks = (int) replica.rollbacks();
        header.write(Buffers.cleared(datagram));
        datagram.put(replica.writeInput(clock.usefulFrames() + Math.max(0, newTicks - 1), MAX_INPUT_BYTES));
        finish(newTicks);
    }

    private boolean hasWaited(double seconds) {
        return secondsSinceSent + ROUNDING_SECONDS >= seconds;
    }

    private void finish(int newTicks) {
        clock.sent(header.sequence, newTicks);
        header.sequence = (header.sequence + 1) & 0xFF;
        secondsSinceSent = 0;
        connection.sendDatagram(Buffers.flipped(datagram));
    }
}
