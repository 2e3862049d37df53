package dev.precast.net.internal.replication.server;

import dev.precast.tag.Tag;

/** Is told what becomes of one session's presses. */
public interface PressCounter {
    default void answered(boolean isAccepted) {}

    /** For each reason of a rejection. */
    default void rejectedFor(Tag reason) {}

    default void arrivedLate() {}

    /** A commit's cooldown or refill was dated back. */
    default void toleranceUsed() {}
}
