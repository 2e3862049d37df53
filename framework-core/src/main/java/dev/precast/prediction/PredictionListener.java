package dev.precast.prediction;

import dev.precast.ability.Ability;
import dev.precast.ability.Refusal;
import dev.precast.id.ActorId;
import dev.precast.id.Listener;
import dev.precast.id.PredictionKey;

/**
 * Follows presses from the key to the answer. A world reports the presses and outcomes of its own controllers, and the
 * outcomes that it gives to remote players.
 */
public interface PredictionListener extends Listener {
    /** A press, perhaps a buffered one, was given a key and stamped with this tick. */
    default void onPress(ActorId actor, PredictionKey key, Ability ability, long tick) {}

    /**
     * A buffered press will not be sent after all: its time ran out, or it is now refused for a reason that waiting cannot clear, such as a stun. It
     * never had a key, so it has no outcome. Not called for one that a newer press replaced.
     */
    default void onBufferedPressDropped(ActorId actor, Ability ability, Refusal refusal) {}

    /** A press was answered. Called once for each key, not always in order, with the state that holds the answer. */
    default void onOutcome(Outcome outcome) {}

    /** The server's state differed from the prediction, and the client has rolled back and replayed. */
    default void onMisprediction(Misprediction misprediction) {}

    /** Nothing has come from the server for longer than the history covers, so presses are refused; or it is back. */
    default void onStallChanged(boolean stalled) {}
}
