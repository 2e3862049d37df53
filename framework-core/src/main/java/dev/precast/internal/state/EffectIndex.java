package dev.precast.internal.state;

import dev.precast.actor.Progress;
import java.util.Arrays;

/**
 * A cache that saves a tick from scanning all of an actor's effects. It holds which effect is due next, the order of
 * application, and the sums of the lasting modifiers. It is not part of the state, and is rebuilt after any edit except
 * the advance of a period.
 */
public final class EffectIndex {
    public static final int FEW = 8;

    /** How many numbers hold the sums of one attribute's lasting modifiers. */
    public static final int SUM_WORDS = 5;

    private static final int ROW_BITS = 14;
    private static final long FAR_AWAY = Long.MAX_VALUE >>> ROW_BITS;

    private final EffectRows rows;

    /** A binary heap of the periodic effects, ordered by next period and then by row. */
    private long[] heap = {};

    private int size;
    private long firstEnd;
    private int heapEdits;

    /** For each attribute that has been asked for: its index, and then its sums. */
    private double[] sums = {};

    private int sumsEnd;
    private int sumsEdits;

    /** The rows in use, in the order of application. */
    private int[] byAge = {};

    private int used;
    private int byAgeEdits;

    EffectIndex(EffectRows rows) {
        this.rows = rows;
        byAgeEdits = rows.edits - 1;
        heapEdits = rows.edits - 1;
    }

    /** Whether the heap is up to date: no effect has been edited since {@link #putInOrder}. */
    public boolean isInOrder() {
        return heapEdits == rows.edits;
    }

    public void putInOrder() {
        size = 0;
        firstEnd = Progress.NEVER;
        for (int row = 0; row < rows.count(); row++) {
            firstEnd = rows.isUsed(row) ? Math.min(firstEnd, rows.end(row)) : firstEnd;
            if (rows.period(row) > 0) {
                heap = size < heap.length ? heap : Arrays.copyOf(heap, 2 * size + 6);
                heap[size++] = entryOf(row);
            }
        }
        for (int place = size / 2 - 1; place >= 0; place--) {
            sink(place, heap[place]);
        }
        heapEdits = rows.edits;
    }

    private long entryOf(int row) {
        return Math.min(FAR_AWAY, rows.nextPeriod(row)) << ROW_BITS | row;
    }

    public long firstEnd() {
        return firstEnd;
    }

    public long firstPeriod() {
        return size == 0 ? Progress.NEVER : heap[0] >> ROW_BITS;
    }

    public int firstRow() {
        return (int) (heap[0] & ((1 << ROW_BITS) - 1));
    }

    /**
     * Repairs the heap after the first effect's period has advanced. That must be the only edit since it was in order.
     */
    public void firstHasMovedOn() {
        sink(0, entryOf(firstRow()));
        byAgeEdits = byAgeEdits == heapEdits ? rows.edits : byAgeEdits;
        sumsEdits = sumsEdits == heapEdits ? rows.edits : sumsEdits;
        heapEdits = rows.edits;
    }

    private void sink(int top, long entry) {
        int place = top;
        for (int child = 2 * place + 1; child < size; child = 2 * place + 1) {
            child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= entry) {
                break;
            }
            heap[place] = heap[child];
            place = child;
        }
        heap[place] = entry;
    }

    /** The row of the first effect that was applied after the one with this serial, or -1. */
    int oldestAfter(long serial) {
        if (byAgeEdits != rows.edits) {
            sortByAge();
        }
        int low = 0;
        for (int high = used; low < high; ) {
            int middle = (low + high) >>> 1;
            if (rows.serial(byAge[middle]) <= serial) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low < used ? byAge[low] : -1;
    }

    // An insertion sort, since only rows that were used again are out of order.
    private void sortByAge() {
        byAge = byAge.length >= rows.count() ? byAge : new int[2 * rows.count()];
        used = 0;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.isUsed(row)) {
                int place = used++;
                for (; place > 0 && rows.serial(byAge[place - 1]) > rows.serial(row); place--) {
                    byAge[place] = byAge[place - 1];
                }
                byAge[place] = row;
            }
        }
        byAgeEdits = rows.edits;
    }

    /** Copies an attribute's cached sums. Returns false if there are none, or they are stale. */
    public boolean readSums(int attribute, double[] into) {
        for (int at = 0; sumsEdits == rows.edits && at < sumsEnd; at += 1 + SUM_WORDS) {
            if (sums[at] == attribute) {
                System.arraycopy(sums, at + 1, into, 0, SUM_WORDS);
                return true;
            }
        }
        return false;
    }

    public void keepSums(int attribute, double[] found) {
        sumsEnd = sumsEdits == rows.edits ? sumsEnd : 0;
        sumsEdits = rows.edits;
        if (sumsEnd == sums.length) {
            sums = Arrays.copyOf(sums, 2 * sumsEnd + 1 + SUM_WORDS);
        }
        sums[sumsEnd] = attribute;
        System.arraycopy(found, 0, sums, sumsEnd + 1, SUM_WORDS);
        sumsEnd += 1 + SUM_WORDS;
    }

    /** Reads what the next due effect will need, to bring it into the processor's cache. */
    long prefetch() {
        long sum = 0;
        for (int at = 0; at < size; at += 8) {
            sum += heap[at];
        }
        for (int at = 0; at < sumsEnd; at += 8) {
            sum += (long) sums[at];
        }
        return size == 0 || firstRow() >= rows.count()
                ? sum
                : sum
                        + rows.word(firstRow(), 0)
                        + rows.word(firstRow(), rows.stride / 2)
                        + rows.word(firstRow(), rows.stride - 1);
    }
}
