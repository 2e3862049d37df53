package dev.precast.actor;

/**
 * A live view of a cooldown, cast, refill or duration, on the clock that its actor is shown on: ahead of the server for
 * the player's own actor, behind it for others. Reading allocates nothing. Not for games to implement.
 */
public interface Progress {
    /** The end tick of something that has no set end. */
    long NEVER = Long.MAX_VALUE;

    /** Whether it has started and not yet ended. */
    boolean isRunning();

    /** The tick at which it started; zero if it is not running. */
    long startTick();

    /** The tick at which it ends, or {@link #NEVER}; zero if it is not running. */
    long endTick();

    /** From 0 at the start to 1 at the end, smooth between ticks. It is 1 if not running, and 0 with no set end. */
    float fraction();

    /** Smooth between ticks. It is 0 if not running, and infinite with no set end. */
    float remainingSeconds();
}
