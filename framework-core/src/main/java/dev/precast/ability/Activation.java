package dev.precast.ability;

import dev.precast.id.ActorId;
import dev.precast.id.PredictionKey;
import dev.precast.tag.Tag;
import dev.precast.variable.Values;
import org.jspecify.annotations.Nullable;

/**
 * One run of an ability. It reads the activation's own variables, and its actor's. Valid only during the hook's call.
 * Not for games to implement.
 */
public interface Activation extends Values {
    /** What is running. */
    Ability ability();

    /** The ability's level at the start. A passive's level follows its grant. */
    int level();

    /** One of the ability's {@link AbilityBuilder#number own numbers} as it is tuned, for this level and actor. */
    float number(String name);

    /**
     * The target from the press or event, or {@link ActorId#NONE}. A press can name only an actor that its player was
     * sent, and that is not concealed. Range and team are for {@link Ability#canActivate} to check.
     */
    ActorId target();

    /** The key of the press that started it. {@link PredictionKey#NONE} if none did, and for observers. */
    PredictionKey key();

    /** The pulses so far, counting the current one. */
    int pulses();

    /** How much of its duration had passed at this moment, from 0 to 1: the charge of a charge-up. */
    float progress();

    /** Why it was interrupted; null at any other moment. */
    @Nullable
    Tag reason();
}
