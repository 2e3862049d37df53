package dev.precast.ability;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import java.util.Optional;

/**
 * What a cosmetic hook works with: a copy of the activation at the moment, with those of its variables that this
 * machine may see. Not for games to implement.
 */
public interface Cosmetic extends Activation {
    /** Which moment this is, or which the verdict is about. */
    Moment moment();

    /** The ability's actor, as this frame shows it. */
    ActorView actor();

    /** The other actors that this machine sees. */
    Scene scene();

    /** Ties a predicted moment to its verdict. It is unique among this actor's one-shots on this machine. */
    long id();

    /** The tick at which it happened, as first known here. */
    long tick();

    /**
     * How many ticks ago it happened, on the clock that its actor is shown at. An animation can skip ahead by so much. It is
     * zero for what was predicted in its own tick.
     */
    long ticksLate();

    /** Whether it ran before the server confirmed it. One verdict then follows. */
    boolean isPredicted();

    /** The renderer or audio object of this type that the world or client was given; empty on a dedicated server. */
    <T> Optional<T> presenter(Class<T> type);
}
