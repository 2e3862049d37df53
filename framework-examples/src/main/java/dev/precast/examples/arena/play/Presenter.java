package dev.precast.examples.arena.play;

import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.cue.CueListener;

/** Draws for the cosmetic hooks, and listens to cues. A client with a screen has one; a dedicated server has none. */
public interface Presenter extends CueListener, ActorListener {
    /** A shot's trace, from its shooter. */
    void tracer(Cosmetic shot, float direction, float length);

    /** A melee swing that covers this many radians, clockwise if negative. */
    void swing(Cosmetic blow, float direction, float reach, float sweep);

    /** Takes back a predicted tracer or swing that did not happen on the server. */
    void retract(ActorView actor, long id);

    /** Has the presenter, if there is one, retract what this moment drew. */
    static void takeBack(Cosmetic view) {
        view.presenter(Presenter.class).ifPresent(presenter -> presenter.retract(view.actor(), view.id()));
    }
}
