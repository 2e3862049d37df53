package dev.precast.cue;

import dev.precast.id.ActorId;
import dev.precast.id.Listener;

/** Connects cues to the game's audio and renderer. */
public interface CueListener extends Listener {
    /** A one-shot happened. Called at most once for each, on each machine that sees the actor. */
    default void onCuePlayed(CueEvent event) {}

    /** The server agrees with a predicted one-shot. */
    default void onCueConfirmed(CueEvent event) {}

    /** A predicted one-shot did not happen on the server. Stop it, if it is still playing. */
    default void onCueCancelled(CueEvent event) {}

    /** A lasting cue is on, and was not in the last frame. Also called for those on an actor that comes into view. */
    default void onCueAdded(ActorId actor, Cue cue) {}

    /** A lasting cue is off, or its actor has left. Follows each {@link #onCueAdded} exactly once. */
    default void onCueRemoved(ActorId actor, Cue cue) {}
}
