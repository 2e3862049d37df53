package dev.precast.examples.tools.bench;

import dev.precast.net.transport.Connection;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;

/** A match's datagrams with no game, on loopback and on one thread. Each player sends one a frame, and gets one every other frame. */
abstract class Exchange implements AutoCloseable {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    /** So many datagrams fit the server's socket, whatever buffer the system allows it. */
    private static final int BATCH = 100;

    private static final int BYTES_UP = 20;
    private static final int BYTES_DOWN = 400;

    final int players;
    private final ByteBuffer bytes = ByteBuffer.allocateDirect(Connection.MAX_DATAGRAM_BYTES);
    private int frames;
    private long expected;
    private long received;
    private long cpuNanos;

    Exchange(int players) {
        this.players = players;
    }

    /** One player reads a datagram, and sends one. */
    abstract void play(int player) throws IOException;

    /** Receives the datagrams of these players, and answers every second player. Returns how many arrived. */
    abstract int serve(int first, int end, int frame) throws IOException;

    @Override
    public abstract void close() throws IOException;

    final ByteBuffer room() {
        return bytes.clear();
    }

    final ByteBuffer input() {
        return room().limit(BYTES_UP);
    }

    final ByteBuffer snapshot() {
        return room().limit(BYTES_DOWN);
    }

    final void frame() throws IOException {
        for (int first = 0; first < players; first += BATCH) {
            int end = Math.min(players, first + BATCH);
            for (int player = first; player < end; player++) {
                play(player);
            }
            long start = THREADS.getCurrentThreadCpuTime();
            received += serve(first, end, frames);
            cpuNanos += THREADS.getCurrentThreadCpuTime() - start;
        }
        expected += players;
        frames++;
    }

    /** The server's CPU time since the last call. The players' side does not count. */
    long takeCpuNanos() {
        long nanos = cpuNanos;
        cpuNanos = 0;
        return nanos;
    }

    final void requireDelivery() {
        Work.require(received >= 0.97 * expected, "only " + received + " of " + expected + " datagrams arrived");
    }
}
