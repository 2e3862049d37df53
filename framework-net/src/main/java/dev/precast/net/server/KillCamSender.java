package dev.precast.net.server;

import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.wire.KillCamMessage;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Sends one client a kill cam, a little in each tick, with the part of its budget that snapshots leave, or else a reserved share. */
final class KillCamSender {
    private static final int SMALLEST_MESSAGE_BYTES = 256;

    /** It may take 1/{@code RESERVED_SHARE} of a full budget, or it would never arrive in a crowd. */
    private static final int RESERVED_SHARE = 8;

    private final Iterator<byte[]> pieces;
    private final double reservedPerTick;
    private double reserved;
    private ByteBuffer unsent = ByteBuffer.allocate(0);
    private boolean isFirst = true;

    KillCamSender(Iterator<byte[]> pieces, double budgetPerTick) {
        reservedPerTick = budgetPerTick / RESERVED_SHARE;
        this.pieces = pieces;
    }

    boolean isSending() {
        return unsent.hasRemaining() || pieces.hasNext();
    }

    /** Call it once a tick. Returns the next message, if one fits. */
    @Nullable
    ByteBuffer next(int spareBytes, KillCamTurns turns) {
        reserved += reservedPerTick;
        int mostBytes = Math.max(spareBytes, (int) reserved);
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
        reserved = Math.max(0, reserved - message.remaining());
        return message;
    }
}
