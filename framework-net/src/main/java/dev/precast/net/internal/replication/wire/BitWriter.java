package dev.precast.net.internal.replication.wire;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/** Packs values into bits, lowest first. {@link BitReader} undoes each method. */
public final class BitWriter {
    static final int TINY_BITS = 4;
    static final int SHORT_BITS = TINY_BITS + 8;
    static final int FEWEST_SHIFTED = 10;
    private static final int PREFIX_WIDTH_BITS = 5;

    /** {@link #append} copies this many words at least, so a source must have them, whatever its length. */
    public static final int WORDS_READ = 3;

    /** In the word that holds the next bit, all unwritten bits are zero. */
    private long[] words = new long[2 * WORDS_READ];

    /** A copy of that word. Reading it back from the array would make each write wait for the one before. */
    private long current;

    private int size;
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private LongBuffer bytesAsWords = bytes.asLongBuffer();

    /** The bits written so far. */
    public int size() {
        return size;
    }

    public void truncate(int bits) {
        size = bits;
        current = words[bits >>> 6] & ((1L << bits) - 1);
        words[bits >>> 6] = current;
    }

    public boolean bit(boolean set) {
        put(set ? 1 : 0, 1);
        return set;
    }

    public void bits(long value, int width) {
        put(lowBits(value, width), width);
    }

    /** Like {@link #bits}, for a value that has no bit set beyond its width. */
    private void put(long value, int width) {
        makeRoom(width);
        int at = size;
        long low = current | value << at;
        long high = value >>> 1 >>> ~at;
        words[(at >>> 6) + 1] = high;
        words[at >>> 6] = low;
        current = high | (low & fitsInWord(at, width));
        size = at + width;
    }

    /** All ones if the next bit after these is in the word where they start; otherwise zero. */
    private static long fitsInWord(int at, int width) {
        return ((at & 63) + width - Long.SIZE) >> 31;
    }

    private void makeRoom(int bits) {
        if (((size + bits) >>> 6) + WORDS_READ >= words.length) {
            words = Arrays.copyOf(words, 2 * (((size + bits) >>> 6) + WORDS_READ));
        }
    }

    static long lowBits(long value, int width) {
        return value & (((1L << width) - 1) | -(width >>> 6));
    }

    /** A number that is usually tiny: one bit for zero, three for one or two, and so on. */
    public void count(int value) {
        put(countCode(value), countWidth(value));
    }

    /** A set bit and then a {@link #count}, as one more item of a list that a zero bit ends. */
    public void nextCount(int value) {
        put(1 | countCode(value) << 1, 1 + countWidth(value));
    }

    private static long countCode(int value) {
        int extra = countWidth(value) >>> 1;
        return (1L << extra) | (value + 1L - (1L << extra)) << (extra + 1);
    }

    private static int countWidth(int value) {
        return 2 * (63 - Long.numberOfLeadingZeros(value + 1L)) + 1;
    }

    /**
     * Writes any 64 bits in one of four forms: tiny, short, shifted or long. The shifted form drops the trailing zeros
     * of a round float. The short and long forms write the length and then all but the top bit.
     */
    public void unsigned(long value) {
        unsignedAfter(0, 0, value);
    }

    public void signed(long value) {
        unsignedAfter(value >>> 63, 1, Math.abs(value));
    }

    /** Like {@link #unsigned}, but zero takes only one bit. */
    public void optional(long value) {
        if (value == 0) {
            put(0, 1);
        } else {
            unsignedAfter(1, 1, value);
        }
    }

    /** Writes a few bits and then an {@link #unsigned}, in one go if they fit a word. */
    void unsignedAfter(long prefix, int prefixWidth, long value) {
        int length = 64 - Long.numberOfLeadingZeros(value);
        int zeros = Long.numberOfTrailingZeros(value);
        if (length <= SHORT_BITS) {
            boolean isTiny = length <= TINY_BITS;
            long code = isTiny ? value << 1 : 0b01 | (length - TINY_BITS - 1L) << 2 | value << 5;
            bits(prefix | code << prefixWidth, prefixWidth + (isTiny ? 1 + TINY_BITS : 5 + length - 1));
        } else if (zeros >= FEWEST_SHIFTED) {
            int shift = Math.min(zeros, FEWEST_SHIFTED + 15);
            long code = 0b011 | (long) (shift - FEWEST_SHIFTED) << 3;
            unsignedAfter(prefix | code << prefixWidth, prefixWidth + 7, value >>> shift);
        } else {
            put(prefix | (0b111 | (length - 1L) << 3) << prefixWidth, prefixWidth + 9);
            bits(value, length - 1);
        }
    }

    public void index(int index, int choices) {
        bits(index, widthOf(choices));
    }

    /** Writes a float without loss. A small whole number takes fewer bits. */
    public void exact(float value) {
        if (bit(Float.compare(value, (short) value) == 0)) {
            signed((short) value);
        } else {
            bits(Float.floatToRawIntBits(value), 32);
        }
    }

    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    static int widthOf(int choices) {
        return 32 - Integer.numberOfLeadingZeros(Math.max(0, choices - 1));
    }

    /** Appends the bits that start at a word of the array. See {@link #WORDS_READ}. */
    public void append(long[] source, int firstWord, int length) {
        makeRoom(length);
        copy(source, firstWord, length, words, size, current);
        truncate(size + length);
    }

    public void append(BitWriter source) {
        append(source.words, 0, source.size);
    }

    /** Leaves arbitrary bits after the copy. */
    private static void copy(long[] source, int firstWord, int length, long[] target, int at, long current) {
        // Most sources are one to three words long, unpredictably, so those all take the same path.
        long first = source[firstWord];
        long second = source[firstWord + 1];
        long last = source[firstWord + 2];
        int word = at >>> 6;
        target[word] = current | first << at;
        target[word + 1] = first >>> 1 >>> ~at | second << at;
        target[word + 2] = second >>> 1 >>> ~at | last << at;
        int copied = WORDS_READ;
        for (; copied * Long.SIZE < length; copied++) {
            long next = source[firstWord + copied];
            target[word + copied] = last >>> 1 >>> ~at | next << at;
            last = next;
        }
        target[word + copied] = last >>> 1 >>> ~at;
    }

    /** Starts a piece, which is a run of bits that other writers can copy. Returns what {@link #endPiece} takes. */
    public int beginPiece() {
        put(0, -size & 63);
        return size >>> 6;
    }

    /** Returns a handle to the bits since {@link #beginPiece}. It is positive unless the piece is empty. */
    public long endPiece(int start) {
        return (long) start << Integer.SIZE | (size - start * Long.SIZE);
    }

    public static int lengthOf(long piece) {
        return (int) piece;
    }

    public void append(BitWriter source, long piece) {
        append(source.words, (int) (piece >>> Integer.SIZE), lengthOf(piece));
    }

    /**
     * Appends a range of another writer's pieces, each after its prefix. This loop writes most of what a large server
     * sends.
     *
     * @param prefixes results of {@link #toPrefix}, or zero for none
     */
    public void appendAll(BitWriter source, int[] prefixes, long[] pieces, int from, int to) {
        int bits = 0;
        for (int i = from; i < to; i++) {
            bits += Integer.SIZE + lengthOf(pieces[i]);
        }
        makeRoom(bits);
        long[] target = words;
        int at = size;
        long word = current;
        for (int i = from; i < to; i++) {
            long prefix = prefixes[i] >>> PREFIX_WIDTH_BITS;
            int width = prefixes[i] & ((1 << PREFIX_WIDTH_BITS) - 1);
            word |= prefix << at;
            target[at >>> 6] = word;
            word = prefix >>> 1 >>> ~at | (word & fitsInWord(at, width));
            at += width;
            copy(source.words, (int) (pieces[i] >>> Integer.SIZE), lengthOf(pieces[i]), target, at, word);
            at += lengthOf(pieces[i]);
            word = target[at >>> 6] & ((1L << at) - 1);
        }
        truncate(at);
    }

    /** All that has been written, which must be no more than 27 bits, as a prefix for {@link #appendAll}. */
    int toPrefix() {
        return (int) words[0] << PREFIX_WIDTH_BITS | size;
    }

    public void copyTo(long[] into, int at) {
        System.arraycopy(words, 0, into, at, (size + 63) / 64);
    }

    /** Pads to a whole byte. The result is valid until the next call. */
    public ByteBuffer toBytes() {
        bits(0, -size & 7);
        if (bytes.capacity() < words.length * 8) {
            bytes = ByteBuffer.allocate(words.length * 8);
            bytesAsWords = bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        }
        // Before Android 14, only a Buffer has these methods.
        ((Buffer) bytesAsWords).clear();
        bytesAsWords.put(words, 0, (size + 63) / 64);
        ((Buffer) bytes).clear().limit(size / 8);
        return bytes;
    }

    /** Like {@link #toBytes()}, into a buffer of the caller's, or a new one if that is too small. */
    public ByteBuffer toBytes(ByteBuffer reused) {
        ByteBuffer written = toBytes();
        ByteBuffer into = reused.capacity() < written.limit() ? ByteBuffer.allocate(written.limit() * 5 / 4) : reused;
        ((Buffer) into).clear();
        ((Buffer) into.put(written)).flip();
        return into;
    }
}
