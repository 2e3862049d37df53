package dev.precast.internal.authority;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.Lifecycle;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.OwnerStats;
import java.util.ArrayDeque;
import java.util.Queue;

/**
 * Creates and removes the actors that steps ask for. A step is promised its spawn's id at once, and the actor is
 * created later, by {@link #keepPromises}.
 */
final class Spawns {
    private final Simulation simulation;
    private final Outbox outbox;
    private final OwnerStats blankStats;

    /** For each promised spawn, in order: its owner's stats at the time of the request. */
    private final Queue<OwnerStats> promisedStats = new ArrayDeque<>();

    /** How many ids past the newest actor's have been given to steps. Those spawns are made before any other actor. */
    private int promised;

    /** No entry of the outbox before this one has a promised id. */
    private int cursor;

    Spawns(Simulation simulation) {
        this.simulation = simulation;
        outbox = simulation.engine.outbox;
        blankStats = OwnerStats.blank(simulation.layout);
    }

    /** Reserves an id for the spawn that has just been put in the outbox. */
    long promiseId() {
        cursor = promised == 0 ? outbox.size() - 1 : cursor;
        promisedStats.add(statsFor(simulation.recent(outbox.get(outbox.size() - 1).actor)));
        return simulation.lastId() + ++promised;
    }

    /** A spawn passes on the stats that it was given, so a grenade's fragments are as strong as the grenade. */
    private OwnerStats statsFor(ServerActor spawner) {
        ActorState state = spawner.state();
        if (state.isSpawn() && state.ownerStats != null) {
            return state.ownerStats;
        }
        OwnerStats last = spawner.lastStats;
        spawner.lastStats = (last == null ? blankStats : last).updatedFrom(state);
        return spawner.lastStats;
    }

    /** The id that the spawn with this handle was promised in the step that has just run, or zero. */
    long promisedId(long handle) {
        for (int i = outbox.size() - 1; i >= cursor && promised > 0; i--) {
            if (isPromised(outbox.get(i)) && outbox.get(i).shot.spawn.handle == handle) {
                return outbox.get(i).shot.spawn.id;
            }
        }
        return 0;
    }

    void keepPromises() {
        while (promised > 0) {
            OutboxEntry entry = outbox.get(cursor++);
            if (isPromised(entry)) {
                promised--;
                entry.handled = true;
                outbox.continueFrom(entry);
                make(simulation.recent(entry.actor), entry.shot, promisedStats.remove());
            }
        }
    }

    private static boolean isPromised(OutboxEntry entry) {
        return entry.kind == OutboxEntry.Kind.ONE_SHOT && !entry.handled && entry.shot.spawn.id != 0;
    }

    private void make(ServerActor spawner, OneShot shot, OwnerStats stats) {
        Lifecycle lifecycle = simulation.engine.lifecycle;
        shot.spawn.id = simulation.lastId() + 1;
        ActorState state =
                lifecycle.createSpawn(new ActorState(simulation.layout), shot, shot.spawn.id, spawner.state());
        state.ownerStats = stats;
        simulation.add(state, spawn -> {
            spawn.checkedView = spawner.checkedView;
            simulation.ownerships.adopt(spawner, shot, spawn);
            lifecycle.equipSpawn(state);
        });
        if (simulation.replicator != null && spawner.state().isShared()) {
            simulation.replicator.raised(spawner, shot);
        }
    }

    void despawn(ServerActor asking, long id) {
        ServerActor named = simulation.actorTable.find(id);
        if (named == asking || (named != null && named.state().isSpawn() && named.sharesGroupWith(asking))) {
            requireNonNull(named).despawnAsSimulated();
        }
    }
}
