package dev.precast.net.client;

import dev.precast.net.internal.wire.Buffers;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.simulated.SimulatedLink;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A client's connection, counted, and with link conditions laid over it once some are asked for. */
final class CountedConnection {
    private static final long CONDITIONS_SEED = 1;

    private final ClientCounters counters;
    private Connection connection;
    private @Nullable SimulatedLink overlay;
    private long nanos;
    private @Nullable ByteBuffer putBack;

    CountedConnection(Connection connection, ClientCounters counters) {
        this.connection = connection;
        this.counters = counters;
    }

    void pass(double seconds) {
        nanos += (long) (Math.min(seconds, 3600) * 1e9);
    }

    void setConditions(LinkConditions conditions) {
        if (overlay == null) {
            overlay = SimulatedLink.over(connection, conditions, CONDITIONS_SEED, () -> nanos);
            connection = overlay;
        } else {
            overlay.setConditions(conditions);
        }
    }

    void sendDatagram(ByteBuffer payload) {
        counters.bytesSent.addAndGet(payload.remaining());
        connection.sendDatagram(payload);
    }

    void sendMessage(ByteBuffer payload) {
        if (connection.closeReason() == null) {
            counters.bytesSent.addAndGet(payload.remaining());
            connection.sendMessage(payload);
        }
    }

    @Nullable
    ByteBuffer receiveDatagram() {
        return counted(connection.receiveDatagram());
    }

    @Nullable
    ByteBuffer receiveMessage() {
        ByteBuffer again = putBack;
        putBack = null;
        return again != null ? again : counted(connection.receiveMessage());
    }

    /** Makes the next receive return this message again. */
    void putBack(ByteBuffer message) {
        putBack = ByteBuffer.allocate(message.remaining()).put(message);
        Buffers.flipped(putBack);
    }

    void close(String reason) {
        connection.close(reason);
    }

    @Nullable
    String closeReason() {
        return connection.closeReason();
    }

    DatagramPath datagramPath() {
        return connection.datagramPath();
    }

    private @Nullable ByteBuffer counted(@Nullable ByteBuffer payload) {
        if (payload != null) {
            counters.bytesReceived.addAndGet(payload.remaining());
        }
        return payload;
    }
}
