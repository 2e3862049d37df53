package dev.precast.net.server;

import dev.precast.tag.Tag;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Running totals, for one player or a whole server. They are live, never go down, and may be read from any thread. */
public abstract sealed class Counters permits PlayerCounters, ServerCounters {
    final Total presses;
    final Total rejections;
    final Total latePresses;
    final Total toleranceUses;
    final Total rollbacks;
    final Total bytesSent;
    final Total bytesReceived;
    private final Map<Tag, Long> rejectionsByReason = new ConcurrentHashMap<>();
    private final @Nullable Counters whole;

    Counters(@Nullable Counters whole) {
        this.whole = whole;
        presses = new Total(whole == null ? null : whole.presses);
        rejections = new Total(whole == null ? null : whole.rejections);
        latePresses = new Total(whole == null ? null : whole.latePresses);
        toleranceUses = new Total(whole == null ? null : whole.toleranceUses);
        rollbacks = new Total(whole == null ? null : whole.rollbacks);
        bytesSent = new Total(whole == null ? null : whole.bytesSent);
        bytesReceived = new Total(whole == null ? null : whole.bytesReceived);
    }

    /** Presses that have been answered. */
    public final long presses() {
        return presses.get();
    }

    /** Presses that were rejected. */
    public final long rejections() {
        return rejections.get();
    }

    /** One rejection counts under each of its reasons. A copy. */
    public final Map<Tag, Long> rejectionsByReason() {
        return Map.copyOf(rejectionsByReason);
    }

    /** Presses that arrived after their tick had been simulated. */
    public final long latePresses() {
        return latePresses.get();
    }

    /** Commits whose cooldown or refill was dated back by the cooldown tolerance. */
    public final long toleranceUses() {
        return toleranceUses.get();
    }

    /** Rollbacks on the client, by its own account, which the server cannot check. */
    public final long rollbacks() {
        return rollbacks.get();
    }

    /** Payload handed to the transport, which adds its own headers. */
    public final long bytesSent() {
        return bytesSent.get();
    }

    /** Payload taken from the transport. */
    public final long bytesReceived() {
        return bytesReceived.get();
    }

    final void addRejections(Tag reason, long amount) {
        rejectionsByReason.merge(reason, amount, Long::sum);
        if (whole != null) {
            whole.addRejections(reason, amount);
        }
    }
}
