package dev.precast.internal.sight;

import dev.precast.internal.layout.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds actors by distance. It keeps a hashed grid for each size of radius that is asked for, so a game need not say
 * what its scale is. With few actors, it scans them all.
 */
public final class SpatialIndex {
    private static final int FEW = 24;

    /** Building a grid costs about as much as this many searches without one. */
    private static final int SEARCHES_PER_GRID = 4;

    private static final int FINEST = -8;
    private static final int COARSEST = 30;
    private static final int CELL_BITS = 21;
    private static final long LAST_CELL = (1L << (CELL_BITS - 1)) - 1;

    private final List<Grid> grids = new ArrayList<>();
    private final boolean flat;

    /** Zero marks a free slot. */
    private long[] ids = new long[16];

    private float[] points = new float[3 * 16];
    private int[] free = new int[16];
    private int freeCount;
    private int slots;
    private int searches;

    public SpatialIndex(Layout layout) {
        flat = layout.sight.position.length < 3;
    }

    public void clear() {
        slots = 0;
        freeCount = 0;
        searches = 0;
        dropGrids();
    }

    /** Returns the slot by which to move and remove it. */
    public int add(long id, float x, float y, float z) {
        if (freeCount == 0 && slots == ids.length) {
            ids = Arrays.copyOf(ids, 2 * slots);
            points = Arrays.copyOf(points, 3 * 2 * slots);
            free = Arrays.copyOf(free, 2 * slots);
            dropGrids();
        }
        int slot = freeCount > 0 ? free[--freeCount] : slots++;
        ids[slot] = id;
        setPoint(slot, x, y, z);
        for (int i = 0; i < grids.size(); i++) {
            grids.get(i).link(slot);
        }
        return slot;
    }

    /** Returns an upper bound on the distance moved. */
    public double move(int slot, float x, float y, float z) {
        double moved = Math.abs((double) x - points[3 * slot])
                + Math.abs((double) y - points[3 * slot + 1])
                + Math.abs((double) z - points[3 * slot + 2]);
        setPoint(slot, x, y, z);
        for (int i = 0; i < grids.size() && moved > 0; i++) {
            grids.get(i).relink(slot);
        }
        return moved;
    }

    public void remove(int slot) {
        for (int i = 0; i < grids.size(); i++) {
            grids.get(i).unlink(slot);
        }
        ids[slot] = 0;
        free[freeCount++] = slot;
    }

    public void collect(Nearby search) {
        int level = Math.max(FINEST, Math.getExponent(search.radius) + 1);
        if (slots - freeCount > FEW && searches == SEARCHES_PER_GRID && level <= COARSEST) {
            gridOf(level).collect(search);
            return;
        }
        searches = Math.min(SEARCHES_PER_GRID, searches + 1);
        for (int slot = 0; slot < slots; slot++) {
            if (search.mayHold(points[3 * slot], points[3 * slot + 1]) && ids[slot] != 0) {
                offer(slot, search);
            }
        }
    }

    private void offer(int slot, Nearby search) {
        search.offer(ids[slot], ids[slot], points[3 * slot], points[3 * slot + 1], points[3 * slot + 2]);
    }

    private void setPoint(int slot, float x, float y, float z) {
        points[3 * slot] = x;
        points[3 * slot + 1] = y;
        points[3 * slot + 2] = z;
    }

    private void dropGrids() {
        for (int i = 0; i < grids.size(); i++) {
            grids.get(i).built = false;
        }
    }

    private Grid gridOf(int level) {
        for (int i = 0; i < grids.size(); i++) {
            if (grids.get(i).level == level) {
                return grids.get(i);
            }
        }
        grids.add(new Grid(level));
        return grids.get(grids.size() - 1);
    }

    /** Cells with a side of two to the power of its level, hashed into doubly linked lists of slots. */
    private final class Grid {
        final int level;
        boolean built;

        private final double cellsPerUnit;
        private int[] firsts = {};
        private int[] next = {};
        private int[] previous = {};
        private long[] cells = {};

        Grid(int level) {
            this.level = level;
            cellsPerUnit = Math.scalb(1.0, -level);
        }

        void collect(Nearby search) {
            if (!built) {
                build();
            }
            long firstX = along(search.x - search.radius);
            long lastX = along(search.x + search.radius);
            long firstY = along(search.y - search.radius);
            long lastY = along(search.y + search.radius);
            long lastZ = flat ? 0 : along(search.z + search.radius);
            for (long z = flat ? 0 : along(search.z - search.radius); z <= lastZ; z++) {
                for (long y = firstY; y <= lastY; y++) {
                    for (long x = firstX; x <= lastX; x++) {
                        collect(cell(x, y, z), search);
                    }
                }
            }
        }

        private void collect(long cell, Nearby search) {
            for (int slot = firsts[bucketOf(cell)]; slot >= 0; slot = next[slot]) {
                if (cells[slot] == cell) {
                    offer(slot, search);
                }
            }
        }

        private void build() {
            if (next.length != ids.length) {
                firsts = new int[2 * ids.length];
                next = new int[ids.length];
                previous = new int[ids.length];
                cells = new long[ids.length];
            }
            Arrays.fill(firsts, -1);
            built = true;
            for (int slot = 0; slot < slots; slot++) {
                if (ids[slot] != 0) {
                    link(slot);
                }
            }
        }

        void link(int slot) {
            if (built) {
                cells[slot] = cellOf(slot);
                int bucket = bucketOf(cells[slot]);
                next[slot] = firsts[bucket];
                previous[slot] = -1;
                if (next[slot] >= 0) {
                    previous[next[slot]] = slot;
                }
                firsts[bucket] = slot;
            }
        }

        void unlink(int slot) {
            if (!built) {
                return;
            }
            if (previous[slot] >= 0) {
                next[previous[slot]] = next[slot];
            } else {
                firsts[bucketOf(cells[slot])] = next[slot];
            }
            if (next[slot] >= 0) {
                previous[next[slot]] = previous[slot];
            }
        }

        void relink(int slot) {
            if (built && cells[slot] != cellOf(slot)) {
                unlink(slot);
                link(slot);
            }
        }

        private long cellOf(int slot) {
            return cell(along(points[3 * slot]), along(points[3 * slot + 1]), along(points[3 * slot + 2]));
        }

        /** Positions beyond the outermost cells fall into those cells. */
        private long along(double coordinate) {
            return Math.max(-LAST_CELL, Math.min(LAST_CELL, (long) Math.floor(coordinate * cellsPerUnit)));
        }

        private long cell(long x, long y, long z) {
            return (x << (2 * CELL_BITS)) + (y << CELL_BITS) + z;
        }

        private int bucketOf(long cell) {
            return (int) ((cell * 0x9E3779B97F4A7C15L) >>> (64 - Integer.numberOfTrailingZeros(firsts.length)));
        }
    }
}
