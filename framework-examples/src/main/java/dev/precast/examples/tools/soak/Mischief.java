package dev.precast.examples.tools.soak;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.tag.Tag;
import java.util.List;

/**
 * Throws checked exceptions and errors from listeners and tasks. The library must contain them, with no harm to others.
 */
final class Mischief implements ActorListener, CueListener, AbilityListener {
    static final String MESSAGE = "thrown on purpose";

    private static final List<Throwable> THROWN = List.of(new Checked(), new Fatal());

    private int calls;

    /** Throws a checked exception or an error, in turn. */
    void strike() {
        Mischief.<RuntimeException>smuggle(THROWN.get(calls++ % THROWN.size()));
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> void smuggle(Throwable thrown) throws T {
        throw (T) thrown;
    }

    @Override
    public void onEnter(ActorView actor) {
        strike();
    }

    @Override
    public void onTagChanged(ActorView actor, Tag tag, boolean has) {
        strike();
    }

    @Override
    public void onCuePlayed(CueEvent event) {
        strike();
    }

    @Override
    public void onMoment(Cosmetic view) {
        strike();
    }

    private static final class Checked extends Exception {
        private static final long serialVersionUID = 1;

        Checked() {
            super(MESSAGE, null, false, false);
        }
    }

    private static final class Fatal extends Error {
        private static final long serialVersionUID = 1;

        Fatal() {
            super(MESSAGE, null, false, false);
        }
    }
}
