package dev.precast.net.netty;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Bounded waits for tests on real sockets. */
final class Sockets {
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Sockets() {}

    static <T> T await(Supplier<T> poll) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < PATIENCE.toNanos()) {
            T value = poll.get();
            if (value != null) {
                return value;
            }
            pause(1);
        }
        throw new AssertionError("nothing happened within " + PATIENCE);
    }

    static void awaitTrue(BooleanSupplier condition) {
        await(() -> condition.getAsBoolean() ? true : null);
    }

    static void pause(int millis) {
        LockSupport.parkNanos(millis * 1_000_000L);
    }
}
