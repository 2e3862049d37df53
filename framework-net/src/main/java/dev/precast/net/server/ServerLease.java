package dev.precast.net.server;

import java.time.Duration;
import java.util.Map;

/**
 * The one lease under which a server holds all its characters. The game's thread starts each renewal, so a server that is stuck
 * loses its lease like one that has died. The server counts it as lost before the store does.
 */
final class ServerLease {
    /** Receives the results of renewals, on the game's thread. */
    interface Listener {
        void lost();

        void requested(String identity, String request, long renewal);

        void failed(Throwable cause);
    }

    /**
     * The share of the lease that the server relies on. The rest allows for clocks that run at different rates, and for
     * the current tick.
     */
    private static final double TRUSTED_SHARE = 0.9;

    private static final double USUAL_PERIOD_SECONDS = 0.5;
    private static final double HURRIED_PERIOD_SECONDS = 0.05;

    private final CharacterStore.Holder holder;
    private final StoreCalls calls;
    private final Listener listener;
    private final long trustedNanos;
    private final double periodSeconds;
    private double secondsSinceRenewal = Double.POSITIVE_INFINITY;
    private boolean isRenewing;
    private boolean isValid;
    private long validUntil;

    /** How many renewals have been started. */
    long renewals;

    /** How often the lease has been lost. */
    long losses;

    ServerLease(CharacterStore.Holder holder, Duration length, StoreCalls calls, Listener listener) {
        this.holder = holder;
        this.calls = calls;
        this.listener = listener;
        trustedNanos = (long) (length.toNanos() * TRUSTED_SHARE);
        periodSeconds = Math.min(USUAL_PERIOD_SECONDS, length.toNanos() / 1e9 / 8);
    }

    /** Returns whether this call found it lost. */
    boolean checkExpiry() {
        boolean hasExpired = isValid && System.nanoTime() - validUntil >= 0;
        if (hasExpired) {
            lose();
        }
        return hasExpired;
    }

    /** Whether enough of the lease is left to acquire a character. */
    boolean isFresh() {
        return isValid && validUntil - System.nanoTime() > trustedNanos / 2;
    }

    /**
     * Renews if that is due.
     *
     * @param isNeeded whether the server holds or wants any character
     * @param isHurried whether a transfer's request is expected
     */
    void update(double seconds, boolean isNeeded, boolean isHurried) {
        secondsSinceRenewal += seconds;
        if (isNeeded && !isRenewing && secondsSinceRenewal >= (isHurried ? HURRIED_PERIOD_SECONDS : periodSeconds)) {
            isRenewing = true;
            secondsSinceRenewal = 0;
            long number = ++renewals;
            long started = System.nanoTime();
            calls.run(
                    StoreCalls.Lane.RENEWALS,
                    () -> new Renewal(holder.renew(), holder.requests()),
                    renewal -> renewed(renewal, number, started),
                    cause -> {
                        isRenewing = false;
                        listener.failed(cause);
                    });
        }
    }

    private record Renewal(boolean wasRunning, Map<String, String> requests) {}

    private void renewed(Renewal renewal, long number, long started) {
        isRenewing = false;
        checkExpiry();
        if (isValid && !renewal.wasRunning()) {
            lose();
        }
        validUntil = started + trustedNanos;
        isValid = System.nanoTime() - validUntil < 0;
        renewal.requests().forEach((identity, request) -> listener.requested(identity, request, number));
    }

    private void lose() {
        isValid = false;
        losses++;
        listener.lost();
    }
}
