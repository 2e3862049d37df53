package dev.precast.internal.authority;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;

/** A client's session, as the world sees it. It predicts the group of the actor that it controls. */
public interface RemotePlayer {
    /** An existing actor has joined the player's group. */
    void gain(ServerActor actor);

    /** A member of the player's group has spawned an actor. */
    void gainSpawn(OneShot shot, ServerActor spawn);

    /** A member other than the controlled actor has despawned, or left the group. */
    void lose(ServerActor actor);

    /** Sends the player a one-shot of one of their actors, or the verdict on a hit. */
    void tell(OneShot shot);

    /** One of the player's actors has been hit. */
    void noteHit();

    /** The other actors as the player saw them, in a command's view or in {@link View#OF_TICK}. */
    Others others(long view);

    /** The view that {@link #others} really uses for this argument: the client's claim, clamped to the rewind limit. */
    long allowedView(long view);

    /** Whether the client had the actor as an observer at this tick, or has been sent it since. */
    boolean wasSentSince(long id, long tick);

    /** Copies the state of an observed actor that the client held at a snapshot. Returns false if none is kept. */
    boolean readSent(long id, long snapshot, ActorState into);

    /** Whether the client is being sent this actor as an observer. */
    boolean observes(long id);

    /** Whether the game's relevance gives this player every actor. */
    boolean isSentEverything();

    /** Whether the rules have shared actors, and the server lets the client predict any. */
    boolean predictsShared();

    Predictor predictor();

    /** How far the client's predicted clock is ahead of the one on which it shows others, in ticks. */
    double clockGap();

    SnapshotTicks snapshots();

    /** The player's id in recordings. */
    long id();

    /** The id of the controlled actor; zero for a spectator. */
    long controlledId();

    /** The view that the player's screen showed when they gave this tick's input. */
    long view();

    /**
     * For recorders: the ids that relevance chose for the player, in order. Returns the same array until they change.
     */
    long[] sight();

    /** Updates {@link #sight} with any choice that the game made between two ticks. */
    void refreshSight();

    /** Called before any actor of the world joins this team. */
    void beforeTeamChange(ServerActor actor, int team);
}
