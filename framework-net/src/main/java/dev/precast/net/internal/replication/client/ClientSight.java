package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.SharedSight;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.Projection;
import java.util.function.LongPredicate;

/**
 * What a client's steps see outside their own group. The player's steps see shared actors as of the previous tick, and
 * other actors as the view showed them. A rival's view is unknown here, so its steps see every actor's newest state.
 */
final class ClientSight {
    /** The view of the tick being simulated, or between ticks, of the next. */
    long view = View.NONE;

    /** Replaced with each connection. */
    SightHistory history;

    private final Layout layout;
    private final Clock clock;
    private final Members members;
    private final SharedSight shared;
    private final Viewed viewed = new Viewed();
    private final Newest newest = new Newest();
    private final LongPredicate isOnlyObserved = this::isOnlyObserved;
    private boolean isStale = true;

    ClientSight(Layout layout, ClientScene scene) {
        this.layout = layout;
        history = new SightHistory(layout, new SnapshotTicks(layout));
        clock = scene.clock;
        members = scene.members;
        shared = new SharedSight(layout);
    }

    /** Captures the members' visible values before any of them steps. The capture is used until {@link #changed}. */
    void beginSteps() {
        isStale = true;
        if (layout.shares && layout.sight.isUsed) {
            refresh();
        }
    }

    /** Call it whenever a member has changed outside the steps, and after them. */
    void changed() {
        isStale = true;
    }

    private void refresh() {
        for (int i = 0; isStale && i < members.size(); i++) {
            Member member = members.get(i);
            member.isSeen = member.alive;
            if (member.alive) {
                Projection.forSight(member.state, false, member.seen, 0);
            }
        }
        isStale = false;
    }

    long viewOf(long commandView) {
        return commandView == View.OF_TICK ? view : commandView;
    }

    Others ofPlayer(long commandView) {
        if (!layout.shares) {
            return history.at(viewOf(commandView), Long.MAX_VALUE);
        }
        viewed.view = viewOf(commandView);
        return shared.of(viewed, ofRival());
    }

    Others ofRival() {
        refresh();
        return newest;
    }

    boolean wasSent(long id, long commandView) {
        return history.wasSentSince(id, View.from(viewOf(commandView)));
    }

    private boolean isOnlyObserved(long id) {
        return members.lookUp(id) == null;
    }

    /** The history holds one current view, which other callers change, so each call here selects its view again. */
    private final class Viewed implements Others {
        long view;

        @Override
        public boolean find(long id, long[] into) {
            return history.at(view, Long.MAX_VALUE).find(id, into);
        }

        @Override
        public void collect(Nearby search) {
            history.at(view, Long.MAX_VALUE).collect(search);
        }
    }

    private final class Newest implements Others {
        private Others observed() {
            return history.at(View.heldAt(clock.snapshotTick), Long.MAX_VALUE);
        }

        @Override
        public boolean find(long id, long[] into) {
            Member member = members.lookUp(id);
            if (member == null) {
                return observed().find(id, into);
            }
            System.arraycopy(member.seen, 0, into, 0, member.seen.length);
            return member.isSeen;
        }

        @Override
        public void collect(Nearby search) {
            int first = search.size();
            observed().collect(search);
            search.retainFrom(first, isOnlyObserved);
            SightLayout sight = layout.sight;
            for (int i = 0; i < members.size(); i++) {
                Member member = members.get(i);
                if (member.isSeen) {
                    search.offer(
                            member.idValue(),
                            member.rank,
                            sight.coordinate(member.seen, 0),
                            sight.coordinate(member.seen, 1),
                            sight.coordinate(member.seen, 2));
                }
            }
        }
    }
}
