package dev.precast.examples.arena.play;

import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.ReadableActor;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Variable;
import org.jspecify.annotations.Nullable;

/** The arena's archetypes, and common queries about fighters. */
public final class Fighters {
    public static final Archetype PLAYER = Archetype.ref("arena.player");
    public static final Archetype BOT = Archetype.ref("arena.bot");
    public static final Archetype BOSS = Archetype.ref("arena.boss");
    /** A fireball in flight. */
    public static final Archetype MISSILE = Archetype.ref("arena.missile");
    /** The seeker's homing missile. */
    public static final Archetype DART = Archetype.ref("arena.dart");

    private static final Archetype SHARED_BOSS = Model.SHARED.twinOf(BOSS);

    public static final IntVariable KILLS = Variable.ofInt("arena.kills").build();
    public static final IntVariable DEATHS = Variable.ofInt("arena.deaths").build();

    private Fighters() {}

    /** True for a dead fighter too. */
    public static boolean isFighter(ActorView actor) {
        return actor.exists() && isFighterKind(actor.archetype());
    }

    static boolean isFighterKind(Archetype kind) {
        return !kind.equals(MISSILE) && !kind.equals(DART);
    }

    public static boolean isBoss(ActorView actor) {
        return isBossKind(actor.archetype());
    }

    static boolean isBossKind(Archetype kind) {
        return kind.equals(BOSS) || kind.equals(SHARED_BOSS);
    }

    /** Whether an attack by this actor can hit the other. Everyone fights everyone. */
    public static boolean isEnemy(ActorId attacker, ActorView other) {
        return isFighter(other) && !other.has(Tags.DEAD) && !other.id().equals(attacker);
    }

    /** The enemy closest to a point, or null if there is none. */
    public static @Nullable ActorView nearestEnemy(Scene scene, ActorId attacker, float x, float y) {
        ActorView nearest = null;
        float least = Float.POSITIVE_INFINITY;
        for (ActorView other : scene.actors()) {
            float distance = Geometry.length(other.get(Body.X) - x, other.get(Body.Y) - y);
            if (distance < least && isEnemy(attacker, other)) {
                nearest = other;
                least = distance;
            }
        }
        return nearest;
    }

    /** From 0 to 1. */
    public static float healthShare(ReadableActor fighter) {
        return fighter.get(Stats.HEALTH) / fighter.get(Stats.MAX_HEALTH);
    }
}
