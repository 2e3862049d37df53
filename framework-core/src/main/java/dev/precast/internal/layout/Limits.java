package dev.precast.internal.layout;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import java.time.Duration;

/** The fixed bounds of prediction and of what a client may send. */
public final class Limits {
    /** How old a press may be, how long it may wait, and how long a missing input frame repeats the last. */
    public static final Duration LATENESS = ofMillis(250);

    public static final Duration HISTORY = ofSeconds(2);
    public static final Duration DEFAULT_TOLERANCE = ofMillis(100);

    /** The longest chain of effects that apply effects, and abilities that start abilities. */
    public static final int CHAIN_DEPTH = 16;

    /**
     * A branching chain can grow huge while it stays shallow, so the links past this depth are also counted in total.
     */
    public static final int SHALLOW_DEPTH = 4;

    public static final int DEEP_LINKS_PER_TICK = 20_000;

    public static final int COMMANDS_PER_TICK = 8;

    /** A controller refuses presses at this many unanswered commands. */
    public static final int UNANSWERED_PRESSES = 64;

    /** The server's limit leaves room for releases, which a controller never refuses. */
    public static final int UNANSWERED_COMMANDS = 256;

    /** The most spawns that step with one owner. Further spawns have no owner. */
    public static final int OWNED_SPAWNS = 4096;

    /** Outcomes and one-shots that an owner has not acknowledged. All its spawns may appear, hit and play cues at once. */
    public static final int BACKLOG = 4 * OWNED_SPAWNS;

    /**
     * The most predicted one-shots that await a verdict. Further ones are not predicted, and play when the server sends
     * them.
     */
    public static final int PENDING_ONE_SHOTS = 2048;

    /** One-shots kept for an actor's observers. */
    public static final int OBSERVED_ONE_SHOTS = 64;

    /** Longer than the history, since bursts of loss in both directions can outlast that. */
    public static final Duration OBSERVED_ONE_SHOT_AGE = ofSeconds(5);

    /** How long a one-shot waits for room in a full budget before its actor is sent ahead of others. */
    public static final Duration ONE_SHOT_PATIENCE = ofMillis(500);

    /** How long a client remembers the one-shots that it predicted for an actor that it no longer predicts. */
    public static final Duration PLAYED_AHEAD = ofSeconds(4);

    /** How far apart the two snapshots of a view may lie. */
    public static final Duration VIEW_SPAN = ofMillis(500);

    /** Living actors that one actor has spawned, or that those have, and so on. */
    public static final int DESCENDANTS_OF_ONE = 1 << 15;

    /** Living actors in a world that other actors spawned. */
    public static final int DESCENDANTS = 1 << 17;

    public static final int ACTORS = 1 << 20;

    /**
     * The most notices of any kind that an owner has not acknowledged. It leaves room for all its actors to spawn and
     * despawn.
     */
    public static final int NOTICES = BACKLOG + 4 * OWNED_SPAWNS;

    /** How often an owner is sent an undisturbed spawn anyway, in case the game's step is not deterministic. */
    public static final Duration SPAWN_REFRESH = ofMillis(250);

    /** The shared actors that one client predicts by default, and the most that a server can have it predict. */
    public static final int USUAL_PREDICTED_SHARED = 32;

    public static final int PREDICTED_SHARED = 256;

    /** How far past the server's tick a shared actor's input is relayed, and the longest input delay. */
    public static final Duration EARLY_INPUT = ofMillis(250);

    /** The commands of one shared actor that one packet relays. A client learns of more only from the actor's state. */
    public static final int RELAYED_COMMANDS = 16;

    /**
     * The most bytes of one shared actor's input in a packet. Past it, early input is dropped, and then all but the
     * present frame.
     */
    public static final int RELAYED_INPUT_BYTES = 256;

    public static final int INPUT_FRAMES_PER_PACKET = 32;
    public static final int REASONS_PER_REFUSAL = 32;

    private Limits() {}
}
