package dev.precast.net.internal.wire;

import dev.precast.net.internal.replication.wire.ProtocolException;
import java.nio.ByteBuffer;

/**
 * The four bytes before each of a server's datagrams. They report when the client's latest datagram arrived, which is
 * all that its clock needs. One object is reused for every datagram.
 */
public final class DownHeader {
    public static final int BYTES = 4;

    /** Followed by the server's tick. */
    public static final int CLOCK = 0;

    public static final int SNAPSHOT = 1;
    public static final int FRAGMENT = 2;

    /** Followed by the input of shared actors that has come since the last snapshot. */
    public static final int RELAY = 3;

    private static final int MAX_RUN = 0x3F;
    private static final int NO_REPORT = 255;
    private static final double STEPS_PER_TICK = 4;
    private static final long MAX_TICK = 1L << 53;

    public int kind;
    public int sequence;

    /** The longest run of the client's datagrams found lost since the last report. */
    public int lostRun;

    /** The sequence number of the client's datagram that the report is about. */
    public int echo;

    private int age = NO_REPORT;

    /** Stores the arrival time as an age, counted back from the end of the tick that this datagram carries. */
    public void setArrival(double arrival, long tick) {
        age = (int) Math.max(0, Math.min(NO_REPORT, Math.rint((tick + 1 - arrival) * STEPS_PER_TICK)));
    }

    public void clearReport() {
        age = NO_REPORT;
        lostRun = 0;
    }

    public boolean hasReport() {
        return age != NO_REPORT;
    }

    public double arrival(long tick) {
        return tick + 1 - age / STEPS_PER_TICK;
    }

    public void write(ByteBuffer out) {
        out.put((byte) (kind << 6 | Math.min(lostRun, MAX_RUN)))
                .put((byte) sequence)
                .put((byte) echo)
                .put((byte) age);
    }

    public void read(ByteBuffer in) {
        Messages.require(in, BYTES);
        int first = in.get() & 0xFF;
        kind = first >> 6;
        lostRun = first & MAX_RUN;
        sequence = in.get() & 0xFF;
        echo = in.get() & 0xFF;
        age = in.get() & 0xFF;
    }

    /** The body of a {@link #CLOCK} datagram. */
    public static long readTick(ByteBuffer body) {
        Messages.require(body, Long.BYTES);
        long tick = body.getLong();
        Messages.requireEnd(body);
        if (tick < 0 || tick > MAX_TICK) {
            throw new ProtocolException("the server's tick is out of range");
        }
        return tick;
    }
}
