package dev.precast.net.server;

import dev.precast.tag.Tag;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** The totals that a player and a whole server both have. */
abstract sealed class Counters permits PlayerCounters, ServerCounters {
    static final int PRESSES = 0;
    static final int REJECTIONS = 1;
    static final int LATE_PRESSES = 2;
    static final int TOLERANCE_USES = 3;
    static final int ROLLBACKS = 4;
    static final int BYTES_SENT = 5;
    static final int BYTES_RECEIVED = 6;
    static final int ROUND_TRIP_MILLIS = 7;
    static final int LOSS_PERCENT = 8;
    static final int LEAD_TICKS = 9;

    /** Only the server's thread writes, so it need not wait for its other writes to reach memory first. */
    private final AtomicLongArray values = new AtomicLongArray(LEAD_TICKS + 1);

    private final Map<Tag, Long> rejectionsByReason = new ConcurrentHashMap<>();
    private final @Nullable Counters whole;

    Counters(@Nullable Counters whole) {
        this.whole = whole;
    }

    /** Presses that have been answered. */
    public long presses() {
        return values.get(PRESSES);
    }

    /** Presses that were rejected. */
    public long rejections() {
        return values.get(REJECTIONS);
    }

    /** One rejection counts under each of its reasons. A copy. */
    public Map<Tag, Long> rejectionsByReason() {
        return Map.copyOf(rejectionsByReason);
    }

    /** Presses that arrived after their tick had been simulated. */
    public long latePresses() {
        return values.get(LATE_PRESSES);
    }

    /** Commits whose cooldown or refill was dated back by the cooldown tolerance. */
    public long toleranceUses() {
        return values.get(TOLERANCE_USES);
    }

    /** Rollbacks on the client, as the client reports them. The server cannot check the count. */
    public long rollbacks() {
        return values.get(ROLLBACKS);
    }

    /** Payload handed to the transport, which adds its own headers. */
    public long bytesSent() {
        return values.get(BYTES_SENT);
    }

    /** Payload taken from the transport. */
    public long bytesReceived() {
        return values.get(BYTES_RECEIVED);
    }

    final void addRejection(Tag reason) {
        rejectionsByReason.merge(reason, 1L, Long::sum);
        if (whole != null) {
            whole.addRejection(reason);
        }
    }

    /** A player's total also counts towards the server's. */
    final void add(int total, long amount) {
        if (amount != 0) {
            values.lazySet(total, values.get(total) + amount);
            if (whole != null) {
                whole.add(total, amount);
            }
        }
    }

    final void setGauge(int gauge, double value) {
        values.lazySet(gauge, Double.doubleToRawLongBits(value));
    }

    final double gauge(int gauge) {
        return Double.longBitsToDouble(values.get(gauge));
    }
}
