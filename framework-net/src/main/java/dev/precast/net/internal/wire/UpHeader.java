package dev.precast.net.internal.wire;

import java.nio.ByteBuffer;

/** The five bytes before a client's input. One object is reused for every datagram. */
public final class UpHeader {
    public static final int BYTES = 5;

    /** A {@link #heldMillis} that means 255 ms or more, from which no round trip can be computed. */
    public static final int HELD_TOO_LONG = 255;

    private static final int HAS_ACK = 0x80;
    private static final int LOSSY = 0x40;
    private static final int HEAVY_LOSS = 0x20;
    private static final int ROLLBACKS = 0x1F;

    public boolean hasAck;

    /** Whether the client is losing datagrams, so that a snapshot in fragments may never complete. */
    public boolean lossy;

    /** Whether it has lately lost so many that the link may be full. */
    public boolean heavyLoss;

    /** Only the low five bits travel. */
    public int rollbacks;

    public int sequence;

    /** The newest snapshot's tick. Only the low sixteen bits travel. */
    public int ack;

    /** The time from that snapshot's arrival to this datagram. */
    public int heldMillis;

    public void write(ByteBuffer out) {
        out.put((byte) ((hasAck ? HAS_ACK : 0)
                        | (lossy ? LOSSY : 0)
                        | (heavyLoss ? HEAVY_LOSS : 0)
                        | (rollbacks & ROLLBACKS)))
                .put((byte) sequence)
                .putChar((char) ack)
                .put((byte) Math.min(heldMillis, HELD_TOO_LONG));
    }

    public void read(ByteBuffer in) {
        Messages.require(in, BYTES);
        int flags = in.get();
        hasAck = (flags & HAS_ACK) != 0;
        lossy = (flags & LOSSY) != 0;
        heavyLoss = (flags & HEAVY_LOSS) != 0;
        rollbacks = flags & ROLLBACKS;
        sequence = in.get() & 0xFF;
        ack = in.getChar();
        heldMillis = in.get() & 0xFF;
    }

    /** Expands {@link #ack} to the latest tick with those low bits that is not after {@code lastSentTick}. */
    public long ackedTick(long lastSentTick) {
        return lastSentTick - ((lastSentTick - ack) & 0xFFFF);
    }

    public int rollbacksSince(int earlier) {
        return (rollbacks - earlier) & ROLLBACKS;
    }
}
