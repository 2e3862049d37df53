package dev.precast.net.internal.replication.wire;

import dev.precast.internal.state.ActorState;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Reads what {@link BitWriter} wrote. Anything else is a {@link ProtocolException}. */
public final class BitReader {
    /** A copy of the bytes, with a word to spare, so that any read is two shifts. */
    private long[] words = new long[8];

    private long position;
    private long limit;

    /** Null unless someone counts what the bits are spent on. */
    public @Nullable Tally tally;

    public BitReader() {}

    /** Reads bits that this process has written, in place. */
    public BitReader(long[] source, long firstBit) {
        words = source;
        position = firstBit;
        limit = (source.length - 1L) * Long.SIZE;
    }

    /** Takes the buffer's remaining bytes, and leaves its position alone. */
    public BitReader over(ByteBuffer source) {
        int start = source.position();
        int length = source.remaining();
        if (length / 8 + 2 > words.length) {
            words = new long[length / 4 + 2];
        }
        boolean isBigEndian = source.order() == ByteOrder.BIG_ENDIAN;
        for (int word = 0; word < length / 8; word++) {
            long bytes = source.getLong(start + 8 * word);
            words[word] = isBigEndian ? Long.reverseBytes(bytes) : bytes;
        }
        long last = 0;
        for (int at = length - 1; at >= (length & ~7); at--) {
            last = last << 8 | (source.get(start + at) & 0xFF);
        }
        words[length / 8] = last;
        position = 0;
        limit = length * 8L;
        if (tally != null) {
            tally.beginPacket();
        }
        return this;
    }

    /** Tells the tally, if there is one, what the bits since the last charge were spent on. */
    public void charge(Spent what, long index) {
        if (tally != null) {
            tally.charge(what, index, position);
        }
    }

    /**
     * Assigns the charges since the last such call to an actor, or with {@link Tally#NO_ACTOR} to the snapshot itself.
     */
    public void chargeTo(long actor, @Nullable ActorState state) {
        if (tally != null) {
            tally.charge(actor == Tally.NO_ACTOR ? Spent.SNAPSHOT_HEADER : Spent.ACTOR_HEADER, 0, position);
            tally.assign(actor, state);
        }
    }

    public static void require(boolean condition, String brokenRule) {
        if (!condition) {
            throw new ProtocolException(brokenRule);
        }
    }

    public boolean bit() {
        require(position < limit, "a packet ends too early");
        return (words[(int) (position >>> 6)] >>> position++ & 1) != 0;
    }

    public long bits(int width) {
        long value = BitWriter.lowBits(peek(), width);
        skip(width);
        return value;
    }

    /** The next 64 bits. Those past the end are arbitrary, and {@link #skip} refuses to pass over them. */
    private long peek() {
        return wordAt(words, position);
    }

    static long wordAt(long[] words, long bit) {
        int word = (int) (bit >>> 6);
        return words[word] >>> bit | words[word + 1] << 1 << ~bit;
    }

    private void skip(int width) {
        require(position + width <= limit, "a packet ends too early");
        position += width;
    }

    public int count(int max, String brokenRule) {
        long next = peek();
        int extra = Math.min(32, Long.numberOfTrailingZeros(next));
        skip(extra < 32 ? 2 * extra + 1 : extra);
        long value = ((1L << extra) | BitWriter.lowBits(next >>> (extra + 1), extra)) - 1;
        require(value <= max, brokenRule);
        return (int) value;
    }

    public long unsigned() {
        return unsigned(0);
    }

    private long unsigned(int shifted) {
        long next = peek();
        if ((next & 0b11) != 0b11) {
            // Tiny and short numbers alternate unpredictably, so both are read without a branch.
            int isShort = (int) next & 1;
            int lowBits = BitWriter.TINY_BITS + ((int) next >>> 2 & 7) * isShort;
            skip(1 + 4 * isShort + lowBits);
            return (long) isShort << lowBits | BitWriter.lowBits(next >>> (1 + 4 * isShort), lowBits);
        }
        if (bits(3) == 0b011) {
            int shift = BitWriter.FEWEST_SHIFTED + (int) bits(4);
            require(shifted + shift < 64, "a number is too long");
            return unsigned(shifted + shift) << shift;
        }
        int lowBits = (int) bits(6);
        return 1L << lowBits | bits(lowBits);
    }

    public long optional() {
        return bit() ? unsigned() : 0;
    }

    public long unsigned(long max, String brokenRule) {
        long value = unsigned();
        require(value >= 0 && value <= max, brokenRule);
        return value;
    }

    public long signed() {
        return bit() ? -unsigned() : unsigned();
    }

    public int index(int choices) {
        int index = (int) bits(BitWriter.widthOf(choices));
        require(index < choices, "a packet names something that does not exist");
        return index;
    }

    public float exact() {
        float value = bit() ? (float) signed() : Float.intBitsToFloat((int) bits(32));
        require(Float.isFinite(value), "a number is not finite");
        return value;
    }

    /** The number nearest to a known one that has these low 16 bits. */
    public long near(long known) {
        return known + (short) (bits(16) - known);
    }

    /** Whether an optional last part follows. It starts with a set bit, and padding has none. */
    public boolean hasTrailer() {
        return position < limit && bit();
    }

    public void requireEnd() {
        require(limit - position < 8, "a packet has bytes left over");
        if (tally != null) {
            position = limit;
            chargeTo(Tally.NO_ACTOR, null);
            tally.endPacket();
        }
    }

    static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
