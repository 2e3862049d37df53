package dev.precast.net.internal.wire;

import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.world.Recording;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Encodes the pieces of a kill cam, and reassembles them on the client. */
public final class KillCamMessage {
    public static final int HEADER_BYTES = 2;

    private static final int FIRST = 1;
    private static final int LAST = 2;
    private static final int MOST_BYTES = 16 << 20;

    private ByteArrayOutputStream received = new ByteArrayOutputStream(0);

    public static ByteBuffer encode(byte[] bytes, boolean isFirst, boolean isLast) {
        return Buffers.flipped(ByteBuffer.allocate(HEADER_BYTES + bytes.length)
                .put(Messages.KILL_CAM)
                .put((byte) ((isFirst ? FIRST : 0) | (isLast ? LAST : 0)))
                .put(bytes));
    }

    /** Returns the recording once it is whole. */
    public @Nullable Recording add(ByteBuffer body) {
        Messages.require(body, 1);
        int marks = body.get();
        received = (marks & FIRST) != 0 ? new ByteArrayOutputStream() : received;
        if (received.size() + body.remaining() > MOST_BYTES) {
            throw new ProtocolException("a kill cam is larger than 16 MiB");
        }
        byte[] piece = Messages.readGame(body);
        received.write(piece, 0, piece.length);
        if ((marks & LAST) == 0) {
            return null;
        }
        byte[] whole = received.toByteArray();
        received = new ByteArrayOutputStream(0);
        try {
            return Recording.of(whole);
        } catch (IllegalArgumentException e) {
            throw new ProtocolException("its kill cam was refused. " + e.getMessage());
        }
    }
}
