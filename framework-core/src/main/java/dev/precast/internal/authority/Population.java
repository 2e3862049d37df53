package dev.precast.internal.authority;

import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.Limits;
import org.jspecify.annotations.Nullable;

/** Counts a world's actors, and enforces the limits that stop runaway spawning. */
final class Population {
    /** The descendants of one actor, the founder: its spawns, their spawns, and so on. */
    static final class Family {
        private final long founder;

        /** Does not count the founder. */
        private int size;

        /** The spawns within {@code size} that steps have asked for, and that do not exist yet. */
        private int promised;

        private Family(long founder) {
            this.founder = founder;
        }
    }

    private static final String WORLD_IS_FULL = "the world has its limit of " + Limits.ACTORS + " actors";
    private static final String FAMILY_IS_FULL =
            "the limit of " + Limits.DESCENDANTS_OF_ONE + " actors that descend from one actor is reached";
    private static final String TOO_MANY_DESCENDANTS =
            "the world has its limit of " + Limits.DESCENDANTS + " actors that other actors spawned";

    private final Simulation simulation;
    private int actors;

    /** The sum of all families' sizes. */
    private int descendants;

    private long reportedTick = Long.MIN_VALUE;

    Population(Simulation simulation) {
        this.simulation = simulation;
    }

    /**
     * Reserves room for a spawn that a step asks for, or returns false. The first refusal in a tick is reported as a
     * fault.
     */
    boolean admit(ServerActor spawner, ArchetypeInfo archetype) {
        if (spawner.spawnsNoMore) {
            return false;
        }
        String limit = limitReached(spawner);
        if (limit == null) {
            Family family = familyOf(spawner);
            family.promised++;
            grow(family, 1);
        } else if (reportedTick != simulation.tick()) {
            reportedTick = simulation.tick();
            simulation.announcer.fault(archetype, spawner.id(), reportedTick, refusal(archetype, limit));
        }
        return limit == null;
    }

    /** Throws if a limit forbids a spawn by server code. */
    void requireRoom(@Nullable ServerActor spawner, ArchetypeInfo archetype) {
        String limit = spawner != null && spawner.spawnsNoMore
                ? "a limit on spawns has stopped its spawner"
                : limitReached(spawner);
        if (limit != null) {
            throw refusal(archetype, limit);
        }
    }

    private @Nullable String limitReached(@Nullable ServerActor spawner) {
        if (actors >= Limits.ACTORS) {
            return WORLD_IS_FULL;
        }
        if (spawner == null) {
            return null;
        }
        boolean familyIsFull = familyOf(spawner).size >= Limits.DESCENDANTS_OF_ONE;
        if (!familyIsFull && descendants < Limits.DESCENDANTS) {
            return null;
        }
        // Stop this spawner for good, or a runaway would refill each place that comes free. The founder and its direct
        // spawns, such as a hero and its turrets, are exempt.
        spawner.spawnsNoMore = isDescendant(spawner) && spawner.state().spawner() != familyOf(spawner).founder;
        return familyIsFull ? FAMILY_IS_FULL : TOO_MANY_DESCENDANTS;
    }

    private static IllegalStateException refusal(ArchetypeInfo archetype, String limit) {
        return new IllegalStateException(archetype + " was not spawned, because " + limit
                + ". Look for a spawn that spawns itself, or for one that never despawns.");
    }

    void added(ServerActor actor) {
        ServerActor spawner = simulation.actorTable.find(actor.state().spawner());
        if (spawner == null) {
            actors++;
            return;
        }
        Family family = familyOf(spawner);
        actor.family = family;
        if (family.promised > 0) {
            family.promised--;
        } else {
            grow(family, 1);
        }
    }

    void despawned(ServerActor actor) {
        if (isDescendant(actor)) {
            grow(familyOf(actor), -1);
        } else {
            actors--;
        }
    }

    private void grow(Family family, int count) {
        family.size += count;
        descendants += count;
        actors += count;
    }

    private static boolean isDescendant(ServerActor actor) {
        return actor.family != null && actor.family.founder != actor.idValue();
    }

    private static Family familyOf(ServerActor actor) {
        if (actor.family == null) {
            actor.family = new Family(actor.idValue());
        }
        return actor.family;
    }
}
