package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.ViewedActors;
import dev.precast.internal.state.ActorState;

/** Rebuilds what a player's views showed, from the feed rows that the player's snapshots carried. */
final class SentSight extends ViewedActors {
    private final Observations all;

    SentSight(Layout layout, SnapshotTicks snapshots, Observations all) {
        super(layout, snapshots);
        this.all = all;
    }

    @Override
    protected int count() {
        return all.size();
    }

    @Override
    protected long idAt(int place) {
        return all.id(place);
    }

    @Override
    protected int placeOf(long id) {
        return all.search(id);
    }

    @Override
    protected void read(int place, long snapshot, Sample into) {
        Spans spans = all.get(place).spans;
        spans.read(heldTick(spans, snapshot), into);
    }

    /** The tick of the actor's newest state on the client after it had read {@code snapshot}, or -1. */
    private long heldTick(Spans spans, long snapshot) {
        long tick = spans.newestUpTo(snapshot);
        while (tick >= 0 && tick < snapshot && readUpTo(tick) != tick) {
            tick = spans.newestUpTo(readUpTo(tick));
        }
        return tick;
    }

    /** Whether the client had the actor at this tick, or has been sent it since. */
    boolean wasSentSince(long id, long tick) {
        int place = all.search(id);
        return place >= 0 && all.get(place).spans.wasPresentSince(tick);
    }

    /**
     * Copies the state that the client held once it had read a snapshot, or the oldest that is kept if the budget has
     * starved the actor for longer. Returns false if the client had none.
     */
    boolean readState(long id, long snapshot, ActorState into) {
        int place = all.search(id);
        if (place < 0) {
            return false;
        }
        Spans spans = all.get(place).spans;
        long tick = heldTick(spans, snapshot);
        Feed feed = tick < 0 ? null : spans.feed(spans.spanAt(tick));
        if (feed != null) {
            feed.copy(feed.nearestRow(tick), into);
        }
        return feed != null;
    }
}
