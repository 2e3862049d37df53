package dev.precast.operations;

import static java.util.Objects.requireNonNull;

import dev.precast.net.server.GameServer;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The loop of a dedicated server, for a game that does not want to write its own. Choose what it reports, and then call
 * {@link #run}. The server is healthy while its last tick is less than 2 s old, and while it saves at a shutdown. To end it
 * from the game or from another thread, call {@link GameServer#drain}. SIGTERM shuts it down in the same orderly way.
 */
public final class ServerRunner {
    private final GameServer server;
    private final TickLoop loop;
    private @Nullable InetSocketAddress healthAddress;
    private @Nullable Supplier<String> scrape;
    private @Nullable Integer agonesPort;
    private @Nullable Consumer<Allocation> onAllocated;
    private Duration drainLimit = Duration.ZERO;
    private Consumer<@Nullable InetSocketAddress> onStart = address -> {};
    private Runnable onClosed = () -> {};
    private boolean hasRun;

    private ServerRunner(GameServer server) {
        this.server = server;
        this.loop = new TickLoop(server);
    }

    /** Takes over updating this server, and closing it. */
    public static ServerRunner of(GameServer server) {
        return new ServerRunner(requireNonNull(server, "server"));
    }

    /**
     * Serves plain HTTP at this address: {@code /healthz} is 200 while the server is healthy, and {@code /readyz} while it
     * also takes players. Otherwise they are 503. It asks for no credentials, so keep the port private.
     */
    public ServerRunner health(InetSocketAddress address) {
        requireUnused();
        healthAddress = requireNonNull(address, "address");
        return this;
    }

    /** Serves Prometheus text as {@code /metrics} on the {@link #health} port. It is asked for on another thread. */
    public ServerRunner metrics(Supplier<String> text) {
        requireUnused();
        scrape = requireNonNull(text, "text");
        return this;
    }

    /**
     * Reports to the Agones sidecar: the certificate's fingerprint, ready, a ping while healthy, and shutdown at the end. A
     * sidecar that is late, fails or hangs is tried again, and never holds a tick up.
     *
     * <p>The calls go to {@code localhost} on the port in {@code AGONES_SDK_HTTP_PORT}, from their own thread. Each call but the
     * watch times out after a second, and a failure is logged once. A second {@code ready} would take an allocated server away
     * from its match, so it is retried only if {@code GET /gameserver} shows that the first did not work.
     *
     * @throws IllegalArgumentException if {@code AGONES_SDK_HTTP_PORT} is set to something that is no port
     */
    public ServerRunner agones() {
        return agones(Sidecar.portIn(System.getenv(Sidecar.PORT_VARIABLE)));
    }

    ServerRunner agones(int port) {
        requireUnused();
        agonesPort = port;
        return this;
    }

    /**
     * Is called on the game's thread, between ticks, each time that {@link #agones Agones} allocates this server to a match. Whatever
     * it throws is logged.
     */
    public ServerRunner onAllocated(Consumer<Allocation> callback) {
        requireUnused();
        onAllocated = requireNonNull(callback, "callback");
        return this;
    }

    /**
     * Lets players go on for up to this long when the JVM is told to exit, as by SIGTERM. The default is zero, which shuts down at
     * once. Either way the exit waits for each {@code onLeave} and for {@link #onClosed}.
     *
     * @throws IllegalArgumentException if it is negative or more than a day
     */
    public ServerRunner drainOnExit(Duration limit) {
        requireUnused();
        if (limit.isNegative() || limit.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException("A drain's limit must be from zero to a day, but was " + limit + ".");
        }
        drainLimit = limit;
        return this;
    }

    /**
     * Is called before the first tick, when an exit would already drain. It is given the health port's address, with the
     * real port if 0 was asked for, or null if there is none.
     */
    public ServerRunner onStart(Consumer<@Nullable InetSocketAddress> callback) {
        requireUnused();
        onStart = requireNonNull(callback, "callback");
        return this;
    }

    /**
     * Is called after the last {@code onLeave}, while Agones and the JVM's exit still wait, for up to 5 minutes. Finish saving here: code after
     * {@link #run} races the end of the process.
     */
    public ServerRunner onClosed(Runnable callback) {
        requireUnused();
        onClosed = requireNonNull(callback, "callback");
        return this;
    }

    /**
     * Updates the server on this thread until it closes. An interrupt shuts it down at once. However this ends, the server
     * is closed.
     *
     * @throws UncheckedIOException naming the health port, if it is busy or otherwise unusable
     * @throws IllegalStateException if it has run before, has metrics and no health port, or has {@code onAllocated} without Agones
     */
    public void run() {
        requireUnused();
        hasRun = true;
        AgonesReporter agones = newAgonesReporter();
        ExitHook exitHook = new ExitHook(server, drainLimit, agones == null ? () -> {} : agones::finish);
        HealthPort port = null;
        try {
            exitHook.install();
            if (onAllocated != null && agones == null) {
                throw new IllegalStateException("Only Agones allocates a server. Call ServerRunner.agones too.");
            }
            port = openHealthPort();
            if (agones != null) {
                agones.start();
            }
            onStart.accept(port == null ? null : port.address());
            loop.run();
        } finally {
            close(port, agones, exitHook);
        }
    }

    private @Nullable AgonesReporter newAgonesReporter() {
        if (agonesPort == null) {
            return null;
        }
        Consumer<Allocation> callback = onAllocated;
        AllocationWatch watch = callback == null
                ? null
                : new AllocationWatch(allocation -> server.submit(() -> callback.accept(allocation)));
        return new AgonesReporter(agonesPort, server::fingerprint, loop::isHealthy, this::isReady, watch);
    }

    private @Nullable HealthPort openHealthPort() {
        if (healthAddress == null) {
            if (scrape != null) {
                throw new IllegalStateException("Metrics are served on the health port. Call ServerRunner.health too.");
            }
            return null;
        }
        HealthPort port = new HealthPort(healthAddress);
        port.addProbe("/healthz", loop::isHealthy, "no tick has run for 2 s");
        port.addProbe("/readyz", this::isReady, "not taking players");
        if (scrape != null) {
            port.addMetrics(scrape);
        }
        port.start();
        return port;
    }

    private void close(@Nullable HealthPort port, @Nullable AgonesReporter agones, ExitHook exitHook) {
        // The interrupt is delayed, or it would close the files that onLeave saves to.
        boolean interrupted = Thread.interrupted();
        try {
            try {
                server.close();
            } finally {
                onClosed.run();
            }
        } finally {
            if (agones != null) {
                agones.finish();
            }
            if (port != null) {
                port.stop();
            }
            exitHook.release();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private boolean isReady() {
        return loop.isHealthy() && server.isTakingPlayers();
    }

    private void requireUnused() {
        if (hasRun) {
            throw new IllegalStateException("This runner has been started. Set it up first, and run it once.");
        }
    }
}
