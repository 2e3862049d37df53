package dev.precast.ability;

import dev.precast.actor.ActorEditor;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.effect.EffectSpec;
import dev.precast.id.ActorId;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Vec3;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One actor during one tick of predicted code. That code runs on the server, on the owning client and in each replay,
 * so it changes only this actor, and reads none of its server-only values. It sees others as its player saw them. Valid only during the call. Not for games to
 * implement.
 */
public interface ActorStep extends ActorEditor {
    /** The tick being simulated. */
    long tick();

    /** The length of a tick. */
    float tickSeconds();

    /** How fast the actor's own time runs: 1, or its time-scale attribute. A system multiplies {@link #tickSeconds} by it. */
    float timeScale();

    /** A time in whole ticks, rounded up. */
    long ticks(Duration time);

    /**
     * The next number from 0 up to but excluding 1, from a stream that the server seeded for this actor. A client can
     * foresee it, so make valuable rolls in authority hooks.
     */
    float random();

    /** The immutable data of this type, such as the map, that the world or client was built with; or else the rules' one definition of this type. */
    <T> T data(Class<T> type);

    /**
     * True only the first time that this machine simulates this tick; always, on the server. It may guard a sound or a visual, but never
     * game logic. Cues are safer: code that first runs in a replay never passes this guard, and code that a correction
     * moves to a later tick passes it twice.
     */
    boolean isFirstPrediction();

    /** Raises an event on this actor. The predicted abilities that it triggers start at once, the rest on the server. */
    void raise(GameEvent event, Payload payload);
    /**
     * Spawns an actor, such as a projectile, with first values for its {@link Scope#ACTOR} variables. It is there from
     * the end of this tick, and belongs to this actor; or to this one's owner, if this is a spawn too. The owning client
     * shows it at once and predicts its whole step.
     *
     * @return an id to keep in a variable, to target and to {@link #despawn}. On a client it is negative until the server
     *     confirms the spawn, so compare it, and never do arithmetic on it. It is {@link ActorId#NONE} if a limit on
     *     spawns refuses it, which is a fault.
     */
    ActorId spawn(Archetype archetype, Payload values);

    /**
     * Removes this actor, or a spawn that steps together with it, at the end of the tick. Any other id is ignored, since
     * a spawn may be gone or have changed hands. Only a spawn's removal is predicted.
     */
    void despawn(ActorId actor);

    /** The actor that this one belongs to, which may be gone; or {@link ActorId#NONE}. A spawn reads its input. */
    ActorId owner();

    /** Whether a step spawned this actor, and it still belongs to that step's actor or owner. False for an assigned actor. */
    boolean isSpawn();

    /** Whether a lifespan will despawn this actor. Unlike {@link Archetype#lifespan}, this follows retunes and saves. */
    boolean hasLifespan();

    /**
     * Another actor, or null if it is not in sight. Those that step together with this one are seen in the present. The
     * rest are seen as the player's screen showed them, or with no player, as they were at the end of the last tick.
     * On the server, a spawn also sees the actors that relevance left off that screen, as at the end of the last tick.
     *
     * @throws IllegalStateException unless the ability or system has declared what it sees
     */
    @Nullable
    Seen seen(ActorId other);

    /** The other actors that are {@link #seen} within this distance of this one, nearest first. */
    List<Seen> near(float radius);

    /**
     * The other actors that are {@link #seen} within this distance of a point, nearest first. In a plane, z is zero.
     *
     * @throws IllegalStateException unless the rules have a position, and the ability or system sees it
     */
    List<Seen> near(float x, float y, float z, float radius);

    /** The other actors that are {@link #seen} within this distance of a line between two points, nearest to its start first. */
    List<Seen> near(Vec3 from, Vec3 to, float radius);

    /**
     * Has the server apply a spec of this step's to another actor, once, after all have stepped. The attacker's
     * {@code HitListener} hears of it at once, and then gets one verdict. A spawn's hit is credited to its owner.
     */
    void hit(Seen victim, EffectSpec spec);
}
