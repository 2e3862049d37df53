package dev.precast.world;

import dev.precast.ability.Actor;
import java.util.List;

/** An actor that came from a save, and what of the save it came without. Immutable. */
public final class Restored {
    private final Actor actor;
    private final List<String> leftOut;

    Restored(Actor actor, List<String> leftOut) {
        this.actor = actor;
        this.leftOut = leftOut;
    }

    /** The new actor. It has a new id, and no controller yet. */
    public Actor actor() {
        return actor;
    }

    /**
     * One line for each thing that did not fit this world's rules, such as {@code effect 'burn': the rules no longer
     * have it}. It starts with the definition's kind and name; the wording after the colon may change.
     */
    public List<String> leftOut() {
        return leftOut;
    }
}
