package dev.precast.internal.authority;

import dev.precast.internal.engine.TickOrder;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.state.Pool;
import java.util.ArrayList;
import java.util.List;

/** Runs the outbox's entries in order, including the entries that are added meanwhile. */
final class OutboxDispatcher {
    private final Simulation simulation;
    private final Outbox outbox;
    private final Pool<AuthorityHook> hooks;
    private final TickOrder order;
    final Lives lives;
    final HookTargets targets;
    private int cursor;

    /** The cues and moments before this index have already been sent by {@link #sendRaised}. */
    private int sentAhead;

    /** The total number of entries that have been cleared from the outbox. */
    private long entriesCleared;

    private final List<ServerActor> despawned = new ArrayList<>();

    OutboxDispatcher(Simulation simulation) {
        this.simulation = simulation;
        outbox = simulation.engine.outbox;
        hooks = new Pool<>(() -> new AuthorityHook(simulation));
        order = new TickOrder(simulation.engine, id -> simulation.recent(id).state());
        lives = new Lives(simulation);
        targets = new HookTargets(simulation);
    }

    void despawned(ServerActor actor) {
        despawned.add(actor);
    }

    /**
     * Runs entries from many actors' steps in {@link TickOrder}, so that the lowest id does not always strike first.
     */
    void runInTurns() {
        simulation.spawns.keepPromises();
        order.arrange();
        run();
    }

    void run() {
        while (outbox.size() > 0 || !despawned.isEmpty()) {
            workOff();
            for (int i = 0; i < despawned.size(); i++) {
                letGo(despawned.get(i));
            }
            despawned.clear();
        }
    }

    private void workOff() {
        try {
            for (; cursor < outbox.size(); cursor++) {
                simulation.spawns.keepPromises();
                int index = order.indexAt(cursor);
                OutboxEntry entry = outbox.get(index);
                if (!entry.handled) {
                    outbox.continueFrom(entry);
                    handle(simulation.recent(entry.actor), index);
                }
            }
        } finally {
            cursor = 0;
            sentAhead = 0;
            entriesCleared += outbox.size();
            order.clear();
            outbox.clear();
        }
    }

    private void letGo(ServerActor gone) {
        simulation.hits.endLife(gone);
        if (gone.published != null) {
            gone.published.despawned();
        }
        if (gone.driver != null) {
            gone.driver.actorGone();
        }
        simulation.ownerships.remove(gone);
    }

    /** Runs a respawning actor's queued entries now, so that none of them affects its next life. */
    void finishLife(ServerActor actor) {
        for (int i = cursor; i < outbox.size(); i++) {
            simulation.spawns.keepPromises();
            int index = order.indexAt(i);
            if (outbox.get(index).actor == actor.idValue() && !outbox.get(index).handled) {
                handle(actor, index);
            }
        }
        simulation.hits.endLife(actor);
        lives.respawned(actor);
        targets.respawned(actor, entriesCleared + outbox.size());
    }

    private void handle(ServerActor actor, int index) {
        OutboxEntry entry = outbox.get(index);
        entry.handled = true;
        switch (entry.kind) {
            case ONE_SHOT -> handleOneShot(actor, entry, index);
            case DESPAWN -> simulation.spawns.despawn(actor, entry.subject);
            case LANDING, LANDED, TURNED_AWAY -> simulation.hits.follow(actor, entry);
            case ARRIVAL -> simulation.hits.arrive(actor, entry);
            case APPLICATION, ADMITTED_APPLICATION, EXECUTION, AFTERMATH, START -> runDeferred(actor, entry);
        }
    }

    private void handleOneShot(ServerActor actor, OutboxEntry entry, int index) {
        switch (entry.shot.kind) {
            case SPAWN -> {} // Spawns.keepPromises has already made the actor.
            case HIT -> simulation.hits.run(actor, entry);
            case CUE -> send(actor, entry, index);
            case MOMENT -> {
                send(actor, entry, index);
                targets.enter(entriesCleared + index, entry.shot.moment.activation);
                try {
                    hooks.add().run(actor, entry);
                } finally {
                    hooks.removeLast();
                    targets.exit();
                }
            }
        }
    }

    private void send(ServerActor actor, OutboxEntry entry, int index) {
        if (index >= sentAhead) {
            actor.tell(entry.shot);
        }
    }

    /** Sends the queued cues and moments now. Call it before their audience changes. */
    void sendRaised() {
        simulation.spawns.keepPromises();
        for (; sentAhead < outbox.size(); sentAhead++) {
            OutboxEntry entry = outbox.get(sentAhead);
            if (!entry.handled
                    && entry.kind == OutboxEntry.Kind.ONE_SHOT
                    && (entry.shot.kind == OneShot.Kind.CUE || entry.shot.kind == OneShot.Kind.MOMENT)) {
                simulation.recent(entry.actor).tell(entry.shot);
            }
        }
    }

    private void runDeferred(ServerActor actor, OutboxEntry deferred) {
        if (!actor.state().closed && actor.beginChange()) {
            try {
                if (deferred.isPredicted) {
                    runPredictable(actor, deferred);
                } else {
                    if (deferred.kind != OutboxEntry.Kind.START) {
                        simulation.interventions.setEffect(deferred.effect, simulation.actorTable);
                    }
                    simulation.engine.authorityEdits.runDeferred(actor.state(), deferred);
                }
            } finally {
                actor.endChange();
            }
        }
    }

    private void runPredictable(ServerActor actor, OutboxEntry deferred) {
        long serverOnlyWork = simulation.engine.context.serverOnlyWork;
        simulation.interventions.setVictim(actor);
        try {
            simulation.engine.runPredictable(actor.state(), deferred);
        } finally {
            simulation.interventions.setVictim(null);
            simulation.interventions.setAttacker(actor, serverOnlyWork == simulation.engine.context.serverOnlyWork);
        }
    }
}
