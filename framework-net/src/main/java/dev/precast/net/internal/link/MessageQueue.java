package dev.precast.net.internal.link;

import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Hands messages between the game's thread and the event loop. When it is full, {@link #offer} returns false. */
public final class MessageQueue {
    public static final int MAX_COUNT = 4096;
    public static final int MAX_BYTES = 4 * 1024 * 1024;
    public static final String FULL =
            "too many messages are waiting: the limit is " + MAX_COUNT + " messages or " + MAX_BYTES + " bytes";

    private final ArrayDeque<byte[]> messages = new ArrayDeque<>();
    private int bytes;

    /** Lets the many polls of an empty queue take no lock. */
    private volatile boolean isEmpty = true;

    public synchronized boolean offer(byte[] message) {
        if (messages.size() == MAX_COUNT || bytes + message.length > MAX_BYTES) {
            return false;
        }
        bytes += message.length;
        isEmpty = false;
        return messages.add(message);
    }

    public byte @Nullable [] poll() {
        return isEmpty ? null : remove();
    }

    private synchronized byte @Nullable [] remove() {
        byte[] message = messages.poll();
        if (message != null) {
            bytes -= message.length;
        }
        isEmpty = messages.isEmpty();
        return message;
    }

    public synchronized void clear() {
        messages.clear();
        bytes = 0;
        isEmpty = true;
    }

    public boolean isEmpty() {
        return isEmpty;
    }
}
