package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.sight.ViewedActors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Which of one client's recent snapshots brought it up to date on one actor, as runs of snapshots, oldest first. Nearly
 * always there is one run, which is still open, so a snapshot writes nothing here. A run ends where the budget skips
 * the actor, and where its audience changes. The runs decide which acks are valid baselines, and which state a player's
 * view showed.
 */
final class Spans {
    private static final int FIRST = 0;
    private static final int LAST = 1;
    private static final int FEED = 2;
    private static final int SIGHT = 3;
    private static final long OPEN = Long.MAX_VALUE;
    private static final long[] NO_RUNS = {};

    private final Feeds feeds;
    private final int stride;

    /** The runs that have ended. The open run's number is {@link #end}. */
    private long[] words = NO_RUNS;

    private int end;
    private long openFirst = OPEN;
    private int openFeed;

    Spans(Feeds feeds, SightLayout sight) {
        this.feeds = feeds;
        stride = SIGHT + (sight.isUsed ? sight.size : 0);
    }

    void clear() {
        end = 0;
        openFirst = OPEN;
    }

    boolean isEmpty() {
        return end == 0 && !isOpen();
    }

    /**
     * Notes that a snapshot brings the client up to date.
     *
     * @param feed the slot of the feed, or {@link Feeds#NONE} if the snapshot says that the actor has left sight
     * @param previous the tick of the snapshot before it
     * @param oldestView the oldest tick that a view can still show; runs that no such view needs are dropped
     */
    void include(long tick, int feed, long previous, long oldestView) {
        if (isOpen() && openFeed == feed) {
            return;
        }
        close(previous);
        forgetBefore(oldestView);
        openFirst = tick;
        openFeed = feed;
    }

    /**
     * Ends the open run at this snapshot. It copies the values that steps can see, because the client may keep showing
     * that state after the feed has dropped its row.
     */
    void close(long last) {
        if (isOpen()) {
            int span = end;
            if (end == words.length) {
                words = Arrays.copyOf(words, Math.max(stride, 2 * end));
            }
            words[span + FIRST] = openFirst;
            words[span + LAST] = last;
            words[span + FEED] = openFeed;
            end += stride;
            openFirst = OPEN;
            Feed feed = feed(span);
            if (feed != null && stride > SIGHT) {
                System.arraycopy(
                        feed.words(), feed.sightAt(feed.nearestRow(last)), words, span + SIGHT, stride - SIGHT);
            }
        }
    }

    boolean isOpen() {
        return openFirst != OPEN;
    }

    /** The first snapshot of the open run; the greatest long if there is none. */
    long openSince() {
        return openFirst;
    }

    private long first(int span) {
        return span == end ? openFirst : words[span + FIRST];
    }

    private long last(int span) {
        return span == end ? OPEN : words[span + LAST];
    }

    /** The newest snapshot up to this tick that brought the client up to date, or -1. The tick must be a snapshot's. */
    long newestUpTo(long tick) {
        int span = spanAt(tick);
        return span < 0 ? -1 : Math.min(tick, last(span));
    }

    /** The run that holds this tick, or else the last one before it; -1 if there is none. */
    int spanAt(long tick) {
        int span = end;
        while (span >= 0 && first(span) > tick) {
            span -= stride;
        }
        return Math.max(-1, span);
    }

    /** Null for a run in which the actor was out of sight. */
    @Nullable
    Feed feed(int span) {
        int slot = span == end ? openFeed : (int) words[span + FEED];
        return slot == Feeds.NONE ? null : feeds.at(slot);
    }

    /** Reads the values that steps can see of the actor, as of a snapshot in one of the runs. */
    void read(long tick, ViewedActors.Sample into) {
        int span = spanAt(tick);
        Feed feed = span < 0 ? null : feed(span);
        if (feed == null) {
            into.clear();
        } else if (tick == last(span)) {
            into.set(words, span + SIGHT, tick >= feed.despawnTick);
        } else {
            into.set(feed.words(), feed.sightAt(feed.nearestRow(tick)), tick >= feed.despawnTick);
        }
    }

    /** Whether the client had the actor in sight at this tick, or has been sent it since. */
    boolean wasPresentSince(long tick) {
        for (int span = Math.max(0, spanAt(tick)); span < end || (span == end && isOpen()); span += stride) {
            Feed feed = feed(span);
            if (feed != null && feed.despawnTick > Math.min(last(span), Math.max(tick, first(span)))) {
                return true;
            }
        }
        return false;
    }

    /** Drops the runs that no view from this tick on can need. */
    private void forgetBefore(long tick) {
        int first = spanAt(tick);
        if (first > 0) {
            end -= first;
            System.arraycopy(words, first, words, 0, end);
        }
    }
}
