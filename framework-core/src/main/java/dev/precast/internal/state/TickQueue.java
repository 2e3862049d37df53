package dev.precast.internal.state;

/**
 * A ring buffer of rows of words, oldest first. Each row starts with its tick. A large server's tick mostly waits for
 * memory, and a row costs one memory read where an object in a list would cost three or more.
 */
public abstract class TickQueue {
    /** The first column that a subclass may use. */
    protected static final int FIRST_COLUMN = 1;

    protected long[] words;
    private int stride;
    private int capacity;
    private int oldest;
    private int count;

    /** The capacity is the initial number of rows. The queue grows as needed. */
    protected TickQueue(int stride, int capacity) {
        this.stride = stride;
        this.capacity = capacity;
        words = new long[capacity * stride];
    }

    public final int count() {
        return count;
    }

    /** Where a row starts, given its place from the oldest. */
    protected final int row(int place) {
        return (oldest + place < capacity ? oldest + place : oldest + place - capacity) * stride;
    }

    public final long tick(int place) {
        return words[row(place)];
    }

    protected final long column(int place, int column) {
        return words[row(place) + column];
    }

    /** The place of a tick's row, or -1. It searches from the oldest. */
    public final int placeOf(long tick) {
        int place = 0;
        while (place < count && tick(place) < tick) {
            place++;
        }
        return place < count && tick(place) == tick ? place : -1;
    }

    protected final boolean isFull() {
        return count == capacity;
    }

    /** Returns where the new row starts. Its other columns hold whatever was there before. */
    protected final int addRow(long tick) {
        if (isFull()) {
            resize(stride, capacity + Math.max(1, capacity / 2));
        }
        int row = row(count++);
        words[row] = tick;
        return row;
    }

    /** Gives every row at least so many columns. Rows may move. */
    protected final void widen(int columns) {
        if (columns > stride) {
            resize(columns + columns / 8, capacity);
        }
    }

    private void resize(int newStride, int newCapacity) {
        long[] moved = new long[newCapacity * newStride];
        for (int place = 0; place < count; place++) {
            System.arraycopy(words, row(place), moved, place * newStride, stride);
        }
        words = moved;
        stride = newStride;
        capacity = newCapacity;
        oldest = 0;
    }

    /** Loads the row at this place, if there is one. */
    protected final long prefetch(int place) {
        return place >= 0 && place < count ? Prefetch.words(words, row(place), stride) : 0;
    }

    /** Loads the oldest and the newest row, for rows that fit a cache line. */
    public final long prefetchEnds() {
        return count == 0 ? 0 : tick(0) + tick(count - 1);
    }

    /** Loads the oldest row, for rows that span many cache lines. */
    public final long prefetchLongRow() {
        return count == 0 ? 0 : Prefetch.manyWords(words, row(0), stride);
    }

    public void dropOldest(int rows) {
        oldest = oldest + rows < capacity ? oldest + rows : oldest + rows - capacity;
        count -= rows;
    }

    public final void dropBefore(long tick) {
        int old = 0;
        while (old < count && tick(old) < tick) {
            old++;
        }
        dropOldest(old);
    }
}
