package dev.precast.operations;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes a server through its life in a fleet, on a thread of its own. What fails is tried again in the next round. */
final class AgonesReporter {
    /** Well under the 5 s that Agones allows between pings by default, even if the other calls of a round hang. */
    private static final long ROUND_MILLIS = 500;

    private static final int SHUTDOWN_TRIES = 3;

    private final int port;
    private final Supplier<String> fingerprint;
    private final BooleanSupplier isHealthy;
    private final BooleanSupplier isReady;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread thread = new Daemons("precast-agones").newThread(this::report);
    private final @Nullable AllocationWatch watch;
    private String sentFingerprint = "";
    private boolean triedReady;
    private boolean saidReady;

    AgonesReporter(
            int port,
            Supplier<String> fingerprint,
            BooleanSupplier isHealthy,
            BooleanSupplier isReady,
            @Nullable AllocationWatch watch) {
        this.watch = watch;
        this.port = port;
        this.fingerprint = fingerprint;
        this.isHealthy = isHealthy;
        this.isReady = isReady;
    }

    void start() {
        thread.start();
    }

    /** Waits until the sidecar has received the shutdown, or the attempts have been given up. */
    void finish() {
        ended.countDown();
        try {
            thread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void report() {
        Sidecar sidecar = new Sidecar(port);
        try {
            do {
                if (watch != null) {
                    watch.keepOpen(sidecar);
                }
                if (isHealthy.getAsBoolean()) {
                    reportOnce(sidecar);
                }
            } while (!ended.await(ROUND_MILLIS, MILLISECONDS));
            for (int tries = 1; !sidecar.post("/shutdown") && tries < SHUTDOWN_TRIES; tries++) {
                MILLISECONDS.sleep(ROUND_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            if (watch != null) {
                watch.close();
            }
        }
    }

    private void reportOnce(Sidecar sidecar) throws InterruptedException {
        // Ask each time, since a WebTransport server changes its certificate every 11 days.
        String current = fingerprint.get();
        if (!current.equals(sentFingerprint) && sidecar.annotateWith(current)) {
            sentFingerprint = current;
        }
        // Ready comes after the fingerprint, because whoever allocates this server hands the fingerprint to the
        // players.
        if (!saidReady && current.equals(sentFingerprint) && isReady.getAsBoolean()) {
            saidReady = sayReady(sidecar);
        }
        sidecar.post("/health");
    }

    private boolean sayReady(Sidecar sidecar) throws InterruptedException {
        if (triedReady) {
            // A call that seemed to fail may have worked, and a second call would take an allocated server away from
            // its match.
            AgonesState state = sidecar.state();
            if (state == null) {
                return false;
            }
            if (!state.isBeforeReady()) {
                return true;
            }
        }
        triedReady = true;
        return sidecar.post("/ready");
    }
}
