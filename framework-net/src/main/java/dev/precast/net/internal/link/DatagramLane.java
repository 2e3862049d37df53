package dev.precast.net.internal.link;

import java.nio.ByteBuffer;

/** A path for datagrams that bypasses the connection's stream. The game's thread calls it. */
public interface DatagramLane {
    /** False if the datagram must take the stream instead. The buffer's position stays where it was. */
    boolean send(ByteBuffer payload);

    /**
     * Moves the datagrams that have arrived into the connection's inbox. Returns false if it skipped the read, as when
     * the socket has just been read.
     */
    boolean read();

    boolean isUp();
}
