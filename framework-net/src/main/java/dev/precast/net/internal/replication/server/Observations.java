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

    /* The columns of a row. Whatever a snapshot reads of an observation lies in one run of memory. */
    private static final int ID = 0;

    /**
     * For an observation with a feed's slot, the first tick whose ack is a valid baseline. For a resting one, the tick
     * from which it can be dropped.
     */
    private static final int TICK = 1;

    /** The slot of the feed, or {@link #UNSETTLED} or {@link #RESTING}; and in the high half, the index in {@link #pool}. */
    private static final int SLOT = 2;

    private static final int STRIDE = 3;

    private final Publication publication;
    private long[] rows = {};

    /** Zero for an actor that relevance has not chosen. */
    private float[] priorities = {};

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

    void mark(int place, int slot, long tick) {
        set(place, poolIndex(place), slot, tick);
    }

    private void set(int place, int poolIndex, int slot, long tick) {
        rows[place * STRIDE + SLOT] = (long) poolIndex << Integer.SIZE | Integer.toUnsignedLong(slot);
        rows[place * STRIDE + TICK] = tick;
    }

    float priority(int place) {
        return priorities[place];
    }

    int chosenCount() {
        int count = 0;
        for (int place = 0; place < size; place++) {
            count += priorities[place] > 0 ? 1 : 0;
        }
        return count;
    }

    void setPriority(int place, float priority) {
        priorities[place] = priority;
    }

    long prefetch() {
        return Prefetch.words(rows, 0, size * STRIDE) + Prefetch.references(pool);
    }

    /** Loads the observations that a snapshot against this baseline must check one by one. */
    long prefetchUnsettled(long baseTick) {
        long sum = 0;
        for (int place = 0; place < size; place++) {
            if (slot(place) == UNSETTLED || (slot(place) >= 0 && tick(place) > baseTick)) {
                sum += get(place).prefetch();
            }
        }
        return sum;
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
        System.arraycopy(priorities, place, priorities, place + 1, size - place);
        size++;
        rows[place * STRIDE + ID] = actor.actor.idValue();
        set(place, free, UNSETTLED, 0);
        priorities[place] = 0;
        pool[free].begin(actor);
    }

    private void grow() {
        int capacity = size + Math.max(4, size / 4);
        rows = Arrays.copyOf(rows, capacity * STRIDE);
        priorities = Arrays.copyOf(priorities, capacity);
        pool = Arrays.copyOf(pool, capacity);
        for (int place = size; place < capacity; place++) {
            pool[place] = new Observation(publication);
            set(place, place, RESTING, 0);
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

    private void moveOverFree(int from, int to) {
        int free = poolIndex(to);
        rows[to * STRIDE + ID] = id(from);
        set(to, poolIndex(from), slot(from), tick(from));
        priorities[to] = priorities[from];
        set(from, free, RESTING, 0);
    }

    void clear() {
        for (int place = 0; place < size; place++) {
            mark(place, RESTING, 0);
        }
        dropRested(Long.MAX_VALUE);
    }
}
