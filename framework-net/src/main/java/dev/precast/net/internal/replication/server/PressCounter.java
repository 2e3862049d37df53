package dev.precast.net.internal.replication.server;

import dev.precast.tag.Tag;

/** Counts the outcomes of one session's presses. */
public interface PressCounter {
    default void answered(boolean isAccepted) {}

    /** Called once for each reason of a rejection. */
    default void rejectedFor(Tag reason) {}

    default void arrivedLate() {}

    /** Called when a commit's cooldown or refill is backdated. */
    default void toleranceUsed() {}
}
