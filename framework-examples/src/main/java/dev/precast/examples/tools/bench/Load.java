package dev.precast.examples.tools.bench;

import java.io.IOException;

/** A server under a number of clients that can grow. */
interface Load extends AutoCloseable {
    /** Brings the players up to this number, and returns whether all are there within a bounded time. */
    boolean grow(int players) throws IOException;

    /** Warms up, and then measures with the players that have joined. */
    LoadCost measure(int warmUpSeconds, int seconds);

    @Override
    void close();
}
