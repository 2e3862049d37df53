package dev.precast.internal.recording;

import org.jspecify.annotations.Nullable;

/** One recorded tick. */
interface Frame {
    @Nullable
    RecordedEntity actor(long id);

    /** Null while the player is not connected. */
    @Nullable
    RecordedEntity player(long id);
}
