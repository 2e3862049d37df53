package dev.precast.internal.wire;

import dev.precast.internal.layout.Limits;

/** How a snapshot tells of one observed actor. It goes on the wire as a count, so the commonest comes first. */
public final class EntryKind {
    /** A delta against what the client had when it read the snapshot that it last acknowledged. */
    public static final int SINCE_ACK = 0;

    /** A delta against what came in an earlier snapshot, whose age follows. */
    public static final int SINCE_EARLIER = 1;

    public static final int FULL = 2;

    /** Only that it is gone from sight. */
    public static final int GONE = 3;

    /** In the place of an entry's count of one-shots: first comes whether it has despawned, and how many were lost. */
    public static final int UNUSUAL = Limits.OBSERVED_ONE_SHOTS + 1;

    private EntryKind() {}
}
