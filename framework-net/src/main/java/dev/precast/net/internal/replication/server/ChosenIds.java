package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.Simulation;

/**
 * The ids of the actors that relevance chose for one client, for recorders. Concealed actors are included, so readers
 * must filter them out.
 */
final class ChosenIds {
    private final Simulation simulation;
    private final Observations all;
    private final Acks acks;
    private long[] ids = {};
    private boolean isStale;
    private long revisionAtTick = -1;

    ChosenIds(Simulation simulation, Observations all, Acks acks) {
        this.simulation = simulation;
        this.all = all;
        this.acks = acks;
    }

    /** The ids in ascending order. The same array is returned until they change. */
    long[] ids() {
        return ids;
    }

    /**
     * Call it after a full round of relevance. The choice counts for the last tick, unless that tick's snapshot is
     * written or the world has changed since. It then counts from the next tick.
     */
    void chosenAnew() {
        isStale = true;
        if (simulation.revision == revisionAtTick && acks.lastTick != simulation.tick()) {
            added();
        }
    }

    void added() {
        isStale = true;
        if (!simulation.taps.isEmpty()) {
            note();
        }
    }

    /** Call it at the end of a tick, once recorders have finished with the previous tick. */
    void beginFrame() {
        revisionAtTick = simulation.revision;
        if (isStale) {
            note();
        }
    }

    void note() {
        isStale = false;
        int matched = 0;
        for (int place = 0; place < all.size() && matched >= 0; place++) {
            if (all.priority(place) > 0) {
                matched = matched < ids.length && ids[matched] == all.id(place) ? matched + 1 : -1;
            }
        }
        if (matched != ids.length) {
            ids = new long[all.chosenCount()];
            for (int place = 0, count = 0; place < all.size(); place++) {
                if (all.priority(place) > 0) {
                    ids[count++] = all.id(place);
                }
            }
        }
    }
}
