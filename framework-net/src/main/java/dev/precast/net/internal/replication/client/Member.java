package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.StepOrder;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/** One actor that the client predicts: what it shows, what the server last said, and what was predicted since. */
final class Member extends StepOrder.Member {
    final ClientActor actor;
    final ActorState state;
    final OwnActor confirmed;

    /** Null unless it is being predicted. */
    @Nullable
    ClientGroup group;

    /** The tick of the confirmed state; -1 for a spawn that the server has not yet confirmed. */
    long confirmedTick = -1;

    /** Whether it exists at the tick being simulated. */
    boolean alive = true;

    /**
     * The tick in which the member was predicted to despawn, or -1. A spawn that a replay has not reached yet is not
     * alive, and keeps this value from the last timeline that had it.
     */
    long endTick = -1;

    long order;

    /** Breaks ties between actors at equal distances, as its id does on the server. */
    long rank;

    /** For the player's own actors, except spawns. */
    @Nullable
    ClientController controller;

    /** For other shared actors, except spawns. */
    @Nullable
    RivalInput rivalInput;

    int pendingOneShots;

    /** The values that were drawn before a correction, if {@link #wasDrawn} or {@link #wasObserved}. */
    final float[] drawn;

    boolean wasDrawn;

    /** Whether it was being drawn as an observed actor until this correction. */
    boolean wasObserved;

    /** The values that other groups' steps can see, if {@link #isSeen}. */
    final long[] seen;

    boolean isSeen;

    /** One state for each tick that it has lived through since the newest snapshot. */
    private final Pool<ActorState> history;

    private long firstTick;

    Member(ClientActor actor, ClientScene scene) {
        Layout layout = actor.shown.layout;
        this.actor = actor;
        confirmed = new OwnActor(layout, scene, false);
        confirmed.exists = true;
        state = actor.shown;
        drawn = new float[layout.interpolated.length];
        seen = new long[layout.shares ? layout.sight.size : 0];
        history = new Pool<>(() -> new ActorState(layout));
    }

    @Override
    public long order() {
        return order;
    }

    @Override
    public @Nullable ActorState livingState() {
        return alive ? state : null;
    }

    long idValue() {
        return state.id();
    }

    boolean isOwn() {
        return actor instanceof OwnActor;
    }

    boolean isPredicted() {
        return group != null;
    }

    ClientGroup group() {
        return requireNonNull(group);
    }

    boolean isConfirmed() {
        return confirmedTick >= 0;
    }

    /** Whether a rival has become an ally or an enemy since its prediction last started from a snapshot. */
    boolean hasNewAudience() {
        return !isOwn() && isConfirmed() && state.heldBy != confirmed.shown.heldBy;
    }

    void confirm(ActorState server, long tick) {
        confirmed.shown.copyFrom(server);
        confirmed.shown.heldBy = server.heldBy;
        confirmedTick = tick;
    }

    /** Restores the newest snapshot's state. An unconfirmed spawn does not exist in that state. */
    void restore() {
        history.truncate(0);
        alive = isConfirmed();
        state.closed = false;
        if (alive) {
            endTick = -1;
            state.copyFrom(confirmed.shown);
            state.heldBy = confirmed.shown.heldBy;
        }
    }

    void setInputs(long tick) {
        if (controller != null) {
            state.setInputs(controller.frameAt(tick), 0);
        } else if (rivalInput != null) {
            state.setInputs(rivalInput.frameAt(tick), 0);
        }
    }

    void record(long tick) {
        if (firstTick + history.size() != tick) {
            history.truncate(0);
            firstTick = tick;
        }
        history.add().copyFrom(state);
    }

    /** The state predicted for a tick, or null if the member did not exist then. Earlier ticks are forgotten. */
    @Nullable
    ActorState predictedAt(long tick) {
        int old = (int) Math.max(0, Math.min(history.size(), tick - firstTick));
        history.removeFirst(old);
        firstTick += old;
        return history.size() > 0 && firstTick == tick ? history.get(0) : null;
    }
}
