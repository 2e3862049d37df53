package dev.precast.ability;

import dev.precast.actor.ActorEditor;
import dev.precast.actor.Archetype;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import java.time.Duration;

/**
 * One actor during one tick of predicted code. That code runs on the server, on the owning client and in each replay,
 * so it can reach only this actor, and none of its server-only values. Valid only during the call. Not for games to
 * implement.
 */
public interface ActorStep extends ActorEditor {
    /** The tick being simulated. */
    long tick();

    /** The length of a tick. */
    float tickSeconds();

    /** A time in whole ticks, rounded up. */
    long ticks(Duration time);

    /**
     * The next number from 0 up to but excluding 1, from a stream that the server seeded for this actor. A client can
     * foresee it, so make valuable rolls in authority hooks.
     */
    float random();

    /** The immutable data of this type, such as the map, that the world or client was built with. */
    <T> T data(Class<T> type);

    /**
     * True only the first time that this machine simulates this tick; always, on the server. It may guard a one-shot,
     * never a rule. Cues are safer: what first happens in a replay never passes this guard, and what moves to a later
     * tick passes it twice.
     */
    boolean isFirstPrediction();

    /** Raises an event on this actor. The predicted abilities that it triggers start at once, the rest on the server. */
    void raise(GameEvent event, Payload payload);

    /**
     * Spawns an actor, such as a projectile, with first values for its {@link Scope#ACTOR} variables. The owning client
     * shows it at once, moves it with the game's systems, and links it to the server's actor or cancels it.
     */
    void spawn(Archetype archetype, Payload values);
}
