package dev.precast.internal.recording;

import dev.precast.internal.authority.RemotePlayer;
import dev.precast.internal.layout.Audience;
import java.util.List;

/**
 * How a recording holds an actor or a player: as blocks of up to 16 numbers, each named by a table and an index. A frame has the
 * numbers that changed. This is a stored format, so nothing here follows the engine's layout, and no number may change its meaning.
 */
final class Blocks {
    static final int WIDTH = 16;

    static final int IDENTITY = 0;
    static final int VARIABLES = 1;
    static final int ATTRIBUTES = 2;
    static final int FLAGS = 3;

    /** The flags that differ for an enemy. */
    static final int ENEMY_FLAGS = 4;

    static final int ABILITY = 5;
    static final int ABILITY_VARIABLES = 6;
    static final int EFFECT = 7;
    static final int EFFECT_VARIABLES = 8;
    static final int PLAYER = 9;

    /** An ability or an effect has at most 64 variables. */
    static final int VARIABLE_BLOCKS_PER_ROW = 4;

    static final int LAST_KEY = (1 << 20) - 1;

    /** In an identity, an ability or an effect: one more than its index in the schema. Zero means that there is none. */
    static final int KIND = 0;

    /* An identity. */
    static final int TEAM = 1;
    static final int SPAWNER = 2;
    static final int OWNER = 3;
    static final int TELEPORTS = 4;
    static final int AUDIENCE = 5;

    /**
     * In an actor's last frame: 1 if it was concealed until it despawned. The tags cannot show that, since a despawn
     * removes them.
     */
    static final int LEFT_CONCEALED = 6;

    /* An ability and an effect. */
    static final int START = 1;
    static final int END = 2;
    static final int LEVEL = 3;

    /* An ability, whose level is zero unless it is running. */
    static final int TARGET = 4;
    static final int PHASE = 5;
    static final int GRANTED_LEVEL = 6;
    static final int CHARGES_USED = 7;
    static final int REFILL_START = 8;
    static final int REFILL_END = 9;

    /* An effect. */
    static final int SOURCE = 4;
    static final int STACKS = 5;
    static final int ORDER = 6;
    static final int FIRST_TAG = 7;
    static final int TAGS = 5;
    static final int INHIBITED = 12;
    static final int HANDLE = 13;

    /* A player, whose kind is one of these two while they are there. */
    static final int OBSERVES_SHARED = 1;
    static final int PREDICTS_SHARED = 2;

    /* A player's other columns. */
    static final int VIEW_FROM = 1;
    static final int VIEW_SPAN = 2;
    static final int VIEW_STEPS = 3;
    static final int CONTROLLED = 4;
    static final int SIGHT = 5;
    static final int VIEW_FINE_STEPS = 6;

    /** This column and the rest are described by {@link FormerTeams}. */
    static final int FIRST_FORMER_TEAM = 7;

    /** A view has this many steps in a tick, and a step has this many fine ones. */
    static final int STEPS = 16;

    /* How a player's sight was taken. */

    /**
     * The player's sight is recorded only at snapshots, so an actor that spawned between two is in sight from the
     * second. Early files do this.
     */
    static final int SIGHT_AT_SNAPSHOTS = 0;

    /** The sight is as of the end of the tick. The tick began with the previous frame's sight. */
    static final int SIGHT_OF_TICK = 1;

    /** The sight is as of the end of the tick. The tick began with another sight than the previous frame's. */
    static final int SIGHT_CHOSEN_ANEW = 2;

    static final List<Audience> AUDIENCES = List.of(
            Audience.OWNER,
            Audience.SERVER,
            Audience.ALLY,
            Audience.OBSERVER,
            Audience.ALLIED_PREDICTOR,
            Audience.PREDICTOR);

    /** Read-only. */
    static final long[] ZEROS = new long[WIDTH];

    /* The codes of a number. Any other is its distance from a guess. */
    private static final int ZERO = 0;
    private static final int NEVER = 1;
    private static final int WHOLE = 2;
    private static final int NEAR = 3;

    private static final int MOVING = key(VARIABLES, 0);

    private Blocks() {}

    static int key(int table, int index) {
        return index << 4 | table;
    }

    static int table(int key) {
        return key & 15;
    }

    static int index(int key) {
        return key >>> 4;
    }

    /** @param trend the last change of each of the entity's first variables, which are those that move */
    static void write(ByteSink out, int key, long[] before, long[] after, int width, long tick, long[] trend) {
        int changed = 0;
        for (int column = 0; column < width; column++) {
            changed |= before[column] != after[column] ? 1 << column : 0;
        }
        if (changed != 0) {
            out.unsigned(key + 1L).unsigned(changed);
        }
        for (; changed != 0; changed &= changed - 1) {
            int column = Integer.numberOfTrailingZeros(changed);
            long value = after[column];
            long distance = ByteSink.zigzag(value - guess(key, column, before, tick, trend));
            if (value == 0 || value == Long.MAX_VALUE) {
                out.unsigned(value == 0 ? ZERO : NEVER);
            } else if (distance < 0) {
                out.unsigned(WHOLE).unsigned(value);
            } else {
                out.unsigned(NEAR + distance);
            }
            follow(key, column, before[column], value, trend);
        }
    }

    static void read(ByteSource in, int key, long[] block, long tick, long[] trend) {
        for (int changed = in.upTo((1 << WIDTH) - 1, "a mask"); changed != 0; changed &= changed - 1) {
            int column = Integer.numberOfTrailingZeros(changed);
            long code = in.unsigned();
            long value;
            if (code == ZERO || code == NEVER) {
                value = code == ZERO ? 0 : Long.MAX_VALUE;
            } else {
                value = code == WHOLE
                        ? in.unsigned()
                        : guess(key, column, block, tick, trend) + ByteSource.unzigzag(code - NEAR);
            }
            follow(key, column, block[column], value, trend);
            block[column] = value;
        }
    }

    static int kindOf(RemotePlayer player) {
        return player.predictsShared() ? PREDICTS_SHARED : OBSERVES_SHARED;
    }

    static boolean hasTrend(int key) {
        return key == MOVING;
    }

    private static long guess(int key, int column, long[] before, long tick, long[] trend) {
        boolean isTick = switch (table(key)) {
            case ABILITY -> column == START || column == END || column == REFILL_START || column == REFILL_END;
            case EFFECT -> column == START || column == END;
            case PLAYER -> column == VIEW_FROM;
            default -> false;
        };
        return isTick ? tick : before[column] + (hasTrend(key) ? trend[column] : 0);
    }

    private static void follow(int key, int column, long before, long value, long[] trend) {
        if (hasTrend(key)) {
            trend[column] = before == 0 || value == 0 ? 0 : value - before;
        }
    }
}
