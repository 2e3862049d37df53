package dev.precast.internal.authority;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;

/** Whoever gives an actor its input and commands: a local controller, or a client's session. */
public interface Driver {
    /** Sets the input of this tick, and returns the commands that are still open. */
    Pool<Command> beforeStep(ActorState state);

    /** Answers the commands that the step resolved. */
    void afterStep();

    /** Copies the input that has come for a tick that has yet to run. Returns false if none has. */
    boolean copyEarlyInput(ActorState state, long tick, long[] into);

    /** The unanswered commands of all the actors that this driver controls. */
    Pool<Command> openCommands();

    /** Called when the driver loses its actor. After a despawn, the actor's last one-shots have already been sent. */
    void actorGone();

    default void toleranceUsed() {}

    /** Loads what {@link #beforeStep} reads. */
    default long prefetch() {
        return 0;
    }
}
