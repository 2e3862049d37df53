package dev.precast.ability;

import dev.precast.id.PredictionKey;

/** The immediate result of a press. Not for games to implement. */
public interface Press {
    /** Whether it has a key and runs in the next tick. The server may still reject it, and so may a correction before that tick. */
    boolean isSent();

    /**
     * Whether it came early and waits in the input buffer, to be sent if it becomes legal in time. A prediction listener
     * hears whether it was.
     */
    boolean isBuffered();

    /** The key that its outcome will carry; {@link PredictionKey#NONE} unless sent. */
    PredictionKey key();

    /** What stood in its way; empty if it was sent. */
    Refusal refusal();
}
