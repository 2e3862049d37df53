package dev.precast.examples.tools.bench;

import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * A connection that notes the sizes of the datagrams that the game sends in each frame. While the game is paused it
 * sends as many of the same sizes, which shows what the bare transport costs.
 */
final class Understudy implements Connection {
    private static final byte FILLER = -1;
    private static final int END_OF_FRAME = -1;

    private final Connection connection;
    private final ByteBuffer filler = ByteBuffer.allocate(MAX_DATAGRAM_BYTES);

    /** A ring, which holds a few seconds. */
    private final int[] sizes = new int[1024];

    /** The game's datagrams that arrived during its pause. Dropping them would make a clean link look lossy. */
    private final Queue<ByteBuffer> held = new ArrayDeque<>();

    private long noted;
    private long repeated;
    private long datagrams;
    private boolean peerIsBare;

    Understudy(Connection connection) {
        this.connection = connection;
        Arrays.fill(filler.array(), FILLER);
    }

    /** How many it has sent and received. */
    long datagrams() {
        return datagrams;
    }

    /** Whether the other end's game was paused when it sent its last datagram. */
    boolean peerIsBare() {
        return peerIsBare;
    }

    void endGameFrame() {
        note(END_OF_FRAME);
    }

    /**
     * Holds back the game's incoming datagrams, and sends filler in the sizes of the oldest game frame not yet
     * repeated.
     */
    void bareFrame() {
        for (ByteBuffer datagram; (datagram = nextOfTheGame()) != null; ) {
            held.add(ByteBuffer.allocate(datagram.remaining()).put(datagram).flip());
        }
        repeated = Math.max(repeated, noted - sizes.length);
        for (int size; repeated < noted && (size = sizes[(int) (repeated++ % sizes.length)]) != END_OF_FRAME; ) {
            datagrams++;
            connection.sendDatagram(filler.clear().limit(size));
        }
    }

    private void note(int size) {
        sizes[(int) (noted++ % sizes.length)] = size;
    }

    @Override
    public void sendDatagram(ByteBuffer payload) {
        note(payload.remaining());
        datagrams++;
        connection.sendDatagram(payload);
    }

    @Override
    public @Nullable ByteBuffer receiveDatagram() {
        return held.isEmpty() ? nextOfTheGame() : held.remove();
    }

    private @Nullable ByteBuffer nextOfTheGame() {
        for (ByteBuffer datagram; (datagram = connection.receiveDatagram()) != null; ) {
            datagrams++;
            peerIsBare = isFiller(datagram);
            if (!peerIsBare) {
                return datagram;
            }
        }
        return null;
    }

    // The game's own datagrams never begin with five such bytes and end with one.
    private static boolean isFiller(ByteBuffer datagram) {
        return datagram.remaining() > Integer.BYTES
                && datagram.getInt(datagram.position()) == FILLER
                && datagram.get(datagram.position() + Integer.BYTES) == FILLER
                && datagram.get(datagram.limit() - 1) == FILLER;
    }

    @Override
    public void sendMessage(ByteBuffer payload) {
        connection.sendMessage(payload);
    }

    @Override
    public @Nullable ByteBuffer receiveMessage() {
        return connection.receiveMessage();
    }

    @Override
    public void close(String reason) {
        connection.close(reason);
    }

    @Override
    public @Nullable String closeReason() {
        return connection.closeReason();
    }

    @Override
    public DatagramPath datagramPath() {
        return connection.datagramPath();
    }
}
