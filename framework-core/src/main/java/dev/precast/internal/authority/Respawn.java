package dev.precast.internal.authority;

/** When an actor last respawned. {@link Lives} has the rules for respawns. */
final class Respawn {
    /** Shared by every actor that has never respawned, so it is never changed. */
    static final Respawn NONE = new Respawn(0, 0);

    /** The world's revision at the respawn. */
    final long revision;

    /** The first tick whose snapshot shows the respawn. */
    final long firstTick;

    /** How many entries the outbox had ever held at the respawn. */
    long entriesBefore;

    /** The number of the outbox entry whose authority hook caused the respawn, or -1. */
    long respawnedBy = -1;

    Respawn(long revision, long firstTick) {
        this.revision = revision;
        this.firstTick = firstTick;
    }
}
