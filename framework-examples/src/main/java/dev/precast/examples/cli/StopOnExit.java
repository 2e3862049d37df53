package dev.precast.examples.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Delays the JVM's exit until this is closed, for up to 10 s, so that clients are told why their server is gone. */
final class StopOnExit implements AutoCloseable {
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean isAsked;

    StopOnExit() {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            isAsked = true;
            try {
                closed.await(10, TimeUnit.SECONDS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }));
    }

    boolean isAsked() {
        return isAsked;
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
