package dev.precast.net.simulated;

import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Transport;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One server and its clients in virtual time, with no thread, socket or real clock. The same seed and the same calls
 * give the same result, and traffic on one link or direction never changes the luck of another. Not thread-safe.
 */
public final class SimulatedNetwork {
    private final SplittableRandom random;
    private final Listener listener = new Listener();
    private long nowNanos;

    /** Starts at time zero, with the server listening. */
    public SimulatedNetwork(long seed) {
        this.random = new SplittableRandom(seed);
    }

    /** The server's side; always the same object. */
    public Transport transport() {
        return listener;
    }

    /** Returns a new client's end. There is no handshake: the server can accept the other end at once. */
    public SimulatedLink connect(LinkConditions conditions) {
        SimulatedLink link = new SimulatedLink(conditions, random.split(), () -> nowNanos, null);
        listener.add(link.serverEnd());
        return link;
    }

    /** Moves time on, so that what has become due can be received. A payload with no delay needs no advance. */
    public void advance(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("time cannot run backwards: " + time);
        }
        nowNanos = Math.addExact(nowNanos, time.toNanos());
    }

    /** The sum of every {@link #advance} so far. */
    public Duration now() {
        return Duration.ofNanos(nowNanos);
    }

    private static final class Listener implements Transport {
        private final ArrayDeque<Connection> waiting = new ArrayDeque<>();
        private final List<Connection> open = new ArrayList<>();
        private boolean closed;

        void add(Connection connection) {
            if (closed) {
                connection.close("no server is listening on this simulated network");
                return;
            }
            open.removeIf(earlier -> earlier.closeReason() != null);
            open.add(connection);
            waiting.add(connection);
        }

        @Override
        public @Nullable Connection accept() {
            return waiting.poll();
        }

        @Override
        public void close() {
            closed = true;
            open.forEach(connection -> connection.close("the server shut down"));
            open.clear();
            waiting.clear();
        }
    }
}
