package dev.precast.ability;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.tag.Tag;
import dev.precast.variable.Values;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Ability#canActivate} looks at. It reads the payload's variables and the actor's. A client sees other actors
 * slightly in the past. Valid only during the call. Not for games to implement.
 */
public interface ActivationCheck extends Values {
    /** The actor that wants to act. */
    ActorView actor();

    /** The target, or null if there is none or it is out of sight. */
    @Nullable
    ActorView target();

    /** The ability's level. */
    int level();

    /** Other actors, and the world's data. */
    Scene scene();

    /** Refuses, for a reason that must be part of the rules. Call it again to add more. */
    void refuse(Tag reason);
}
