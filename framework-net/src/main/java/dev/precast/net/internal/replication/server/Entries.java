package dev.precast.net.internal.replication.server;

import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.Arrays;

/** The entries of the snapshot that is being written, in the order of their actors' ids. */
final class Entries {
    /** About what the id and the flags of an entry take. */
    static final int HEADER_BITS = 16;

    /** The most that they take with the age of a baseline, unless ids are millions apart. */
    private static final int LONG_HEADER_BITS = 56;

    private static final int WORDS = 2;

    private long[] words = new long[8 * WORDS];
    private int size;
    private long bits;

    /** The indexes of the observations that this snapshot checked one by one, whether or not they got an entry. */
    private int[] unsettled = new int[8];

    private int unsettledCount;

    void clear() {
        size = 0;
        bits = 0;
        unsettledCount = 0;
    }

    /** @param place the actor's index in the client's {@link Observations} */
    void add(int place, int flags, long chunk) {
        if (size * WORDS == words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        set(size++, place, flags, chunk);
        bits += LONG_HEADER_BITS + Chunks.length(chunk);
    }

    void set(int entry, int place, int flags, long chunk) {
        words[entry * WORDS] = (long) flags << Integer.SIZE | place;
        words[entry * WORDS + 1] = chunk;
    }

    void truncate(int kept) {
        size = kept;
    }

    int size() {
        return size;
    }

    /** An upper bound on the size of all the entries that were added, before the budget removed any. */
    long mostBits() {
        return bits;
    }

    /** An estimate, since the header depends on which other entries are sent. */
    int bits(int entry) {
        return HEADER_BITS + Chunks.length(chunk(entry));
    }

    int place(int entry) {
        return (int) words[entry * WORDS];
    }

    int flags(int entry) {
        return (int) (words[entry * WORDS] >>> Integer.SIZE);
    }

    /** Writes what comes before an entry's chunk, and returns its actor's id. */
    long writeHeader(BitWriter out, int entry, Observations all, long lastId, long tick) {
        int place = place(entry);
        EntryCodec.writeHeader(out, all.id(place) - lastId, flags(entry));
        if (EntryCodec.form(flags(entry)) == EntryCodec.OLDER_BASE) {
            out.unsigned(tick - all.get(place).ackedTick);
        }
        return all.id(place);
    }

    long chunk(int entry) {
        return words[entry * WORDS + 1];
    }

    void addUnsettled(int place) {
        if (unsettledCount == unsettled.length) {
            unsettled = Arrays.copyOf(unsettled, 2 * unsettledCount);
        }
        unsettled[unsettledCount++] = place;
    }

    int unsettledCount() {
        return unsettledCount;
    }

    int unsettled(int index) {
        return unsettled[index];
    }
}
