package dev.precast.internal.state;

import dev.precast.internal.layout.Layout;
import java.util.Arrays;

/**
 * Fixed-stride rows of words that grow on demand and are never compacted, so a row keeps its place in every copy and
 * delta. A free row is all zeros, and so is every word past {@link #count()}.
 */
public abstract class Rows {
    /** A time's fraction counts this many parts of a tick. */
    public static final int PARTS_PER_TICK = 1 << Layout.PULSE_FRACTION_BITS;

    static final int FRACTIONS_PER_WORD = Long.SIZE / Layout.PULSE_FRACTION_BITS;

    private static final long[] EMPTY = {};

    public final int stride;
    long[] words = EMPTY;
    private int count;

    /** Goes up with every change, so that a cache of the rows can tell when it is stale. */
    int edits;

    /** The words from here on hold the fractions of the row's times, in rules that need them. */
    final int firstFractionColumn;

    /**
     * How many columns just before the fractions only server-only effects use. Clients may lack them, so they are not
     * sent.
     */
    private final int unsentColumns;

    Rows(int columns, int unsentColumns, int fractionWords) {
        this.unsentColumns = unsentColumns;
        firstFractionColumn = columns;
        stride = columns + fractionWords;
    }

    /** How many columns every machine has. */
    public final int sentColumns() {
        return stride - unsentColumns;
    }

    /** The column that has this place among the {@link #sentColumns}. */
    public final int sentColumn(int place) {
        return place < firstFractionColumn - unsentColumns ? place : place + unsentColumns;
    }

    /** A column's place among the {@link #sentColumns}, or -1. */
    public final int sentPlace(int column) {
        return column < firstFractionColumn - unsentColumns
                ? column
                : column < firstFractionColumn ? -1 : column - unsentColumns;
    }

    /** Which of the row's fractions belongs to the time in this column. */
    abstract int fractionOf(int column);

    /** Whether the column is a start time. A start is stored rounded down to a tick, and any other time rounded up. */
    abstract boolean isStart(int column);

    /** The exact ticks from now to the time in a column; negative if it has passed. */
    public final double ticksUntil(int row, int column, long now) {
        double whole = (double) (word(row, column) - now);
        if (firstFractionColumn == stride) {
            return whole;
        }
        int place = fractionOf(column);
        long parts =
                word(row, firstFractionColumn + place / FRACTIONS_PER_WORD) >>> shiftOf(place) & (PARTS_PER_TICK - 1);
        return whole + (double) (isStart(column) ? parts : -parts) / PARTS_PER_TICK;
    }

    public final void setTicksUntil(int row, int column, long now, double ticks) {
        double whole = isStart(column) ? Math.floor(ticks) : Math.ceil(ticks);
        setWord(row, column, now + (long) whole);
        if (firstFractionColumn < stride) {
            int place = fractionOf(column);
            int at = firstFractionColumn + place / FRACTIONS_PER_WORD;
            long parts = Math.min(PARTS_PER_TICK - 1, (long) Math.rint(Math.abs(ticks - whole) * PARTS_PER_TICK));
            setWord(row, at, (word(row, at) & ~((PARTS_PER_TICK - 1L) << shiftOf(place))) | parts << shiftOf(place));
        }
    }

    /** Sets a time to a whole tick, or to a mark such as "never". */
    public final void setTick(int row, int column, long tick) {
        setTicksUntil(row, column, tick, 0);
    }

    private static int shiftOf(int fraction) {
        return fraction % FRACTIONS_PER_WORD * Layout.PULSE_FRACTION_BITS;
    }

    /** One more than the last row that may be in use. */
    public final int count() {
        return count;
    }

    public final boolean isUsed(int row) {
        return row < count && words[row * stride] != 0;
    }

    public final long word(int row, int column) {
        return words[row * stride + column];
    }

    public final long wordOrZero(int row, int column) {
        return row < count ? words[row * stride + column] : 0;
    }

    public final void setWord(int row, int column, long value) {
        words[row * stride + column] = value;
        edits++;
    }

    public final void ensure(int rows) {
        if (rows > count) {
            if (rows * stride > words.length) {
                words = Arrays.copyOf(words, Math.max(rows, count + count / 4) * stride);
            }
            count = rows;
        }
    }

    /** The first free row, which may be one past the end. */
    public final int firstFree() {
        int row = 0;
        while (isUsed(row)) {
            row++;
        }
        return row;
    }

    public final void clearRow(int row) {
        edits++;
        Arrays.fill(words, row * stride, (row + 1) * stride, 0);
    }

    /** Drops free rows at the end. */
    public final void trim() {
        while (count > 0 && words[(count - 1) * stride] == 0) {
            count--;
        }
    }

    public final void clear() {
        edits++;
        Arrays.fill(words, 0, count * stride, 0);
        count = 0;
    }

    public final void copyRow(int row, Rows from, int fromRow) {
        ensure(row + 1);
        edits++;
        System.arraycopy(from.words, fromRow * stride, words, row * stride, stride);
    }

    public final void copyFrom(Rows other) {
        edits++;
        ensure(other.count);
        System.arraycopy(other.words, 0, words, 0, other.count * stride);
        Arrays.fill(words, other.count * stride, count * stride, 0);
        count = other.count;
    }

    public long prefetch() {
        return count == 1 ? Prefetch.words(words, 0, stride) : Prefetch.manyWords(words, 0, count * stride);
    }

    final int mostPackedWords() {
        return 2 + count * stride + count * stride / Long.SIZE;
    }

    /**
     * Writes the row count, and then for each 64 words a mask of those that are not zero, followed by those words from
     * last to first. Returns the index after the last word written.
     */
    final int pack(long[] into, int first) {
        into[first] = count;
        int at = first + 1;
        for (int from = 0; from < count * stride; from += Long.SIZE) {
            int maskAt = at++;
            long mask = 0;
            for (int word = Math.min(from + Long.SIZE, count * stride) - 1; word >= from; word--) {
                long isSet = (words[word] | -words[word]) >>> 63;
                into[at] = words[word];
                at += (int) isSet;
                mask = mask << 1 | isSet;
            }
            into[maskAt] = mask;
        }
        return at;
    }

    final int unpack(long[] packed, int first) {
        clear();
        ensure((int) packed[first]);
        int at = first + 1;
        for (int from = 0; from < count * stride; from += Long.SIZE) {
            long mask = packed[at];
            at += 1 + Long.bitCount(mask);
            for (int next = at - 1; mask != 0; mask &= mask - 1) {
                words[from + Long.numberOfTrailingZeros(mask)] = packed[next--];
            }
        }
        return at;
    }

    public final boolean sameAs(Rows other) {
        return count == other.count && Words.same(words, 0, other.words, 0, count * stride);
    }

    /** The first column from this one on in which a row differs from the base's, or the stride. */
    public final int nextChange(int row, int firstColumn, Rows base) {
        int at = row * stride + firstColumn;
        int end = (row + 1) * stride;
        while (at != end && words[at] == (row < base.count ? base.words[at] : 0)) {
            at++;
        }
        return at - row * stride;
    }

    public final boolean sameRow(int row, Rows other) {
        if (row >= count || row >= other.count) {
            return !isUsed(row) && !other.isUsed(row);
        }
        int from = row * stride;
        return Words.same(words, from, other.words, from, stride);
    }
}
