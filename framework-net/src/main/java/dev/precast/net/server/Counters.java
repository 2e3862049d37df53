package dev.precast.net.server;

import dev.precast.tag.Tag;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLongArray;
import org.jspecify.annotations.Nullable;

/** Running totals, for one player or a whole server. They are live, never go down, and may be read from any thread. */
public abstract sealed class Counters permits PlayerCounters, ServerCounters {
    enum Total {
        PRESSES,
        REJECTIONS,
        LATE_PRESSES,
        TOLERANCE_USES,
        ROLLBACKS,
        BYTES_SENT,
        BYTES_RECEIVED
    }

    private final AtomicLongArray totals = new AtomicLongArray(Total.values().length);
    private final Map<Tag, Long> rejectionsByReason = new ConcurrentHashMap<>();
    private final @Nullable Counters whole;

    Counters(@Nullable Counters whole) {
        this.whole = whole;
    }

    /** Presses that have been answered. */
    public final long presses() {
        return get(Total.PRESSES);
    }

    /** Presses that were rejected. */
    public final long rejections() {
        return get(Total.REJECTIONS);
    }

    /** One rejection counts under each of its reasons. A copy. */
    public final Map<Tag, Long> rejectionsByReason() {
        return Map.copyOf(rejectionsByReason);
    }

    /** Presses that arrived after their tick had been simulated. */
    public final long latePresses() {
        return get(Total.LATE_PRESSES);
    }

    /** Commits whose cooldown or refill was dated back by the cooldown tolerance. */
    public final long toleranceUses() {
        return get(Total.TOLERANCE_USES);
    }

    /** Rollbacks on the client, by its own account, which the server cannot check. */
    public final long rollbacks() {
        return get(Total.ROLLBACKS);
    }

    /** Payload handed to the transport, which adds its own headers. */
    public final long bytesSent() {
        return get(Total.BYTES_SENT);
    }

    /** Payload taken from the transport. */
    public final long bytesReceived() {
        return get(Total.BYTES_RECEIVED);
    }

    final void add(Total total, long amount) {
        if (amount != 0) {
            totals.addAndGet(total.ordinal(), amount);
            if (whole != null) {
                whole.add(total, amount);
            }
        }
    }

    final void addRejections(Tag reason, long amount) {
        rejectionsByReason.merge(reason, amount, Long::sum);
        if (whole != null) {
            whole.addRejections(reason, amount);
        }
    }

    private long get(Total total) {
        return totals.get(total.ordinal());
    }
}
