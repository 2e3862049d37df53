package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.Archetype;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.recording.KillCams;
import dev.precast.net.internal.support.Checks;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.transport.Transport;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Collects a server's settings; {@link GameServer#builder} makes one. Callbacks run inside {@link GameServer#update},
 * between ticks. Whatever one throws is logged, and the match goes on.
 */
public final class ServerBuilder {
    private static final double USUAL_SAVE_SECONDS = 30;

    private final Rules rules;
    private final @Nullable World givenWorld;
    private final List<Object> data = new ArrayList<>();
    private OptionalLong seed = OptionalLong.empty();
    private String gameVersion = "";
    private @Nullable Function<String, ? extends CompletionStage<Admission>> authenticator;
    private @Nullable CharacterStore store;
    private @Nullable Duration saveInterval;
    private @Nullable BiConsumer<String, Throwable> onStoreFailure;
    private int maxPlayers = 64;
    private Consumer<Player> onJoin = player -> {};
    private Consumer<Player> onReconnect = player -> {};
    private @Nullable BiConsumer<Player, String> onLeave;
    private BiConsumer<Player, byte[]> onMessage = (player, message) -> {};
    private Relevance relevance = Relevance.within(Float.POSITIVE_INFINITY);
    private int snapshotRate = 30;
    private @Nullable Executor executor;
    private boolean liveTuning;
    private @Nullable Duration keptForKillCams;
    private int bytesPerSecond = 32_000;
    private @Nullable Integer predictedActors;
    private double timeoutSeconds = NetLimits.DEFAULT_TIMEOUT_SECONDS;
    private double graceSeconds;
    private @Nullable Duration rewindLimit;

    ServerBuilder(Rules rules, @Nullable World givenWorld) {
        this.rules = rules;
        this.givenWorld = givenWorld;
    }

    /** Fixes the world's seed, for a test; by default nobody can guess it. A world that was given keeps its own. */
    public ServerBuilder seed(long value) {
        seed = OptionalLong.of(value);
        return this;
    }

    /**
     * Immutable data for the world, such as the map. Clients need the same.
     *
     * @throws IllegalStateException if the world was given, and so is built already
     */
    public ServerBuilder data(Object value) {
        if (givenWorld != null) {
            throw new IllegalStateException("This server's world is built already. Give the data to World.builder.");
        }
        data.add(requireNonNull(value, "value"));
        return this;
    }

    /**
     * As {@link World.Builder#rewindLimit}.
     *
     * @throws IllegalStateException if the world was given, and so is built already
     */
    public ServerBuilder rewindLimit(Duration limit) {
        if (givenWorld != null) {
            throw new IllegalStateException("This server's world is built already. Give the limit to World.builder.");
        }
        Checks.seconds("rewindLimit", limit, 0, 2);
        rewindLimit = limit;
        return this;
    }

    /** Refuses clients of any other version. The rules' fingerprint cannot see code, so change this when code does. */
    public ServerBuilder gameVersion(String version) {
        gameVersion = Checks.text("The game version", version, NetLimits.NAME_BYTES);
        return this;
    }

    /**
     * Checks each client's token before it joins. By default anyone may join, as a guest. A client that reconnects within the
     * reconnect grace is not checked again.
     *
     * @param check gets the token that the client gave to its builder: untrusted text, and empty if it gave none. It is called on
     *     the server's thread and must not block; the answer may come from any thread. If it throws, fails or outlasts the server's
     *     time-out, the client is refused.
     */
    public ServerBuilder authenticator(Function<String, ? extends CompletionStage<Admission>> check) {
        authenticator = requireNonNull(check, "check");
        return this;
    }

    /**
     * Keeps the character of each player with an identity in this store. It is loaded, and given to the player, before {@link #onJoin}. It
     * is saved at an interval, on {@link Player#save()} and after {@link #onLeave}. No tick waits for the store.
     */
    public ServerBuilder characters(CharacterStore keeper) {
        store = requireNonNull(keeper, "keeper");
        return this;
    }

    /** How often each character is saved while it plays: from a second to a day, and 30 s by default. */
    public ServerBuilder saveInterval(Duration interval) {
        Checks.seconds("saveInterval", interval, 1, 86_400);
        saveInterval = interval;
        return this;
    }

    /**
     * Called whenever a character could not be loaded or saved, or its save takes over 3 s, with its identity and the
     * cause. The identity is empty for a failure of the server's lease. The server has logged it, and tries saves again
     * by itself.
     */
    public ServerBuilder onStoreFailure(BiConsumer<String, Throwable> callback) {
        onStoreFailure = requireNonNull(callback, "callback");
        return this;
    }

    /** From 1 to 10,000, and 64 by default. Spectators and places held for a reconnect count. */
    public ServerBuilder maxPlayers(int count) {
        maxPlayers = Checks.within("maxPlayers", count, 1, 10_000);
        return this;
    }

    /**
     * Called once for each player. The usual place to spawn an actor and {@link Player#control} it. If it throws, the player is
     * removed, and an actor that it spawned and gave to the player is despawned before {@link #onLeave}.
     */
    public ServerBuilder onJoin(Consumer<Player> callback) {
        onJoin = requireNonNull(callback, "callback");
        return this;
    }

    /**
     * Called when a player is back on a new connection, by a reconnect or by a new login of their identity. The client may be a
     * restarted game, so send it again whatever {@link #onJoin} sent.
     */
    public ServerBuilder onReconnect(Consumer<Player> callback) {
        onReconnect = requireNonNull(callback, "callback");
        return this;
    }

    /**
     * Called once for each player who joined, with the reason, when they are gone for good. Save their actor here, and
     * despawn it unless it should stay. With no such callback, or if it throws, the actor is despawned, except at a
     * shutdown. A player's {@linkplain #characters character} needs neither step: it is saved and despawned once this
     * has returned.
     */
    public ServerBuilder onLeave(BiConsumer<Player, String> callback) {
        onLeave = requireNonNull(callback, "callback");
        return this;
    }

    /** Takes the game's own messages, in order. The bytes are untrusted, and may be kept. A failure costs only that message. */
    public ServerBuilder onMessage(BiConsumer<Player, byte[]> callback) {
        onMessage = requireNonNull(callback, "callback");
        return this;
    }

    /** Chooses what each player sees; by default, everything. */
    public ServerBuilder relevance(Relevance choice) {
        if (choice instanceof NearbyRelevance nearby
                && nearby.needsPosition()
                && rules.position().isEmpty()) {
            throw new IllegalArgumentException("Relevance by distance needs a position. Call Rules.Builder.position.");
        }
        relevance = requireNonNull(choice, "choice");
        return this;
    }

    /**
     * Regular snapshots a second, from 5 to 240, and 30 by default. The gap between two is rounded to whole ticks. At any rate, a
     * one-shot or a hit's verdict may go in an extra snapshot, for up to 150 bytes a second.
     */
    public ServerBuilder snapshotRate(int hertz) {
        snapshotRate = Checks.within("snapshotRate", hertz, 5, 240);
        return this;
    }

    /**
     * Has this executor's threads help to encode snapshots, while {@link GameServer#update} waits for them. No game
     * code runs there, and the bytes are the same. It is worthwhile from about a hundred players. The server never
     * shuts it down.
     */
    public ServerBuilder executor(Executor threads) {
        executor = requireNonNull(threads, "threads");
        return this;
    }

    /** Keeps this much of the match in memory, from 1 to 60 seconds, for {@link Player#sendKillCam}. */
    public ServerBuilder killCams(Duration kept) {
        Checks.seconds("killCams", kept, 1, 60);
        keptForKillCams = kept;
        return this;
    }

    /** Allows {@link GameServer#retune}, and lets in a client whose rules differ only in numbers. */
    public ServerBuilder liveTuning() {
        liveTuning = true;
        return this;
    }

    /**
     * Each player's budget for snapshots, from 1,000 to 2,000,000, and 32,000 by default. The player's own state is
     * sent even past it; other actors share the rest by priority and age.
     */
    public ServerBuilder bytesPerSecond(int budget) {
        bytesPerSecond = Checks.within("bytesPerSecond", budget, 1_000, 2_000_000);
        return this;
    }

    /**
     * How many shared actors each client predicts besides its own: from 0 to 256, and 32 by default. They are the nearest to the
     * player's actor, or without a position, those with the highest priority. It observes the rest, and also any for which
     * {@link #bytesPerSecond} has no room.
     */
    public ServerBuilder maxPredictedActors(int count) {
        predictedActors = Checks.within("maxPredictedActors", count, 0, Limits.PREDICTED_SHARED);
        return this;
    }

    /** How long a client may take to join, or go without acknowledging: from 1 to 120 seconds, and 10 by default. */
    public ServerBuilder timeout(Duration limit) {
        timeoutSeconds = Checks.timeout(limit);
        return this;
    }

    /**
     * How long a player whose connection is lost keeps their place and actor: up to an hour, and zero by default. A
     * player who quits, is kicked or breaks the protocol leaves at once.
     */
    public ServerBuilder reconnectGrace(Duration grace) {
        graceSeconds = Checks.seconds("reconnectGrace", grace, 0, 3600);
        return this;
    }

    /** Listens on every interface. Otherwise as {@link #bind(InetSocketAddress)}. */
    public GameServer bind(int port) {
        return bind(new InetSocketAddress(port));
    }

    /**
     * Listens at this address on both TCP and UDP, with a new certificate. Port 0 picks a free port.
     *
     * @throws UncheckedIOException naming the address, if it is busy or otherwise unusable
     */
    public GameServer bind(InetSocketAddress address) {
        Settings settings = settings();
        return new GameServer(settings, NettyTransport.tcpAndUdp().bind(address));
    }

    /** Serves on any transport, such as QUIC or one with the operator's certificate. Closing the server closes it. */
    public GameServer start(Transport transport) {
        return new GameServer(settings(), requireNonNull(transport, "transport"));
    }

    private Settings settings() {
        if (predictedActors != null && rules.all(Archetype.class).stream().noneMatch(Archetype::isPredictedByAll)) {
            throw new IllegalStateException(
                    "maxPredictedActors does nothing in these rules. Call predictedByAll() on an archetype, or leave it out.");
        }
        StoreSettings storing = storeSettings();
        World world = givenWorld != null ? givenWorld : newWorld();
        return new Settings(
                world,
                gameVersion,
                authenticator != null
                        ? authenticator
                        : token -> CompletableFuture.completedFuture(Admission.accept("")),
                maxPlayers,
                onJoin,
                onReconnect,
                onLeave,
                onMessage,
                relevance,
                predictedActors == null ? Limits.USUAL_PREDICTED_SHARED : predictedActors,
                Math.max(1, Math.round((float) rules.tickRate() / snapshotRate)),
                executor,
                liveTuning,
                keptForKillCams == null ? null : new KillCams(Simulation.of(world), keptForKillCams),
                bytesPerSecond,
                timeoutSeconds,
                graceSeconds,
                storing);
    }

    private @Nullable StoreSettings storeSettings() {
        if (store == null) {
            if (saveInterval != null || onStoreFailure != null) {
                throw new IllegalStateException(
                        "saveInterval and onStoreFailure do nothing without a store. Call characters(store) too.");
            }
            return null;
        }
        if (authenticator == null) {
            throw new IllegalStateException(
                    "Only a player with an identity has a character. Call authenticator(...) too.");
        }
        Checks.seconds("A store's lease", store.lease(), 1, 600);
        return new StoreSettings(
                store,
                saveInterval == null ? USUAL_SAVE_SECONDS : saveInterval.toNanos() / 1e9,
                onStoreFailure == null ? (identity, cause) -> {} : onStoreFailure);
    }

    private World newWorld() {
        World.Builder builder = World.builder(rules).seed(seed.orElseGet(() -> new SecureRandom().nextLong()));
        data.forEach(builder::data);
        if (rewindLimit != null) {
            builder.rewindLimit(rewindLimit);
        }
        return builder.build();
    }
}
