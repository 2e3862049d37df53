package dev.precast.net.netty;

import dev.precast.net.internal.link.MessageQueue;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Keeps each message that was sent until the peer's receipt covers it, so that a new stream can go on where the last one ended. */
final class Redelivery {
    // Past either of these, messages wait in the outbox.
    private static final int MAX_UNCONFIRMED = 1024;
    private static final int MAX_UNCONFIRMED_BYTES = 256 * 1024;

    /** A receipt goes out after a quarter of either limit, so that the peer rarely has to wait. */
    private static final int RECEIPTS_PER_WINDOW = 4;

    private final ArrayDeque<byte[]> unconfirmed = new ArrayDeque<>();
    private final ArrayDeque<byte[]> toResend = new ArrayDeque<>();
    private long confirmed;
    private int unconfirmedBytes;
    private boolean isPaused;

    private long received;
    private int receivedSinceReceipt;
    private int bytesSinceReceipt;

    /** The next message for the stream, if one may go now. */
    byte @Nullable [] next(MessageQueue outbox) {
        if (isPaused || unconfirmed.size() >= MAX_UNCONFIRMED || unconfirmedBytes >= MAX_UNCONFIRMED_BYTES) {
            return null;
        }
        byte[] message = toResend.isEmpty() ? outbox.poll() : toResend.remove();
        if (message != null) {
            unconfirmed.add(message);
            unconfirmedBytes += message.length;
        }
        return message;
    }

    /** Whether the present stream has been given every message that has left the outbox. */
    boolean isUpToDate() {
        return !isPaused && toResend.isEmpty();
    }

    boolean awaitsReceipt() {
        return !unconfirmed.isEmpty();
    }

    /** The stream is gone. Nothing more is sent until a receipt says what arrived. */
    void pause() {
        isPaused = true;
    }

    /** False for a count that goes backwards, or includes messages that were never sent. */
    boolean isPossible(long count) {
        return count >= confirmed && count - confirmed <= unconfirmed.size();
    }

    /**
     * Takes a receipt that has passed {@link #isPossible}. After a pause, the messages that it does not cover are sent
     * again.
     */
    void confirm(long count) {
        for (; confirmed < count; confirmed++) {
            unconfirmedBytes -= unconfirmed.remove().length;
        }
        if (isPaused) {
            isPaused = false;
            unconfirmedBytes = 0;
            while (!unconfirmed.isEmpty()) {
                toResend.addFirst(unconfirmed.removeLast());
            }
        }
    }

    /** Counts a message from the peer. Returns whether a receipt is due. */
    boolean countReceived(int bytes) {
        received++;
        bytesSinceReceipt += bytes;
        return ++receivedSinceReceipt >= MAX_UNCONFIRMED / RECEIPTS_PER_WINDOW
                || bytesSinceReceipt >= MAX_UNCONFIRMED_BYTES / RECEIPTS_PER_WINDOW;
    }

    /** The count for a receipt that is about to be sent. */
    long takeReceipt() {
        receivedSinceReceipt = 0;
        bytesSinceReceipt = 0;
        return received;
    }
}
