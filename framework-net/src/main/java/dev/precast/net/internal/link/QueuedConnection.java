package dev.precast.net.internal.link;

import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The game's side of a connection. It shares four queues and the close reason with the code that reads and writes the
 * socket.
 */
public final class QueuedConnection implements Connection {
    public final DatagramQueue datagramsIn = new DatagramQueue();
    public final DatagramQueue datagramsOut = new DatagramQueue();
    public final MessageQueue messagesIn = new MessageQueue();
    public final MessageQueue messagesOut = new MessageQueue();

    private volatile Runnable wakeWire;
    private volatile boolean up;
    private volatile DatagramPath path = DatagramPath.TCP;
    private volatile @Nullable DatagramLane lane;
    private volatile @Nullable String closeReason;
    private volatile @Nullable String reasonToSend;

    public QueuedConnection(Runnable wakeWire) {
        this.wakeWire = wakeWire;
    }

    @Override
    public void sendDatagram(ByteBuffer payload) {
        requireFits(payload, "datagram", MAX_DATAGRAM_BYTES);
        DatagramLane direct = lane;
        if (up && closeReason == null && (direct == null || !direct.send(payload))) {
            datagramsOut.add(copy(payload));
            wakeWire.run();
        }
    }

    @Override
    public void sendMessage(ByteBuffer payload) {
        requireFits(payload, "message", MAX_MESSAGE_BYTES);
        if (closeReason != null) {
            return;
        }
        if (messagesOut.offer(copy(payload))) {
            wakeWire.run();
        } else {
            close(MessageQueue.FULL);
        }
    }

    @Override
    public @Nullable ByteBuffer receiveDatagram() {
        if (reasonToSend != null) {
            return null;
        }
        byte[] datagram = datagramsIn.poll();
        DatagramLane direct = lane;
        return wrap(datagram == null && direct != null && direct.read() ? datagramsIn.poll() : datagram);
    }

    @Override
    public @Nullable ByteBuffer receiveMessage() {
        return reasonToSend == null ? wrap(messagesIn.poll()) : null;
    }

    @Override
    public void close(String reason) {
        if (markClosed(Objects.requireNonNull(reason, "reason"))) {
            reasonToSend = reason;
            wakeWire.run();
        }
    }

    @Override
    public @Nullable String closeReason() {
        return closeReason;
    }

    @Override
    public DatagramPath datagramPath() {
        DatagramLane direct = lane;
        return direct != null && direct.isUp() ? DatagramPath.UDP : path;
    }

    /** Marks the link as up. {@code usual} is the path that datagrams take while no lane is up. */
    public void markUp(DatagramPath usual) {
        path = usual;
        up = true;
    }

    public void useLane(DatagramLane direct) {
        lane = direct;
    }

    /** From any thread: a datagram has come from the peer. */
    public void datagramArrived(byte[] datagram) {
        if (closeReason == null) {
            datagramsIn.addUntimed(datagram);
        }
    }

    /** Records the reason without telling the peer. False if there already is one. */
    public synchronized boolean markClosed(String reason) {
        if (closeReason != null) {
            return false;
        }
        closeReason = reason;
        return true;
    }

    /**
     * Call it when the link has ended. It drops everything that the game can no longer read, since a game may hold this
     * object for a long time.
     */
    public void release() {
        wakeWire = () -> {};
        lane = null;
        datagramsOut.clear();
        messagesOut.clear();
        if (reasonToSend != null) {
            datagramsIn.clear();
            messagesIn.clear();
        }
    }

    /** The reason to send to the peer, once this end has closed. */
    @Nullable
    public String reasonToSend() {
        return reasonToSend;
    }

    private static void requireFits(ByteBuffer payload, String kind, int limit) {
        int size = payload.remaining();
        if (size > limit) {
            throw new IllegalArgumentException("a " + kind + " holds at most " + limit + " bytes, not " + size);
        }
    }

    private static byte[] copy(ByteBuffer payload) {
        byte[] bytes = new byte[payload.remaining()];
        payload.duplicate().get(bytes);
        return bytes;
    }

    private static @Nullable ByteBuffer wrap(byte @Nullable [] bytes) {
        return bytes == null ? null : ByteBuffer.wrap(bytes);
    }
}
