package dev.precast.internal.save;

import dev.precast.id.ActorId;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.OwnerStats;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Saves and restores the actors of one world, and recognises them under new ids. An actor's <em>identity</em> is its
 * world's key plus its id. A save lists its actor's former identities, so a reference to any of them finds the actor.
 */
public final class Saves {
    private static final int FEWEST_BETWEEN_SWEEPS = 64;

    /** An effect whose source is not in this world yet. */
    private record Orphan(long bearer, long serial) {}

    final Simulation simulation;
    final OwnerStats blankOwnerStats;

    /**
     * Never derived from the world's seed, so that a restarted server does not mistake its predecessor's ids for its
     * own.
     */
    final long worldKey = new SecureRandom().nextLong();

    // An actor can still be saved after its despawn.
    private final Map<ServerActor, Carried> carried = new WeakHashMap<>();

    /** By former identity, the id of the actor that was last restored with it. */
    private final Map<Long, Long> successors = new HashMap<>();

    /** By the identity of their source. */
    private final Map<Long, List<Orphan>> orphans = new HashMap<>();

    private final DespawnedSources bearers;
    private int restoresUntilSweep = FEWEST_BETWEEN_SWEEPS;

    public Saves(Simulation simulation) {
        this.simulation = simulation;
        bearers = new DespawnedSources(simulation);
        blankOwnerStats = OwnerStats.blank(simulation.layout);
    }

    public String save(ServerActor actor) {
        StepContext context = simulation.engine.context;
        long present = context.now;
        // Measured from the present, a despawned actor's timers would end in the past, and a restore would refuse the
        // save.
        context.now = actor.lastTick();
        try {
            return new SaveWriter(this, actor, carried.getOrDefault(actor, new Carried())).write();
        } finally {
            context.now = present;
        }
    }

    /** Finds other actors by their identities, unless the game gives its own translation of ids. */
    public Restoration restore(String text, @Nullable UnaryOperator<ActorId> others) {
        return new Restoration(this, text, others);
    }

    /** Restores in order, and leaves none in the world if one is refused. */
    public List<Restoration> restoreTogether(List<String> texts, Duration offline) {
        List<Restoration> restored = new ArrayList<>();
        Map<Long, ServerActor> byIdentity = new HashMap<>();
        // One change, so that no authority hook sees half of them.
        simulation.beginChange();
        try {
            for (String text : texts) {
                Restoration next = restore(text, null);
                restored.add(next);
                next.identity.ifPresent(identity -> byIdentity.put(identity, next.actor()));
            }
            restored.forEach(each -> each.link(byIdentity));
            long ticks = simulation.layout.ticks(offline);
            for (Restoration each : restored) {
                ServerActor actor = each.actor();
                actor.change(() -> simulation.engine.offlineTime.pass(actor.state(), ticks));
            }
            return restored;
        } catch (RuntimeException refused) {
            restored.forEach(each -> each.actor().despawn());
            throw refused;
        } finally {
            simulation.endChange();
        }
    }

    /**
     * This world's id for an identity, or zero. It is the id of a despawned actor if that actor has not been restored.
     */
    long find(long identity) {
        long own = idInThisWorld(identity);
        Long successor = successors.get(identity);
        return !exists(own) && successor != null && exists(successor) ? successor : own;
    }

    private long idInThisWorld(long identity) {
        long id = identity - worldKey;
        return id >= 1 && id <= simulation.lastId() ? id : 0;
    }

    private boolean exists(long id) {
        return id != 0 && simulation.find(new ActorId(id)) != null;
    }

    /** Makes an actor that has just been restored the source of the effects that it had put on others. */
    void adoptOrphans(ServerActor actor, Carried brought) {
        if (--restoresUntilSweep == 0) {
            sweep();
        }
        carried.put(actor, brought);
        bearers.add(actor);
        brought.absentSources.forEach((serial, source) ->
                orphans.computeIfAbsent(source, key -> new ArrayList<>()).add(new Orphan(actor.idValue(), serial)));

        for (long identity : brought.identities) {
            successors.put(identity, actor.idValue());
            List<Orphan> waiting = orphans.remove(identity);
            if (waiting != null) {
                waiting.forEach(orphan -> adopt(orphan, actor));
            }
            long id = idInThisWorld(identity);
            if (id != 0 && !exists(id)) {
                bearers.of(id).forEach(bearer -> renameSource(bearer, id, actor));
            }
        }
    }

    private void adopt(Orphan orphan, ServerActor source) {
        ServerActor bearer = simulation.find(new ActorId(orphan.bearer));
        if (bearer != null) {
            EffectRows rows = bearer.state().effects;
            int row = rows.findSerial(orphan.serial);
            if (row >= 0 && rows.source(row) == EffectRows.UNKNOWN_SOURCE) {
                setSource(bearer, rows, row, source);
            }
        }
    }

    private void renameSource(long bearerId, long formerId, ServerActor source) {
        ServerActor bearer = simulation.find(new ActorId(bearerId));
        if (bearer != null) {
            renameSource(bearer, bearer.state().effects, formerId, source);
            renameSource(bearer, bearer.state().waiting, formerId, source);
        }
    }

    private static void renameSource(ServerActor bearer, @Nullable EffectRows rows, long formerId, ServerActor source) {
        for (int row = 0; rows != null && row < rows.count(); row++) {
            if (rows.isUsed(row) && rows.source(row) == formerId) {
                setSource(bearer, rows, row, source);
            }
        }
    }

    private static void setSource(ServerActor bearer, EffectRows rows, int row, ServerActor source) {
        // An actor's copy must not become the source of an effect that the original put on that copy.
        if (bearer != source) {
            bearer.change(() -> rows.setSource(row, source.idValue()));
        }
    }

    /** Forgets despawned actors, so that memory grows with the actors present and not with all logins. */
    private void sweep() {
        successors.values().removeIf(id -> !exists(id));
        orphans.values().forEach(list -> list.removeIf(orphan -> !exists(orphan.bearer)));
        orphans.values().removeIf(List::isEmpty);
        restoresUntilSweep = FEWEST_BETWEEN_SWEEPS + simulation.actors().size();
    }
}
