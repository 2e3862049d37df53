package dev.precast.net.netty;

import dev.precast.net.transport.Connection;
import io.netty.channel.Channel;
import io.netty.util.concurrent.Future;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * A server's connections. Each holds a place from the start of its handshake until the game accepts it, and clients
 * that find no place wait in a bounded line. So neither strangers nor a game that stops accepting can make the server
 * grow. Only {@link #accept} is called off the event loop.
 */
final class Lobby {
    static final int MAX_IN_LINE = 1024;

    private final Loop loop;
    private final Timing timing;
    private final Queue<Connection> ready = new ConcurrentLinkedQueue<>();
    private final Set<SocketDriver> drivers = new HashSet<>();
    /** Oldest first. */
    private final Map<Newcomer, Wait> line = new LinkedHashMap<>();

    private int freePlaces;
    /** How long the client that is entering has been in line. */
    private Duration waited = Duration.ZERO;

    private @Nullable Runnable whenEmpty;

    /** A client whose address is known to be its own, and whose handshake has not begun. One method is called, once. */
    interface Newcomer {
        /** Called when a place is free. The newcomer takes it through {@link #admit}. */
        void enter();

        void turnAway();
    }

    private record Wait(long sinceNanos, Future<?> timer) {}

    Lobby(Loop loop, Timing timing, int places) {
        this.loop = loop;
        this.timing = timing;
        this.freePlaces = places;
    }

    Timing timing() {
        return timing;
    }

    /** Lets the client in now, or when its turn comes. */
    void arrive(Newcomer newcomer) {
        if (whenEmpty != null || line.size() == MAX_IN_LINE) {
            newcomer.turnAway();
        } else if (freePlaces > 0) {
            enter(newcomer, Duration.ZERO);
        } else {
            line.put(newcomer, new Wait(System.nanoTime(), loop.schedule(() -> dismiss(newcomer), timing.handshake())));
        }
    }

    /** Null, with the channel closed, if there is no room. */
    @SuppressWarnings("FutureReturnValueIgnored")
    @Nullable
    SocketDriver admit(Channel channel) {
        if (whenEmpty != null || freePlaces == 0) {
            channel.close();
            return null;
        }
        freePlaces--;
        // A QUIC client that gives up in line cannot say so. With a fresh time-out, it would outlast those behind it.
        Timing rest = new Timing(timing.handshake().minus(waited), timing.heartbeat());
        SocketDriver driver = new SocketDriver(loop, rest, "the handshake failed");
        drivers.add(driver);
        driver.whenGreeted(() -> ready.add(driver.connection()));
        driver.whenEnded(() -> remove(driver));
        driver.attach(channel);
        return driver;
    }

    @Nullable
    Connection accept() {
        Connection next = ready.poll();
        if (next != null) {
            loop.execute(this::freePlace);
        }
        return next;
    }

    /** Closes every connection and admits no more. */
    void close(Runnable whenEmpty) {
        this.whenEmpty = whenEmpty;
        ready.clear();
        List.copyOf(line.keySet()).forEach(this::dismiss);
        if (drivers.isEmpty()) {
            whenEmpty.run();
        }
        for (SocketDriver driver : List.copyOf(drivers)) {
            driver.shutDown();
        }
    }

    private void freePlace() {
        freePlaces++;
        while (freePlaces > 0 && !line.isEmpty()) {
            Newcomer next = line.keySet().iterator().next();
            enter(next, leaveLine(next));
        }
    }

    private void enter(Newcomer newcomer, Duration inLine) {
        waited = inLine;
        newcomer.enter();
    }

    private void dismiss(Newcomer newcomer) {
        leaveLine(newcomer);
        newcomer.turnAway();
    }

    /** Returns how long the client has waited. */
    private Duration leaveLine(Newcomer newcomer) {
        Wait wait = line.remove(newcomer);
        if (wait == null) {
            return Duration.ZERO;
        }
        wait.timer().cancel(false);
        return Duration.ofNanos(System.nanoTime() - wait.sinceNanos());
    }

    private void remove(SocketDriver driver) {
        drivers.remove(driver);
        if (!driver.isGreeted()) {
            freePlace();
        }
        if (whenEmpty != null && drivers.isEmpty()) {
            whenEmpty.run();
        }
    }
}
