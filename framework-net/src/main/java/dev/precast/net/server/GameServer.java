package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.support.Checks;
import dev.precast.net.internal.support.TaskQueue;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.transport.Transport;
import dev.precast.rules.Rules;
import dev.precast.world.MatchRecorder;
import dev.precast.world.World;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one world for remote players. It has no thread of its own: the game calls {@link #update} from its loop, and all
 * game code runs inside that call. Only the counters, and the methods that say so, are for other threads.
 */
public final class GameServer implements AutoCloseable {
    private static final double MAX_CATCH_UP_SECONDS = 0.25;

    /** Keeps a frame of exactly one tick from falling a rounding error short of it. */
    private static final double ROUNDING_TICKS = 1e-6;

    private final World world;
    private final Transport transport;
    private final ServerCounters counters = new ServerCounters();
    private final ServerLog log;
    private final TaskQueue tasks = new TaskQueue();
    private final PlayerTable playerTable;
    private final PlayerTraffic traffic;
    private final Entrance entrance;
    private final @Nullable Characters characters;
    private final Drain drain = new Drain();
    private final int maxPlayers;
    private final Recorders recorders;
    private final List<Thread> watchers = new ArrayList<>();
    private double tickFraction;
    private boolean updating;
    private @Nullable String shutdownReason;
    private volatile boolean closed;

    GameServer(Settings settings, Transport transport) {
        this.world = settings.world();
        this.transport = transport;
        this.log = new ServerLog(counters, transport);
        this.playerTable = new PlayerTable(settings, counters, log);
        this.traffic = new PlayerTraffic(playerTable, settings, log);
        StoreSettings storing = settings.storing();
        this.characters = storing == null ? null : new Characters(settings, storing, transport, counters, log);
        this.entrance = new Entrance(settings, transport, playerTable, characters, drain, log);
        this.recorders = new Recorders(world, work -> daemon(work, "precast-recorder"));
        this.maxPlayers = settings.maxPlayers();
    }

    /** Starts a dedicated server, which makes its own world. */
    public static ServerBuilder builder(Rules rules) {
        return new ServerBuilder(requireNonNull(rules, "rules"), null);
    }

    /**
     * Starts a server for a world that the game built, as a listen server does: the host plays through {@link
     * dev.precast.ability.Actor#controller()}. From then on, update the server and not the world. Give that world a secret seed.
     */
    public static ServerBuilder builder(World world) {
        return new ServerBuilder(world.rules(), world);
    }

    /**
     * Lets time pass: admits players, reads input, runs the ticks that are due, sends snapshots and ends the world's
     * frame. Call it at least once a tick. One call simulates at most 250 ms and skips the rest, and clients adjust
     * their clocks to that. It does nothing once the server has closed.
     *
     * @param seconds the time since the last call
     * @return the ticks run
     * @throws IllegalArgumentException if the time is negative or not finite
     * @throws IllegalStateException if called from inside an update
     */
    public int update(double seconds) {
        Checks.frame(seconds, updating);
        if (closed) {
            return 0;
        }
        long start = System.nanoTime();
        int ticks = takeDueTicks(seconds);
        updating = true;
        try {
            runFrame(seconds, ticks);
        } finally {
            updating = false;
        }
        counters.recordUpdate(ticks, System.nanoTime() - start);
        counters.faults = world.faultCount() + log.faults.errors();
        String drainReason = drain.reason();
        if (drainReason != null
                && (drain.outlasts(seconds) || (players().isEmpty() && !entrance.hasPromisedPlaces()))) {
            shutdown(drainReason);
        }
        finishShutdown();
        return ticks;
    }

    private void runFrame(double seconds, int ticks) {
        log.advance(seconds);
        tasks.runAll(log.faults);
        playerTable.followTuning();
        if (characters != null) {
            characters.beginFrame(seconds);
        }
        entrance.update(seconds);
        traffic.receive(seconds, world.tick() + ticks + tickFraction);
        for (int i = 0; i < ticks; i++) {
            // A handler or an earlier tick may have held this frame up for longer than the lease.
            if (characters != null && characters.lease.checkExpiry()) {
                playerTable.removeLeavers();
            }
            traffic.refreshStaleRelevance();
            world.simulate();
        }
        if (ticks > 0) {
            traffic.sendSnapshots();
        }
        playerTable.removeLeavers();
        world.present(tickFraction);
        if (characters != null) {
            characters.endFrame(seconds);
        }
    }

    private int takeDueTicks(double seconds) {
        int tickRate = world.rules().tickRate();
        if (seconds > MAX_CATCH_UP_SECONDS) {
            counters.skippedTicks.addAndGet(Math.round((seconds - MAX_CATCH_UP_SECONDS) * tickRate));
        }
        double due = tickFraction + Math.min(seconds, MAX_CATCH_UP_SECONDS) * tickRate;
        int ticks = (int) (due + ROUNDING_TICKS);
        tickFraction = Math.max(0, due - ticks);
        return ticks;
    }

    /**
     * From any thread: runs a task at the start of the next update, or at shutdown if that comes first. An exception
     * from the task is logged.
     *
     * @throws RejectedExecutionException if the server has closed, or 65,536 tasks are waiting
     */
    public void submit(Runnable task) {
        tasks.add(task);
    }

    /**
     * Switches to the numbers of other rules, in the same tick on every machine. That tick is 0.3 to 0.8 s ahead,
     * depending on the slowest player's round trip.
     *
     * @return that tick
     * @throws IllegalArgumentException if the rules differ in more than numbers. The message names the difference, and
     *     the old numbers stay.
     * @throws IllegalStateException unless the server was built with {@link ServerBuilder#liveTuning()}
     */
    public long retune(Rules tuned) {
        return playerTable.tuning.retune(tuned, players());
    }

    /**
     * Retunes now, and whenever one of these files is saved, until the server closes. If the files have a mistake, the
     * current numbers stay.
     *
     * @param reader builds the whole rules from the files. It runs on a thread of its own.
     * @param messages receives a message for each retune and each mistake, inside {@link #update}
     * @throws IllegalStateException unless the server was built with {@link ServerBuilder#liveTuning()}
     */
    public void watch(List<Path> files, Supplier<Rules> reader, Consumer<String> messages) {
        playerTable.tuning.requireOn();
        if (files.isEmpty() || closed) {
            throw new IllegalArgumentException("Give at least one file to watch, to a server that is open.");
        }
        Thread watcher = daemon(new DefinitionWatcher(this, List.copyOf(files), reader, messages), "precast-watcher");
        watchers.add(watcher);
        watcher.start();
    }

    /**
     * Records the match from the next tick on, without server-only values, until the recorder or the server is closed. A thread of
     * its own writes the file.
     *
     * @throws UncheckedIOException if the file cannot be made, has content, or is being recorded to
     */
    public MatchRecorder record(Path file) {
        return recorders.start(file);
    }

    static Thread daemon(Runnable work, String name) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);

        return thread;
    }

    /** The true world. It stays usable after the server has closed, so that actors can be saved. */
    public World world() {
        return world;
    }

    /** Everyone who has joined and not left, oldest first: a live, unmodifiable list. */
    public List<Player> players() {
        return playerTable.players();
    }

    /** Live, and safe to read from any thread. */
    public ServerCounters counters() {
        return counters;
    }

    /**
     * Where it listens, with the real port if port 0 was asked for.
     *
     * @throws IllegalStateException unless its transport is a {@link NettyTransport}
     */
    public InetSocketAddress address() {
        if (transport instanceof NettyTransport socket) {
            return socket.address();
        }
        throw new IllegalStateException("This server has no socket of its own. Ask the transport that it runs on.");
    }

    /** Its transport's {@link Transport#fingerprint()}, for clients to trust. */
    public String fingerprint() {
        return transport.fingerprint();
    }

    /**
     * From any thread: refuses new players from now on, and shuts down in the first update after the last player has
     * left or the limit has passed. A disconnected player whose place is still held has not left, and may reconnect. A
     * later call can only shorten the wait.
     *
     * @param reason for those who are refused, and for those who are still there at the end
     * @param limit up to a day
     */
    public void drain(String reason, Duration limit) {
        drain.begin(requireNonNull(reason, "reason"), Checks.seconds("A drain's limit", limit, 0, 86_400));
    }

    /** From any thread: false while it is full, and once it drains or has closed. */
    public boolean isTakingPlayers() {
        return !closed && drain.reason() == null && counters.players() < maxPlayers;
    }

    /**
     * Sends every client the reason, removes every player, and closes the transport, which may block briefly. It then
     * waits for the characters' last saves, and gives up if none succeeds for four of the store's lease periods. If
     * called inside an update, it takes effect as that update ends. Later calls do nothing.
     */
    public void shutdown(String reason) {
        if (shutdownReason == null) {
            shutdownReason = requireNonNull(reason, "reason");
        }
        finishShutdown();
    }

    /** As {@link #shutdown}, with the reason "the server shut down". */
    @Override
    public void close() {
        shutdown("the server shut down");
    }

    /** From any thread: whether it has shut down. */
    public boolean isClosed() {
        return closed;
    }

    private void finishShutdown() {
        String reason = shutdownReason;
        if (reason == null || updating || closed) {
            return;
        }
        closed = true;
        watchers.forEach(Thread::interrupt);
        try {
            tasks.close(log.faults);
            entrance.close(reason);
            playerTable.close(reason);
        } finally {
            try {
                transport.close();
            } finally {
                recorders.close(log.faults);
                if (characters != null) {
                    characters.close();
                }
            }
        }
    }
}
