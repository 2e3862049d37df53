package dev.precast.net.internal.udp;

import java.net.InetSocketAddress;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Reads a port's waiting packets, on whichever thread asks for a datagram. One call reads for every connection on the
 * port, including those of other matches. A thread that finds another reading returns at once.
 */
final class PacketReader {
    /** The shortest time between reads, so that an update does not make a system call for every connection. */
    private static final long PAUSE_NANOS = 250_000;

    private static final long NEGLECT_NANOS = 100_000_000;

    private final PacketIn destination;
    private final AtomicBoolean isReading = new AtomicBoolean();

    /** One byte longer than the largest packet, so that an oversized packet can be told from a full-size one. */
    private final byte[] packet = new byte[Packets.MAX_BYTES + 1];

    private final ByteBuffer incoming = ByteBuffer.allocateDirect(packet.length);

    private volatile List<UdpSocket> sockets = List.of();
    private volatile long nextReadNanos = System.nanoTime();

    PacketReader(PacketIn destination) {
        this.destination = destination;
    }

    void readFrom(List<UdpSocket> open) {
        sockets = open;
    }

    /** Reads up to this many packets from each socket. False if they have just been read, or another thread is reading. */
    boolean read(int limit) {
        long start = System.nanoTime();
        if (start - nextReadNanos < 0 || !isReading.compareAndSet(false, true)) {
            return false;
        }
        boolean isFlooded = false;
        try {
            List<UdpSocket> open = sockets;
            for (int i = 0; i < open.size(); i++) {
                isFlooded |= !empty(open.get(i), limit);
            }
        } finally {
            long end = System.nanoTime();
            // A flood gets at most half of the time, so that the game still ticks.
            nextReadNanos = end + Math.max(PAUSE_NANOS, isFlooded ? Math.min(end - start, NEGLECT_NANOS) : 0);
            isReading.set(false);
        }
        return true;
    }

    /**
     * Reads only if no thread has for 100 ms. The event loop calls it, to keep the lanes up while the game is stalled
     * or loading.
     */
    void readIfNeglected(int limit) {
        if (System.nanoTime() - nextReadNanos > NEGLECT_NANOS) {
            read(limit);
        }
    }

    /** Reads until no packet waits. Returns false if it stopped at the limit instead. */
    private boolean empty(UdpSocket socket, int limit) {
        for (int count = 0; count < limit; count++) {
            ((Buffer) incoming).clear();
            InetSocketAddress sender = socket.receive(incoming);
            if (sender == null) {
                return true;
            }
            int length = ((Buffer) incoming).flip().limit();
            incoming.get(packet, 0, length);
            destination.receive(packet, length, sender, socket);
        }
        return false;
    }
}
