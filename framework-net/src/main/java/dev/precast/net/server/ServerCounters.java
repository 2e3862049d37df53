package dev.precast.net.server;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** The totals of every player who has ever joined, and the server's own figures. Live, and safe to read from any thread. */
public final class ServerCounters extends Counters {
    final AtomicLong offenders = new AtomicLong();
    final AtomicLong skippedTicks = new AtomicLong();
    final AtomicLong saves = new AtomicLong();
    final AtomicLong storeFailures = new AtomicLong();
    final AtomicLong lostLeases = new AtomicLong();
    final AtomicLong transfers = new AtomicLong();
    final AtomicLong failedTransfers = new AtomicLong();
    final AtomicInteger unsavedCharacters = new AtomicInteger();
    volatile int players;
    volatile long faults;
    private final Map<JoinRefusal, Long> refusals = new ConcurrentHashMap<>();
    private final AtomicLong ticks = new AtomicLong();
    private final AtomicLong busyNanos = new AtomicLong();
    private volatile long lastTickNanos;

    ServerCounters() {
        super(null);
    }

    /** Players now, counting those whose place is held for a reconnect. */
    public int players() {
        return players;
    }

    /** Connections that ended before they became a player. */
    public long refusals() {
        return refusals.values().stream().mapToLong(Long::longValue).sum();
    }

    /** Those of them that ended for this reason. */
    public long refusals(JoinRefusal reason) {
        return refusals.getOrDefault(reason, 0L);
    }

    /** Faults in the world, and whatever the game's callbacks, tasks or transport threw, up to the last update. */
    public long faults() {
        return faults;
    }

    /** Connections closed for malformed data or for passing a limit. */
    public long offenders() {
        return offenders.get();
    }

    /** Saves of characters that have become durable. */
    public long saves() {
        return saves.get();
    }

    /**
     * Loads, saves and renewals that failed, and saves that were slow. {@link ServerBuilder#onStoreFailure} is called
     * for each.
     */
    public long storeFailures() {
        return storeFailures.get();
    }

    /** The characters whose latest save has failed and is being tried again, or has taken over 3 s so far. */
    public int unsavedCharacters() {
        return unsavedCharacters.get();
    }

    /** Players who were removed because the server had lost the lease on their character. */
    public long lostLeases() {
        return lostLeases.get();
    }

    /** Players who have moved to another server or match. */
    public long transfers() {
        return transfers.get();
    }

    /** Transfers that did not happen. */
    public long failedTransfers() {
        return failedTransfers.get();
    }

    /** Ticks simulated. */
    public long ticks() {
        return ticks.get();
    }

    /** Ticks' worth of time given up because an update came too late to catch up. */
    public long skippedTicks() {
        return skippedTicks.get();
    }

    /** Real time spent in {@link GameServer#update}. Over {@link #ticks()}, it is the mean tick time. */
    public long busyNanos() {
        return busyNanos.get();
    }

    /** Real time per tick in the last update that ran one: input, simulation and snapshots. */
    public long lastTickNanos() {
        return lastTickNanos;
    }

    void recordRefusal(JoinRefusal reason) {
        refusals.merge(reason, 1L, Long::sum);
    }

    void recordUpdate(int ticksRun, long nanos) {
        busyNanos.addAndGet(nanos);
        if (ticksRun > 0) {
            ticks.addAndGet(ticksRun);
            lastTickNanos = nanos / ticksRun;
        }
    }
}
