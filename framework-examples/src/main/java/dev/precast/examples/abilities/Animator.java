package dev.precast.examples.abilities;

import dev.precast.actor.ActorView;

/** Stands for the game's renderer. A client is given one as a presenter; a dedicated server has none. */
@FunctionalInterface
public interface Animator {
    /** Starts an animation on an actor. */
    void play(ActorView actor, String clip);
}
