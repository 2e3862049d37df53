package dev.precast.net.internal.replication.server;

import dev.precast.ability.Actor;
import dev.precast.actor.Replication;
import dev.precast.actor.Scene;
import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.prediction.Interest;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Joins one client to the world: its commands to its actors, and the world to its snapshots. */
public final class ServerSession {
    final Simulation simulation;
    final Inbox inbox;
    final InterestSet interest;
    final SentSight sight;
    final SnapshotWriter snapshots;
    final OwnedSet owned;
    final CauseLog causes;
    final SessionControl control;
    long playerId;
    boolean closed;
    boolean hasUnsentHit;

    private final RemotePlayer player = new SessionPlayer(this);
    private boolean isPrepared;

    /** Opens a session whose first key is 1, or what {@link #close()} returned for this player's last session. */
    public ServerSession(World world, long firstKey) {
        this(world, firstKey, new PressCounter() {});
    }

    public ServerSession(World world, long firstKey, PressCounter counters) {
        simulation = Simulation.of(world);
        Publication publication = Publication.of(simulation);
        interest = new InterestSet(publication, player);
        SnapshotTicks sentTicks = new SnapshotTicks(simulation.layout);
        sight = new SentSight(simulation.layout, sentTicks, interest.all);
        ViewClaims views = new ViewClaims(simulation.layout, simulation.rewindTicks, sentTicks, sight);
        owned = new OwnedSet(simulation.layout);
        causes = new CauseLog(simulation, interest, player);
        inbox = new Inbox(publication, counters, causes, views, owned.assigned, firstKey);

        snapshots = new SnapshotWriter(publication, interest, owned, causes, sentTicks, firstKey);
        control = new SessionControl(simulation, player, inbox, interest, snapshots, causes, counters);
        playerId = ++simulation.sessionsOpened;
        simulation.players.add(player);
    }

    /** Gives the positive number that recordings know the player by, across reconnects. Otherwise sessions count up from 1. */
    public void setPlayerId(long id) {
        if (id < 1) {
            throw new IllegalArgumentException("A player's id must be positive, but was " + id + ".");
        }
        playerId = id;
    }

    /** Sets the secret that identifies the client across its connections, even if it comes back as a new player. */
    public void setClientName(String name) {
        interest.client = name;
    }

    /** Says how many shared actors the client predicts, and whether relevance leaves no actor out. */
    public void setSharing(int predictedActors, boolean isSentEverything) {
        causes.shared.limit = predictedActors;
        causes.isSentEverything = isSentEverything;
    }

    /**
     * Gives the client an actor to control, or none for a spectator. Presses meant for the previous actor are rejected.
     *
     * @throws IllegalArgumentException if another session controls the actor, it has despawned, or its replication is
     *     {@link Replication#MINIMAL}
     */
    public void control(@Nullable Actor next) {
        requireOpen();
        control.set(next);
    }

    /** The controlled actor; null if there is none, or once it has despawned. */
    public @Nullable Actor actor() {
        ServerActor actor = control.actor;
        return actor != null && actor.exists() ? actor : null;
    }

    /** See {@link dev.precast.internal.state.Prefetch}. */
    public long prefetchForInput() {
        return inbox.prefetch() + snapshots.prefetchForAck() + control.changes;
    }

    public long prefetchForRelevance() {
        return interest.prefetch();
    }

    public long prefetchForSnapshot() {
        ServerActor actor = control.actor;
        return snapshots.prefetchForWriting()
                + (actor == null ? 0 : actor.state().prefetch());
    }

    /**
     * Validates and queues what the client sent.
     *
     * @return the tick that the client had reached when it sent this
     * @throws dev.precast.net.internal.replication.wire.ProtocolException if the bytes are malformed or pass a limit
     */
    public long readInput(ByteBuffer bytes) {
        requireOpen();
        long sent = inbox.read(bytes, simulation.tick(), control.changes);
        control.answerWhatIsDecided();
        return sent;
    }

    /**
     * Says that the client has read the snapshot of this tick, so that later ones can be deltas against it. A tick that
     * is unknown, or older than one already acknowledged, is ignored.
     */
    public void acknowledge(long snapshotTick) {
        snapshots.acknowledge(snapshotTick);
    }

    /**
     * Replaces the set of other actors that the client sees, until the next call. An actor that is not named leaves the
     * client's sight. The client always sees the actors that it owns.
     */
    public void chooseRelevant(Consumer<Interest> choice) {
        requireOpen();
        interest.choose(choice);
    }

    /**
     * Chooses among the actors that despawned before {@link #chooseRelevant} could name them, so that their one-shots
     * still play. Call it before each snapshot, and before {@code chooseRelevant}; it calls {@code choice} only if
     * there are such actors. The scene lists just those, in their last state, but can also find living actors.
     */
    public void chooseAmongDeparted(BiConsumer<Scene, Interest> choice) {
        requireOpen();
        interest.chooseAmongDespawned(choice);
    }

    /** Adds actors to the last choice. Use it for the actors that have spawned since relevance was last asked. */
    public void addRelevant(Consumer<Interest> choice) {
        requireOpen();
        interest.add(choice);
    }

    /**
     * Call it after a choice that no snapshot follows in the same tick. If an actor enters and leaves before the next
     * snapshot, its one-shots are then sent with a state that the client was allowed to see.
     */
    public void keepStatesOfNewcomers() {
        interest.keepStatesOfNewcomers();
    }

    /** Whether the client has yet to be sent another actor's one-shot, or a hit of its own or on it. */
    public boolean hasUnsentOneShots() {
        return hasUnsentHit || interest.hasUnsentEvents();
    }

    /**
     * Lets this tick's {@link #writeSnapshot} run on another thread, beside those of other sessions that were prepared.
     * Until all have returned, nothing else may use the world or any of its sessions.
     */
    public void prepareSnapshot() {
        requireOpen();
        snapshots.useOwnDraft();
        prepare();
    }

    private void prepare() {
        snapshots.prepare(simulation.tick(), control.actor != null);

        if (!simulation.taps.isEmpty()) {
            interest.chosenIds.note();
        }
        isPrepared = true;
    }

    /**
     * Encodes the world's present tick for this client; at most once a tick. The owner's state, outcomes and one-shots
     * always go in, whatever their size. Other actors fill the rest of the budget by priority and age.
     *
     * @return the bytes, valid until the next call
     * @throws dev.precast.net.internal.replication.wire.ProtocolException if the client has left too much
     *     unacknowledged
     */
    public ByteBuffer writeSnapshot(int budgetBytes) {
        return writeSnapshot(budgetBytes, budgetBytes);
    }

    /** The same with a second, smaller budget, which limits the observed actors but not the predicted ones. */
    public ByteBuffer writeSnapshot(int budgetBytes, int preferredBytes) {
        requireOpen();
        if (!isPrepared) {
            prepare();
        }
        isPrepared = false;
        hasUnsentHit = false;

        ServerActor actor = control.actor;
        return snapshots.write(
                simulation.tick(), actor == null ? null : actor.state(), control.changes, budgetBytes, preferredBytes);
    }

    /** What {@link #writeSnapshot} last returned. */
    public ByteBuffer lastSnapshot() {
        return snapshots.bytes;
    }

    /**
     * For a tick without a snapshot: encodes the input of shared actors that has come since the client's last packet.
     *
     * @return null if none has; otherwise the bytes, valid until the next call
     */
    public @Nullable ByteBuffer writeRelay() {
        return simulation.layout.shares ? causes.shared.relay(simulation.tick()) : null;
    }

    /** Whether the client has acknowledged every change and notice, as of the last snapshot. */
    public boolean isUpToDate() {
        return snapshots.upToDate;
    }

    /**
     * Lets go of the actor, interrupting its held abilities. The actor stays in the world.
     *
     * @return the first key that is safe for this player's next session
     */
    public long close() {
        if (!closed) {
            control.letGoNow(0);
            closed = true;
            simulation.players.remove(player);
            causes.shared.close();
            interest.close();
        }
        // The client may have given out keys that never arrived.
        return inbox.nextKey + Limits.UNANSWERED_COMMANDS;
    }

    private void requireOpen() {
        if (closed) {
            throw new IllegalStateException("This session is closed. Open another.");
        }
    }
}
