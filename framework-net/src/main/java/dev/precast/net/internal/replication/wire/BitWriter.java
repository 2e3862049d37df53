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
    private long[] words = new long[4];

    private int size;
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private LongBuffer bytesAsWords = bytes.asLongBuffer();

    /** The bits written so far. */
    public int size() {
        return size;
    }

    public void truncate(int bits) {
        size = bits;
        words[bits >>> 6] &= (1L << bits) - 1;
    }

    public boolean bit(boolean set) {
        bits(set ? 1 : 0, 1);
        return set;
    }

    public void bits(long value, int width) {
        int word = size >>> 6;
        int offset = size & 63;
        if (word + 2 >= words.length) {
            words = Arrays.copyOf(words, words.length * 2);
        }
        long low = width == 64 ? value : value & ((1L << width) - 1);
        words[word] |= low << offset;
        words[word + 1] = low >>> 1 >>> (63 - offset);
        size += width;
    }

    /** A number that is usually tiny: one bit for zero, three for one or two, and so on. */
    public void count(int value) {
        long shifted = value + 1L;
        int extra = 63 - Long.numberOfLeadingZeros(shifted);
        bits((1L << extra) | ((shifted ^ (1L << extra)) << (extra + 1)), 2 * extra + 1);
    }

    /**
     * Writes any 64 bits in one of four forms: tiny, short, shifted or long. The shifted form drops the trailing zeros
     * of a round float. The short and long forms write the length and then all but the top bit.
     */
    public void unsigned(long value) {
        int length = 64 - Long.numberOfLeadingZeros(value);
        int zeros = Long.numberOfTrailingZeros(value);
        if (length <= TINY_BITS) {
            bits(value << 1, 1 + TINY_BITS);
        } else if (length <= SHORT_BITS) {
            bits(0b01 | (length - TINY_BITS - 1L) << 2 | value << 5, 5 + length - 1);
        } else if (zeros >= FEWEST_SHIFTED) {
            int shift = Math.min(zeros, FEWEST_SHIFTED + 15);
            bits(0b011 | (long) (shift - FEWEST_SHIFTED) << 3, 7);
            unsigned(value >>> shift);
        } else {
            bits(0b111 | (length - 1L) << 3, 9);
            bits(value, length - 1);
        }
    }

    public void signed(long value) {
        bit(value < 0);
        unsigned(Math.abs(value));
    }

    /** Like {@link #unsigned}, but zero takes only one bit. */
    public void optional(long value) {
        if (bit(value != 0)) {
            unsigned(value);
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

    /** Appends the bits that start at a word of the array, which must have a word to spare after them. */
    public void append(long[] source, int firstWord, int length) {
        // Most chunks are one or two words long, unpredictably, so both cases take the same path without a branch.
        bits(source[firstWord], Math.min(64, length));
        int word = firstWord + 1;
        int left = Math.max(0, length - 64);
        for (; left > 64; left -= 64) {
            bits(source[word++], 64);
        }
        bits(source[word], left);
    }

    public void append(BitWriter source) {
        append(source.words, 0, source.size);
    }

    /** Appends part of another writer's bits, starting at a word that {@link #alignToWord} returned. */
    public void append(BitWriter source, int firstWord, int length) {
        append(source.words, firstWord, length);
    }

    /** Pads to a whole word, and returns the number of the next. */
    public int alignToWord() {
        bits(0, -size & 63);
        return size >>> 6;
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
