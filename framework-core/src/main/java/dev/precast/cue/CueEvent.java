package dev.precast.cue;

import dev.precast.id.ActorId;
import dev.precast.variable.Payload;

/** One play of a one-shot cue. Valid only during the listener's call. Not for games to implement. */
public interface CueEvent {
    /** Which cue. */
    Cue cue();

    /** The actor that it plays on. */
    ActorId actor();

    /** Ties a play to its verdict: the same in both, and unique among this actor's one-shots on this machine. */
    long id();

    /** The tick at which it happened, as first known here. */
    long tick();

    /**
     * How many ticks ago it happened, on the clock that its actor is shown at. An animation can skip ahead by so much. It is
     * zero for what was predicted in its own tick.
     */
    long ticksLate();

    /** Whether it played before the server confirmed it. One verdict then follows. */
    boolean isPredicted();

    /** For an effect's execution, the net change that it made to public attributes; otherwise zero. */
    float magnitude();

    /** What the hook passed along. For an effect's cue, it holds the effect's public variables, and the target is the effect's source. */
    Payload payload();
}
