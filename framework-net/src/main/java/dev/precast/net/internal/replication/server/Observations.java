package dev.precast.net.internal.replication.server;

import dev.precast.internal.state.Prefetch;
import java.util.Arrays;

/**
 * One client's observations, in the order of their actors' ids. The fields that every snapshot and round of relevance
 * read are kept in flat arrays. So an {@link Observation} is loaded only while its actor enters sight, leaves it or
 * waits for room in the budget.
 */
final class Observations {
    /** A slot value: each snapshot must check the {@link Observation} itself, and cannot just copy a shared chunk. */
    static final int UNSETTLED = -1;

    /** A slot value: there is nothing to send. The observation is kept only to rebuild the client's past views. */
    static final int RESTING = -2;

    /**
     * Slot values from this one down mean that the actor has left sight, and that the client has not acknowledged it. The
     * distance from this value is the {@link #formerSlot}.
     */
    private static final int LEAVING = -3;

    /* The columns of a row. Whatever a snapshot reads of an observation lies in one run of memory. */
    private static final int ID = 0;

    /**
     * For a settled or leaving observation, the first tick whose ack tells that the client is up to date. For a resting
     * one, the tick from which it can be dropped.
     */
    private static final int TICK = 1;

    /** One of the slot values or a feed's slot; and in the high half, the index in {@link #pool}. */
    private static final int SLOT = 2;

    /** The priority's bits; and in the high half, how long before {@link #TICK} the {@link #heardTick} is. */
    private static final int PRIORITY = 3;

    private static final int STRIDE = 4;
    private static final long LOW_HALF = 0xFFFFFFFFL;

    private final Publication publication;
    private long[] rows = {};

    /** Every object that has been used. The rows after the last observation hold the indexes of the free ones. */
    private Observation[] pool = {};

    private int size;

    /** The tick of the last snapshot in which the budget skipped an actor. */
    long starvedTick = Long.MIN_VALUE;

    Observations(Publication publication) {
        this.publication = publication;
    }

    int size() {
        return size;
    }

    long id(int place) {
        return rows[place * STRIDE + ID];
    }

    Observation get(int place) {
        return pool[poolIndex(place)];
    }

    private int poolIndex(int place) {
        return (int) (rows[place * STRIDE + SLOT] >>> Integer.SIZE);
    }

    int slot(int place) {
        return (int) rows[place * STRIDE + SLOT];
    }

    long tick(int place) {
        return rows[place * STRIDE + TICK];
    }

    /** Makes every snapshot check the {@link Observation}, until one settles it. Call it whenever that has changed. */
    void unsettle(int place) {
        mark(place, UNSETTLED, 0, 0);
    }

    void rest(int place, long untilTick) {
        mark(place, RESTING, untilTick, untilTick);
    }

    /**
     * Lets snapshots copy the feed's deltas once the client has acknowledged {@code tick}. Until then they repeat the whole
     * state, with the events that are due after {@code heardTick}.
     */
    void settle(int place, int feedSlot, long tick, long heardTick) {
        mark(place, feedSlot, tick, heardTick);
    }

    /**
     * Lets snapshots repeat that the actor has left, until the client has acknowledged {@code tick}. They add the feed's
     * events that are due after {@code heardTick}, up to {@code tick}.
     */
    void markLeaving(int place, int feedSlot, long tick, long heardTick) {
        mark(place, LEAVING - feedSlot, tick, heardTick);
    }

    boolean isLeaving(int place) {
        return slot(place) <= LEAVING;
    }

    /** For a leaving actor, the slot of the feed whose last events the client must still get. */
    int formerSlot(int place) {
        return LEAVING - slot(place);
    }

    /** A repeated entry carries the events that are due after this tick. Long past if the entry cannot be repeated. */
    long heardTick(int place) {
        return tick(place) - (rows[place * STRIDE + PRIORITY] >>> Integer.SIZE);
    }

    private void mark(int place, int slot, long tick, long heardTick) {
        rows[place * STRIDE + TICK] = tick;
        setLowHalf(place, SLOT, slot);
        setHighHalf(place, PRIORITY, (int) Math.min(Integer.MAX_VALUE, tick - heardTick));
    }

    private void setLowHalf(int place, int column, int value) {
        rows[place * STRIDE + column] = (rows[place * STRIDE + column] & ~LOW_HALF) | (value & LOW_HALF);
    }

    private void setHighHalf(int place, int column, int value) {
        rows[place * STRIDE + column] = (rows[place * STRIDE + column] & LOW_HALF) | (long) value << Integer.SIZE;
    }

    /** Zero for an actor that relevance has not chosen. */
    float priority(int place) {
        return Float.intBitsToFloat((int) rows[place * STRIDE + PRIORITY]);
    }

    int chosenCount() {
        int count = 0;
        for (int place = 0; place < size; place++) {
            count += priority(place) > 0 ? 1 : 0;
        }
        return count;
    }

    void setPriority(int place, float priority) {
        setLowHalf(place, PRIORITY, Float.floatToRawIntBits(priority));
    }

    long prefetch() {
        return Prefetch.manyWords(rows, 0, size * STRIDE);
    }

    /** The place of an id, or {@code -(place to insert it) - 1}. */
    int search(long id) {
        // The JDK's search branches on each comparison, and the processor guesses half of those wrong.
        int place = 0;
        for (int left = size; left > 1; left -= left / 2) {
            place += (int) ((id(place + left / 2 - 1) - id) >> 63) & (left / 2);
        }
        place += place < size && id(place) < id ? 1 : 0;
        return place < size && id(place) == id ? place : -place - 1;
    }

    void insert(int place, PublishedActor actor) {
        if (size == pool.length) {
            grow();
        }
        int free = poolIndex(size);
        System.arraycopy(rows, place * STRIDE, rows, (place + 1) * STRIDE, (size - place) * STRIDE);
        size++;
        rows[place * STRIDE + ID] = actor.actor.idValue();
        setHighHalf(place, SLOT, free);
        unsettle(place);
        setPriority(place, 0);
        pool[free].begin(actor);
    }

    private void grow() {
        int capacity = size + Math.max(4, size / 4);
        rows = Arrays.copyOf(rows, capacity * STRIDE);
        pool = Arrays.copyOf(pool, capacity);
        for (int place = size; place < capacity; place++) {
            pool[place] = new Observation(publication);
            setHighHalf(place, SLOT, place);
        }
    }

    /** Drops the resting observations whose time is up. */
    void dropRested(long now) {
        int kept = 0;
        for (int place = 0; place < size; place++) {
            if (slot(place) == RESTING && tick(place) <= now) {
                get(place).published().removeObserver();
            } else if (kept++ < place) {
                moveOverFree(place, kept - 1);
            }
        }
        size = kept;
    }

    /** Moves a row over a dropped one. The vacated row takes the dropped row's object, which is now free. */
    private void moveOverFree(int from, int to) {
        int free = poolIndex(to);
        for (int column = 0; column < STRIDE; column++) {
            rows[to * STRIDE + column] = rows[from * STRIDE + column];
        }
        setHighHalf(from, SLOT, free);
    }

    void clear() {
        for (int place = 0; place < size; place++) {
            rest(place, 0);
        }
        dropRested(Long.MAX_VALUE);
    }
}
