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

    /** In the word that holds the next bit, all unwritten bits are zero. */
    private long[] words = new long[8];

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
        int at = size;
        int word = at >>> 6;
        if (word + 3 >= words.length) {
            words = Arrays.copyOf(words, 2 * words.length);
        }
        long low = current | value << at;
        long high = value >>> 1 >>> ~at;
        words[word + 1] = high;
        words[word] = low;
        // The mask is all ones if the next bit is in the same word. A branch here could not be predicted.
        current = high | (low & (((at & 63) + width - Long.SIZE) >> 31));
        size = at + width;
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

    /** Appends bits from an array, which must have two words to spare after them. */
    public void append(long[] source, long firstBit, int length) {
        int at = size;
        int word = at >>> 6;
        int lastWord = (at + length) >>> 6;
        if (lastWord + 3 >= words.length) {
            words = Arrays.copyOf(words, 2 * lastWord + 4);
        }
        long[] target = words;
        target[word] = current | BitReader.wordAt(source, firstBit) << at;
        // Most copies end in their first or second word, unpredictably, so both cases take the same path.
        long bit = firstBit + Long.SIZE - (at & 63);
        do {
            target[++word] = BitReader.wordAt(source, bit);
            bit += Long.SIZE;
        } while (word < lastWord);
        truncate(at + length);
    }

    public void append(BitWriter source) {
        append(source.words, 0, source.size);
    }

    public void append(BitWriter source, long piece) {
        append(source.words, piece >>> Integer.SIZE, lengthOf(piece));
    }

    /** A handle to the bits that were written since the writer had this size. It is positive unless there are none. */
    public long pieceSince(int start) {
        return (long) start << Integer.SIZE | (size - start);
    }

    public static int lengthOf(long piece) {
        return (int) piece;
    }

    /** How many bits lie between the end of one piece and the start of another. */
    public static long gapBetween(long piece, long next) {
        return (next >>> Integer.SIZE) - (piece >>> Integer.SIZE) - lengthOf(piece);
    }

    /** The piece that also covers so many of the bits after this one. */
    public static long lengthened(long piece, int bits) {
        return piece + bits;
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
}
