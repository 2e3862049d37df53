package dev.precast.internal.authority;

import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import java.util.function.LongPredicate;

/**
 * What a player's spawn sees on the server: the actors in the player's view, and all other actors as an NPC sees them.
 * So a mine works however far away its owner is, and the owner needs no extra data.
 */
final class SpawnSight implements Others {
    private final WorldSight world;
    private final long[] unused;
    private final LongPredicate isLeftOut = this::isLeftOut;
    private Others shown = Others.NOBODY;
    private long shownTick;

    SpawnSight(WorldSight world, SightLayout layout) {
        this.world = world;
        unused = new long[layout.size];
    }

    Others of(Others view, long viewTick) {
        shown = view;
        shownTick = viewTick;
        return this;
    }

    @Override
    public boolean find(long id, long[] into) {
        return shown.find(id, into) || (world.appearedBefore(id, shownTick) && world.find(id, into));
    }

    @Override
    public void collect(Nearby search) {
        shown.collect(search);
        int first = search.size();
        world.collect(search);
        search.retainFrom(first, isLeftOut);
    }

    /** Skip actors that are newer than the view. The client may be about to see them, and could not predict a hit. */
    private boolean isLeftOut(long id) {
        return !shown.find(id, unused) && world.appearedBefore(id, shownTick);
    }
}
