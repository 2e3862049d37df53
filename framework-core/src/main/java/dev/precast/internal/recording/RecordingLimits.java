package dev.precast.internal.recording;

/** What a recording may hold. A reader refuses more, so a recorder stops before it would write more. */
public final class RecordingLimits {
    public static final int MARKER_CHARS = 1000;
    static final int TEXT_BYTES = 4 * MARKER_CHARS;
    static final int MARKERS = 65_536;
    static final int ALL_MARKERS_CHARS = 2 << 20;
    static final int PLAYERS = 65_536;
    static final int PART_BYTES = 12 << 20;
    static final int PARTS = 1 << 20;

    /** How many times its stored size a part may have once inflated, so that reading takes time in proportion to the file. */
    static final int EXPANSION = 64;

    /**
     * The most that a reader holds at once. One unit is a block of an actor or a player, or four actors in one player's
     * sight.
     */
    static final int BLOCKS = 1 << 18;

    static final int EVENT_NUMBERS = 8192;
    static final long LAST_TICK = 1L << 46;

    private RecordingLimits() {}
}
