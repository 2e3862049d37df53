package dev.precast.internal.wire;

import dev.precast.prediction.ProtocolException;
import java.nio.ByteBuffer;

/** Reads what {@link BitWriter} wrote. Anything else is a {@link ProtocolException}. */
public final class BitReader {
    private ByteBuffer bytes = ByteBuffer.allocate(0);
    private long position;
    private long limit;

    /** Takes the buffer's remaining bytes, and leaves its position alone. */
    public BitReader over(ByteBuffer source) {
        bytes = source;
        position = source.position() * 8L;
        limit = source.limit() * 8L;
        return this;
    }

    public static void require(boolean condition, String brokenRule) {
        if (!condition) {
            throw new ProtocolException(brokenRule);
        }
    }

    public boolean bit() {
        return bits(1) != 0;
    }

    public long bits(int width) {
        require(position + width <= limit, "a packet ends too early");
        long value = 0;
        for (int got = 0; got < width; ) {
            int offset = (int) (position & 7);
            int take = Math.min(8 - offset, width - got);
            value |= (long) (((bytes.get((int) (position >>> 3)) & 0xFF) >>> offset) & ((1 << take) - 1)) << got;
            got += take;
            position += take;
        }
        return value;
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
        int length = (count(16, "a number is too long") << 2) | (int) bits(2);
        require(length <= 64, "a number is too long");
        return length == 0 ? 0 : (1L << (length - 1)) | bits(length - 1);
    }

    public long unsigned(long max, String brokenRule) {
        long value = unsigned();
        require(value >= 0 && value <= max, brokenRule);
        return value;
    }

    public long signed() {
        return unzigzag(unsigned());
    }

    public int index(int choices) {
        int index = (int) bits(BitWriter.widthOf(choices));
        require(index < choices, "a packet names something that does not exist");
        return index;
    }

    public float finiteFloat() {
        float value = Float.intBitsToFloat((int) bits(32));
        require(Float.isFinite(value), "a number is not finite");
        return value;
    }

    /** The number nearest to a known one that has these low 16 bits. */
    public long near(long known) {
        return known + (short) (bits(16) - known);
    }

    public void requireEnd() {
        require(limit - position < 8, "a packet has bytes left over");
    }

    static long unzigzag(long value) {
        return (value >>> 1) ^ -(value & 1);
    }
}
