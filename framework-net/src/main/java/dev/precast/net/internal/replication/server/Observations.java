package dev.precast.net.internal.replication.server;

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

    private long[] ids = new long[8];
    private Observation[] all = new Observation[8];

    /** The slot of each observation's feed, or {@link #UNSETTLED} or {@link #RESTING}. */
    private int[] slots = new int[8];

    /**
     * For an observation with a feed's slot, the first tick whose ack is a valid baseline. For a resting one, the tick
     * from which it can be dropped.
     */
    private long[] ticks = new long[8];

    /** Zero for an actor that relevance has not chosen. */
    private float[] priorities = new float[8];

    private int size;

    /** The tick of the last snapshot in which the budget skipped an actor. */
    long starvedTick = Long.MIN_VALUE;

    int size() {
        return size;
    }

    long id(int place) {
        return ids[place];
    }

    Observation get(int place) {
        return all[place];
    }

    int slot(int place) {
        return slots[place];
    }

    long tick(int place) {
        return ticks[place];
    }

    void mark(int place, int slot, long tick) {
        slots[place] = slot;
        ticks[place] = tick;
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

    /** The place of an id, or {@code -(place to insert it) - 1}. */
    int search(long id) {
        // The JDK's search branches on each comparison, and the processor guesses half of those wrong.
        int place = 0;
        for (int left = size; left > 1; left -= left / 2) {
            place += (int) ((ids[place + left / 2 - 1] - id) >> 63) & (left / 2);
        }
        place += place < size && ids[place] < id ? 1 : 0;
        return place < size && ids[place] == id ? place : -place - 1;
    }

    void insert(int place, Observation observation) {
        if (size == ids.length) {
            int capacity = size + size / 2;
            ids = Arrays.copyOf(ids, capacity);
            all = Arrays.copyOf(all, capacity);
            slots = Arrays.copyOf(slots, capacity);
            ticks = Arrays.copyOf(ticks, capacity);
            priorities = Arrays.copyOf(priorities, capacity);
        }
        move(place, place + 1, size++ - place);
        ids[place] = observation.actor.idValue();
        all[place] = observation;
        slots[place] = UNSETTLED;
        priorities[place] = 0;
        observation.published.addObserver();
    }

    /** Drops the resting observations whose time is up. */
    void dropRested(long now) {
        int kept = 0;
        int run = 0;
        for (int place = 0; place <= size; place++) {
            if (place == size || (slots[place] == RESTING && ticks[place] <= now)) {
                if (place < size) {
                    all[place].published.removeObserver();
                }
                if (run > kept) {
                    move(run, kept, place - run);
                }
                kept += place - run;
                run = place + 1;
            }
        }
        Arrays.fill(all, kept, size, null);
        size = kept;
    }

    void clear() {
        Arrays.fill(slots, RESTING);
        dropRested(Long.MAX_VALUE);
    }

    private void move(int from, int to, int count) {
        System.arraycopy(ids, from, ids, to, count);
        System.arraycopy(all, from, all, to, count);
        System.arraycopy(slots, from, slots, to, count);
        System.arraycopy(ticks, from, ticks, to, count);
        System.arraycopy(priorities, from, priorities, to, count);
    }
}
