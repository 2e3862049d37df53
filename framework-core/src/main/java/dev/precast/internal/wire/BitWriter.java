package dev.precast.internal.wire;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Packs values into bits, lowest first. {@link BitReader} undoes each method. */
public final class BitWriter {
    private long[] words = new long[4];
    private int size;
    private @Nullable ByteBuffer bytes;

    /** The bits written so far. */
    public int size() {
        return size;
    }

    public void truncate(int bits) {
        size = bits;
    }

    public boolean bit(boolean set) {
        bits(set ? 1 : 0, 1);
        return set;
    }

    public void bits(long value, int width) {
        int word = size >>> 6;
        int offset = size & 63;
        if (word + 1 >= words.length) {
            words = Arrays.copyOf(words, words.length * 2);
        }
        long low = width == 64 ? value : value & ((1L << width) - 1);
        words[word] = (words[word] & ((1L << offset) - 1)) | (low << offset);
        if (offset + width > 64) {
            words[word + 1] = low >>> (64 - offset);
        }
        size += width;
    }

    /** A number that is usually tiny: one bit for zero, three for one or two, and so on. */
    public void count(int value) {
        long shifted = value + 1L;
        int extra = 63 - Long.numberOfLeadingZeros(shifted);
        bits((1L << extra) | ((shifted ^ (1L << extra)) << (extra + 1)), 2 * extra + 1);
    }

    /** Any 64 bits, as their length and all but the top one. */
    public void unsigned(long value) {
        int length = 64 - Long.numberOfLeadingZeros(value);
        count(length >>> 2);
        bits(length, 2);
        bits(value, Math.max(0, length - 1));
    }

    public void signed(long value) {
        unsigned(zigzag(value));
    }

    public void index(int index, int choices) {
        bits(index, widthOf(choices));
    }

    public void floatBits(float value) {
        bits(Float.floatToRawIntBits(value), 32);
    }

    static long zigzag(long value) {
        return (value << 1) ^ (value >> 63);
    }

    static int widthOf(int choices) {
        return 32 - Integer.numberOfLeadingZeros(Math.max(0, choices - 1));
    }

    public void append(BitWriter source, int from, int length) {
        for (int at = from; at < from + length; at += 64) {
            int offset = at & 63;
            int width = Math.min(64, from + length - at);
            long value = source.words[at >>> 6] >>> offset;
            bits(offset + width > 64 ? value | (source.words[(at >>> 6) + 1] << (64 - offset)) : value, width);
        }
    }

    /** Pads to a whole byte. The result is valid until the next call. */
    public ByteBuffer toBytes() {
        bits(0, -size & 7);
        if (bytes == null || bytes.capacity() < words.length * 8) {
            bytes = ByteBuffer.allocate(words.length * 8);
        }
        bytes.clear();
        for (int word = 0; word * 64 < size; word++) {
            bytes.putLong(word * 8, Long.reverseBytes(words[word]));
        }
        return bytes.limit(size / 8);
    }
}
