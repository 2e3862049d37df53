package dev.precast.prediction;

import dev.precast.id.ActorId;

/** An exception from the game's own code, or a limit that it ran into. The world goes on. Immutable. */
public final class Fault {
    private final String where;
    private final ActorId actor;
    private final long tick;
    private final Throwable cause;

    /** Made by Precast; public so that a game can test its listeners. */
    public Fault(String where, ActorId actor, long tick, Throwable cause) {
        this.where = where;
        this.actor = actor;
        this.tick = tick;
        this.cause = cause;
    }

    /** Whose code it was, such as {@code ability 'dash'}. */
    public String where() {
        return where;
    }

    /** The actor that it was running for, or {@link ActorId#NONE}. */
    public ActorId actor() {
        return actor;
    }

    /** The tick being simulated or shown. */
    public long tick() {
        return tick;
    }

    /** What was thrown. */
    public Throwable cause() {
        return cause;
    }

    @Override
    public String toString() {
        return where + " failed for " + actor + " at tick " + tick + ": " + cause;
    }
}
