package dev.precast.examples.arena.play;

import dev.precast.actor.Archetype;
import dev.precast.actor.ReadableActor;

/** How a client shows the other fighters. Each kind of fighter has one archetype for each model, called its twin. */
public enum Model {
    /** The client draws them from snapshots, a little in the past. */
    PAST,

    /** The client predicts them, together with the player's own fighter. */
    SHARED;

    private static final String SHARED_PREFIX = "shared.";

    /** The model that this fighter's archetype belongs to. */
    public static Model of(ReadableActor fighter) {
        return fighter.archetype().isPredictedByAll() ? SHARED : PAST;
    }

    /** This model's twin of {@link Fighters#PLAYER}, {@link Fighters#BOT} or {@link Fighters#BOSS}. */
    public Archetype twinOf(Archetype kind) {
        return this == PAST ? kind : Archetype.ref(SHARED_PREFIX + kind.name());
    }

    /** Copies a fighter of the definition file, so that one set of numbers serves both models. */
    static Archetype defineSharedTwin(Archetype kind) {
        Archetype.Builder twin = Archetype.named(SHARED_PREFIX + kind.name()).predictedByAll();
        kind.attributes().forEach(twin::attribute);
        kind.abilities().forEach(twin::ability);
        kind.effects().forEach(twin::effects);
        kind.tags().forEach(twin::tags);
        return twin.replication(kind.replication()).lifespan(kind.lifespan()).build();
    }
}
