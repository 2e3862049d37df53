package dev.precast.internal.save;

import dev.precast.id.ActorId;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.state.EffectRows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the actors that have effects from a despawned source. One pass over the world serves, for the rest of the tick,
 * every source that had despawned by then. So restoring a whole zone takes one pass.
 */
final class DespawnedSources {
    private final Simulation simulation;
    private final Map<Long, Set<Long>> bySource = new HashMap<>();
    private long[] idsAtPass = {};
    private long lastIdAtPass;
    private long tickOfPass = -1;

    DespawnedSources(Simulation simulation) {
        this.simulation = simulation;
    }

    /** The ids of the actors with this source's effects. Some may have despawned, or lost the effect. */
    Set<Long> of(long source) {
        if (tickOfPass != simulation.tick() || source > lastIdAtPass || Arrays.binarySearch(idsAtPass, source) >= 0) {
            pass();
        }
        return bySource.getOrDefault(source, Set.of());
    }

    private void pass() {
        bySource.clear();
        tickOfPass = simulation.tick();
        lastIdAtPass = simulation.lastId();
        idsAtPass = new long[simulation.actors().size()];
        for (int i = 0; i < idsAtPass.length; i++) {
            ServerActor actor = (ServerActor) simulation.actors().get(i);
            idsAtPass[i] = actor.idValue();
            add(actor);
        }
        Arrays.sort(idsAtPass);
    }

    /** Call it also for an actor that has been restored since the pass. */
    void add(ServerActor bearer) {
        if (tickOfPass == simulation.tick()) {
            add(bearer, bearer.state().effects);
            add(bearer, bearer.state().waiting);
        }
    }

    private void add(ServerActor bearer, @Nullable EffectRows rows) {
        for (int row = 0; rows != null && row < rows.count(); row++) {
            if (rows.isUsed(row) && rows.source(row) > 0 && simulation.find(new ActorId(rows.source(row))) == null) {
                bySource.computeIfAbsent(rows.source(row), key -> new LinkedHashSet<>())
                        .add(bearer.idValue());
            }
        }
    }
}
