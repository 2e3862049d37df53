package dev.precast.net.internal.replication.server;

/** The latest unbroken run of ticks whose input the server has read. Each packet repeats most of them, in case of loss. */
final class FramesRead {
    private long first;
    private long last;
    private boolean hadViews;

    FramesRead() {
        clear();
    }

    void clear() {
        first = Long.MAX_VALUE;
        last = Long.MIN_VALUE;
    }

    /** Adds a packet's range of ticks, and returns the oldest of them that must be read. */
    long add(long oldest, long newest, boolean withViews) {
        if (oldest > newest) {
            return oldest;
        }
        boolean touches = withViews == hadViews && oldest <= last + 1 && newest >= first;
        long oldestUnread = touches && oldest >= first ? last + 1 : oldest;
        first = touches ? Math.min(first, oldest) : oldest;
        last = touches ? Math.max(last, newest) : newest;
        hadViews = withViews;
        return oldestUnread;
    }
}
