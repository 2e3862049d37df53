package dev.precast.net.simulated;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;

/** A payload and its fate, as a {@link PacketTap} sees it. Immutable, so it may be kept. */
public final class Packet {
    static final long LOST = -1;

    /** Which way a payload travels. */
    public enum Direction {
        /** From the client to the server. */
        UP,
        /** From the server to the client. */
        DOWN
    }

    /** How a payload was sent. */
    public enum Kind {
        /** Unreliable and unordered. */
        DATAGRAM,
        /** Reliable and ordered. */
        MESSAGE
    }

    private final Direction direction;
    private final Kind kind;
    private final byte[] bytes;
    private final long sentNanos;
    private final long arrivalNanos;

    Packet(Direction direction, Kind kind, byte[] bytes, long sentNanos, long arrivalNanos) {
        this.direction = direction;
        this.kind = kind;
        this.bytes = bytes;
        this.sentNanos = sentNanos;
        this.arrivalNanos = arrivalNanos;
    }

    /** Up is towards the server. */
    public Direction direction() {
        return direction;
    }

    /** Whether it is a datagram or a message. */
    public Kind kind() {
        return kind;
    }

    /** A fresh read-only view of the payload. */
    public ByteBuffer bytes() {
        return ByteBuffer.wrap(bytes).asReadOnlyBuffer();
    }

    /** The payload's length in bytes. */
    public int size() {
        return bytes.length;
    }

    /** On the clock of {@link SimulatedNetwork#now()}; over a real connection, since the link was made. */
    public Duration sentAt() {
        return Duration.ofNanos(sentNanos);
    }

    /** When it is due at the other end, on the clock of {@link #sentAt()}; empty if it is lost. */
    public Optional<Duration> arrivesAt() {
        return isLost() ? Optional.empty() : Optional.of(Duration.ofNanos(arrivalNanos));
    }

    /** Whether the link dropped it. Only a severed link drops a message. */
    public boolean isLost() {
        return arrivalNanos == LOST;
    }

    @Override
    public String toString() {
        return direction + " " + kind + " of " + size() + " bytes at " + sentAt() + ", "
                + arrivesAt().map(time -> "due at " + time).orElse("lost");
    }
}
