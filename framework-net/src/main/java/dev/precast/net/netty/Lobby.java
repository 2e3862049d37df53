package dev.precast.net.netty;

import dev.precast.net.transport.Connection;
import io.netty.channel.Channel;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * A server's connections. Each holds a place from its first packet until the game accepts it, so neither strangers nor
 * a game that stops accepting can make the server grow. Only {@link #accept} is called off the event loop.
 */
final class Lobby {
    private final Loop loop;
    private final Timing timing;
    private final Semaphore places;
    private final Queue<Connection> ready = new ConcurrentLinkedQueue<>();
    private final Set<Wire> wires = new HashSet<>();
    private @Nullable Runnable whenEmpty;

    Lobby(Loop loop, Timing timing, int places) {
        this.loop = loop;
        this.timing = timing;
        this.places = new Semaphore(places);
    }

    /** Null, with the channel closed, if there is no room. */
    @SuppressWarnings("FutureReturnValueIgnored")
    @Nullable
    Wire admit(Channel channel) {
        if (whenEmpty != null || !places.tryAcquire()) {
            channel.close();
            return null;
        }
        Wire wire = new Wire(loop, timing, "the handshake failed");
        wires.add(wire);
        wire.whenGreeted(() -> ready.add(wire.connection()));
        wire.whenEnded(() -> remove(wire));
        wire.attach(channel);
        return wire;
    }

    @Nullable
    Connection accept() {
        Connection next = ready.poll();
        if (next != null) {
            places.release();
        }
        return next;
    }

    /** Closes every connection and admits no more. */
    void close(Runnable whenEmpty) {
        this.whenEmpty = whenEmpty;
        if (wires.isEmpty()) {
            whenEmpty.run();
        }
        for (Wire wire : List.copyOf(wires)) {
            wire.refuse(Reasons.SHUT_DOWN);
        }
    }

    private void remove(Wire wire) {
        if (!wire.isGreeted()) {
            places.release();
        }
        wires.remove(wire);
        if (whenEmpty != null && wires.isEmpty()) {
            whenEmpty.run();
        }
    }
}
