package dev.precast.net.internal.replication.wire;

import dev.precast.internal.state.ActorState;
import java.nio.ByteBuffer;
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
        for (int at = 0; at < length; at += 8) {
            long word = 0;
            for (int i = 0; i < Math.min(8, length - at); i++) {
                word |= (source.get(start + at + i) & 0xFFL) << (8 * i);
            }
            words[at / 8] = word;
        }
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
        require(position + width <= limit, "a packet ends too early");
        int word = (int) (position >>> 6);
        long value = words[word] >>> position | words[word + 1] << 1 << ~position;
        position += width;
        return width == 64 ? value : value & ((1L << width) - 1);
    }

    public int count(int max, String brokenRule) {
        int extra = 0;
        while (!bit()) {
            require(++extra < 32, brokenRule);
        }
        long value = ((1L << extra) | bits(extra)) - 1;
        require(value <= max, brokenRule);
        return (int) value;
    }

    public long unsigned() {
        return unsigned(0);
    }

    private long unsigned(int shifted) {
        if (!bit()) {
            return bits(BitWriter.TINY_BITS);
        } else if (!bit()) {
            return withTopBit(BitWriter.TINY_BITS + (int) bits(3));
        } else if (!bit()) {
            int shift = BitWriter.FEWEST_SHIFTED + (int) bits(4);
            require(shifted + shift < 64, "a number is too long");
            return unsigned(shifted + shift) << shift;
        }
        return withTopBit((int) bits(6));
    }

    private long withTopBit(int lowBits) {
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
