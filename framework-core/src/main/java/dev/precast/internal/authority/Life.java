package dev.precast.internal.authority;

import dev.precast.internal.state.OwnerStats;
import org.jspecify.annotations.Nullable;

/** What the server keeps about an actor's life besides its state. {@link Lives} has the rules for respawns. */
final class Life {
    /** The world's revision at the actor's last respawn; zero if it has never respawned. */
    long revision;

    /** The first tick whose snapshot shows the last respawn; zero if there has been none. */
    long firstTick;

    /** How many entries the outbox had ever held at the last respawn. */
    long entriesBefore;

    /** The number of the outbox entry whose authority hook caused the last respawn, or -1. */
    long respawnedBy = -1;

    /** The actor's targets have been checked against every respawn up to this revision of the world. */
    long checkedRevision;

    /** The targets that the actor's player chose have been checked against every respawn in this tick's snapshot. */
    long checkedView;

    /** The stats that the actor gave its last spawn, kept so that the next spawn can share them. */
    @Nullable
    OwnerStats lastStats;

    /** For an actor that is being added to this world. */
    Life(Simulation simulation) {
        checkedRevision = simulation.revision;
        checkedView = simulation.tick();
    }
}
