package dev.precast.internal.recording;

import java.util.HashSet;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** An actor or a player, as of the frame that was last read. */
final class RecordedEntity {
    final long id;
    final SortedMap<Integer, long[]> blocks = new TreeMap<>();
    long[] trend = Blocks.ZEROS;
    long changedTick;

    /** Whether this frame is its last. */
    boolean isDeparting;

    /** For a player: the actors that relevance chose for them, whether concealed or not. */
    Set<Long> sight = Set.of();

    RecordedEntity(long id) {
        this.id = id;
    }

    /** Read-only. */
    long[] block(int table, int index) {
        return blocks.getOrDefault(Blocks.key(table, index), Blocks.ZEROS);
    }

    /** One of the numbers that fill a table's blocks, from this block on. */
    long number(int table, int firstBlock, int place) {
        return block(table, firstBlock + place / Blocks.WIDTH)[place % Blocks.WIDTH];
    }

    long identity(int column) {
        return block(Blocks.IDENTITY, 0)[column];
    }

    int team() {
        return (int) identity(Blocks.TEAM);
    }

    /** A column of a player's block. */
    long player(int column) {
        return block(Blocks.PLAYER, 0)[column];
    }

    /** For a player: the tick of their view's first snapshot, or -1 if they had no view. */
    long viewFrom() {
        return player(Blocks.VIEW_FROM) - 1;
    }

    /** For a player: how many ticks past that snapshot their view was. */
    double viewTicks() {
        return (player(Blocks.VIEW_STEPS) + (double) player(Blocks.VIEW_FINE_STEPS) / Blocks.STEPS) / Blocks.STEPS;
    }

    /** Applies one block's changes, and returns the block. */
    long[] readBlock(ByteSource in, int key, long tick) {
        long[] block = blocks.get(key);
        if (block == null) {
            block = new long[Blocks.WIDTH];
            blocks.put(key, block);
            trend = Blocks.hasTrend(key) ? new long[Blocks.WIDTH] : trend;
        }
        Blocks.read(in, key, block, tick, trend);
        return block;
    }

    /** Applies what {@link PartWriter#writeToggled} wrote, up to a limit on the size of the sight. */
    void readSight(ByteSource in, int most) {
        sight = sight.isEmpty() ? new HashSet<>() : sight;
        for (long actor = 0, gap = in.unsigned(); gap != 0 && sight.size() <= most; gap = in.unsigned()) {
            actor += gap;
            if (!sight.remove(actor)) {
                sight.add(actor);
            }
        }
    }
}
