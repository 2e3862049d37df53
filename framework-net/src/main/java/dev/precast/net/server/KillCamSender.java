package dev.precast.net.server;

import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.KillCamMessage;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Sends one client a kill cam, a little in each tick, with the part of its budget that snapshots leave. */
final class KillCamSender {
    private static final int SMALLEST_MESSAGE_BYTES = 256;

    private final Iterator<byte[]> pieces;
    private ByteBuffer unsent = ByteBuffer.allocate(0);
    private boolean isFirst = true;

    KillCamSender(Iterator<byte[]> pieces) {
        this.pieces = pieces;
    }

    boolean isSending() {
        return unsent.hasRemaining() || pieces.hasNext();
    }

    /** The next message, if there is one of at most this size. */
    @Nullable
    ByteBuffer next(int mostBytes, KillCamTurns turns) {
        if (!unsent.hasRemaining() && turns.take()) {
            unsent = ByteBuffer.wrap(pieces.next());
        }
        int length = Math.min(
                unsent.remaining(), Math.min(mostBytes, NetLimits.GAME_MESSAGE_BYTES) - KillCamMessage.HEADER_BYTES);
        if (length <= 0 || length < Math.min(unsent.remaining(), SMALLEST_MESSAGE_BYTES)) {
            return null;
        }
        byte[] bytes = new byte[length];
        unsent.get(bytes);
        ByteBuffer message = KillCamMessage.encode(bytes, isFirst, !isSending());
        isFirst = false;
        return message;
    }
}
