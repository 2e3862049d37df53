package dev.precast.internal.engine.context;

import dev.precast.internal.layout.Audience;

/** Why a step is being run. The role is the only difference between the machines that run the same step. */
public enum Role {
    /** The true world. */
    AUTHORITY,

    /** A client runs a tick for the first time. */
    FIRST_PREDICTION,

    /** A client runs a tick again, after a correction. */
    REPLAY,

    /** A controller on the server tries a press on a copy of its actor. */
    AUTHORITY_REHEARSAL,

    /** A controller on a client tries a press on a copy of its actor. */
    CLIENT_REHEARSAL,

    /**
     * For {@code ReplayCheck}: the server runs a tick again as a client would, but with its own answers to the
     * commands.
     */
    AUDIT;

    /** Whether the state holds server-only values. */
    public boolean hasTrueState() {
        return this == AUTHORITY || this == AUTHORITY_REHEARSAL;
    }

    public Audience audience() {
        return hasTrueState() ? Audience.SERVER : Audience.OWNER;
    }

    public boolean isFirstRun() {
        return this == AUTHORITY || this == FIRST_PREDICTION;
    }

    /** Whether {@code canActivate} is asked. A prediction assumes that it passes, as it did at the press, unless the actor is shared. */
    public boolean asksGame() {
        return hasTrueState() || this == CLIENT_REHEARSAL;
    }

    /** Whether a press that is not predicted is left for the server to answer. */
    public boolean awaitsServer() {
        return !hasTrueState() && this != AUDIT;
    }
}
