package dev.precast.internal.recording;

import dev.precast.internal.state.IdMap;

/**
 * The teams that players have left during the frame that is under way. A player hears each one-shot as a member of the
 * team that they were on as it happened.
 *
 * <p>A player's block has a column for each team left, oldest first. The column also holds a place in the order of the
 * frame's one-shots: those before that place happened before the player left.
 */
final class FormerTeams {
    static final int COLUMNS = Blocks.WIDTH - Blocks.FIRST_FORMER_TEAM;

    private static final int TEAM_BITS = 16;

    private final IdMap<long[]> byPlayer = new IdMap<>();

    /** @param order the {@link RecordedEvent#order} of the frame's next one-shot */
    void add(long player, int team, int order) {
        long[] columns = byPlayer.get(player);
        if (columns == null) {
            columns = new long[COLUMNS];
            byPlayer.put(player, columns);
        }
        int column = 0;
        while (column < COLUMNS - 1 && columns[column] != 0 && orderOf(columns[column]) < order) {
            column++;
        }
        if (columns[column] == 0 || orderOf(columns[column]) < order) {
            // If several teams must share the last column, it records no team, which reveals no secret.
            columns[column] = (order + 1L) << TEAM_BITS | (columns[column] == 0 ? team : 0);
        }
    }

    /** The first {@link #COLUMNS} numbers are the player's. Not to be written to. */
    long[] columnsOf(long player) {
        long[] columns = byPlayer.get(player);
        return columns == null ? Blocks.ZEROS : columns;
    }

    void clear() {
        byPlayer.removeIf(columns -> true);
    }

    /** False also in early files, which lack the columns. */
    static boolean hasAny(RecordedEntity player) {
        return player.player(Blocks.FIRST_FORMER_TEAM) != 0;
    }

    static int teamDuring(RecordedEvent event, RecordedEntity player, int teamAtEndOfFrame) {
        for (int column = Blocks.FIRST_FORMER_TEAM; column < Blocks.WIDTH && player.player(column) != 0; column++) {
            if (event.order < orderOf(player.player(column))) {
                return (int) (player.player(column) & ((1 << TEAM_BITS) - 1));
            }
        }
        return teamAtEndOfFrame;
    }

    private static long orderOf(long column) {
        return (column >>> TEAM_BITS) - 1;
    }
}
