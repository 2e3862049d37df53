package dev.precast.net.internal.replication.server;

import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;

/** The entries of the snapshot that is being written, in the order of their actors' ids. */
final class Entries {
    /** About what the id and the flags of an entry take. */
    static final int HEADER_BITS = 16;

    /** The most that they take with the age of a baseline, unless ids are millions apart. */
    private static final int LONG_HEADER_BITS = 56;

    /** Each entry's index in the client's {@link Observations}. */
    private int[] places = {};

    private int[] flags = {};
    private long[] chunks = {};
    private int size;

    /** The indexes of the observations that this snapshot checked one by one, whether or not they got an entry. */
    private int[] unsettled = {};

    private int unsettledCount;

    void clear(int observations) {
        size = 0;
        unsettledCount = 0;
        if (places.length < observations) {
            places = new int[2 * observations];
            flags = new int[places.length];
            chunks = new long[places.length];
            unsettled = new int[places.length];
        }
    }

    /**
     * The fast path of a snapshot. From place {@code first} on, it adds an entry for each actor whose delta is already
     * encoded, and skips unchanged and resting actors. Returns the first place that needs other work, or the size.
     *
     * @param built see {@link Chunks#builtSince}
     */
    int addBuilt(Observations all, int first, long[] built, long baseTick) {
        int place = first;
        int count = size;
        for (; place < all.size(); place++) {
            int slot = all.slot(place);
            if (slot != Observations.RESTING) {
                long chunk = slot < 0 || slot >= built.length || all.tick(place) > baseTick ? 0 : built[slot];
                if (chunk > 0) {
                    set(count++, place, EntryCodec.PLAIN, chunk);
                } else if (chunk != Chunks.UNCHANGED) {
                    break;
                }
            }
        }
        size = count;
        return place;
    }

    void add(int place, int itsFlags, long chunk) {
        set(size++, place, itsFlags, chunk);
    }

    void set(int entry, int place, int itsFlags, long chunk) {
        places[entry] = place;
        flags[entry] = itsFlags;
        chunks[entry] = chunk;
    }

    void truncate(int kept) {
        size = kept;
    }

    int size() {
        return size;
    }

    /** An upper bound on the size of all the entries. */
    long mostBits() {
        long bits = (long) size * LONG_HEADER_BITS;
        for (int entry = 0; entry < size; entry++) {
            bits += BitWriter.lengthOf(chunks[entry]);
        }
        return bits;
    }

    /** An estimate, since the header depends on which other entries are sent. */
    int bits(int entry) {
        return HEADER_BITS + BitWriter.lengthOf(chunks[entry]);
    }

    int place(int entry) {
        return places[entry];
    }

    int flags(int entry) {
        return flags[entry];
    }

    long chunk(int entry) {
        return chunks[entry];
    }

    /**
     * In {@code source}, the usual one-bit header comes before each chunk. So if actors have consecutive ids and adjacent
     * chunks, one copy writes all of their entries.
     */
    void write(BitWriter out, BitWriter source, Observations all, long tick) {
        long lastId = 0;
        for (int entry = 0; entry < size; ) {
            lastId = writeHeader(out, entry, all, lastId, tick);
            long run = chunks[entry++];
            while (entry < size
                    && EntryCodec.isUsual(all.id(places[entry]) - lastId, flags[entry])
                    && BitWriter.gapBetween(run, chunks[entry]) == 1) {
                run = BitWriter.lengthened(run, 1 + BitWriter.lengthOf(chunks[entry++]));
                lastId++;
            }
            out.append(source, run);
        }
    }

    /** Writes what comes before an entry's chunk, and returns its actor's id. */
    long writeHeader(BitWriter out, int entry, Observations all, long lastId, long tick) {
        int place = places[entry];
        EntryCodec.writeHeader(out, all.id(place) - lastId, flags[entry]);
        if (EntryCodec.form(flags[entry]) == EntryCodec.OLDER_BASE) {
            out.unsigned(tick - all.get(place).ackedTick);
        }
        return all.id(place);
    }

    void addUnsettled(int place) {
        unsettled[unsettledCount++] = place;
    }

    int unsettledCount() {
        return unsettledCount;
    }

    int unsettled(int index) {
        return unsettled[index];
    }
}
