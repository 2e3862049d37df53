package dev.precast.net.internal.link;

import org.jspecify.annotations.Nullable;

/** Hands datagrams between the game's thread and the event loop. When full it drops the oldest. */
public final class DatagramQueue {
    public static final int CAPACITY = 256;

    /** Volatile, so that the many polls of an empty queue take no lock. */
    private volatile @Nullable Entry oldest;

    private @Nullable Entry newest;
    private int size;

    public void add(byte[] bytes) {
        add(new Entry(bytes, System.nanoTime()));
    }

    /** Adds a datagram without reading the clock. Do not use it on a queue that {@link #keepNewest} is called on. */
    public void addUntimed(byte[] bytes) {
        add(new Entry(bytes, 0));
    }

    private synchronized void add(Entry entry) {
        if (newest == null) {
            oldest = entry;
        } else {
            newest.next = entry;
        }
        newest = entry;
        if (++size > CAPACITY) {
            removeOldest();
        }
    }

    public byte @Nullable [] poll() {
        return oldest == null ? null : removeOldest();
    }

    private synchronized byte @Nullable [] removeOldest() {
        Entry removed = oldest;
        if (removed == null) {
            return null;
        }
        oldest = removed.next;
        if (--size == 0) {
            newest = null;
        }
        return removed.bytes;
    }

    public synchronized void clear() {
        oldest = null;
        newest = null;
        size = 0;
    }

    /** Keeps the newest datagram and those queued shortly before it, which may be parts of the same snapshot. */
    public synchronized void keepNewest(long windowNanos) {
        for (Entry entry = oldest;
                entry != null && newest != null && newest.queuedNanos - entry.queuedNanos > windowNanos;
                entry = entry.next) {
            removeOldest();
        }
    }

    private static final class Entry {
        final byte[] bytes;
        final long queuedNanos;

        @Nullable
        Entry next;

        Entry(byte[] bytes, long queuedNanos) {
            this.bytes = bytes;
            this.queuedNanos = queuedNanos;
        }
    }
}
