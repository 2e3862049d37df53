package dev.precast.internal.engine;

import dev.precast.actor.Scene;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.state.ActorState;

/** What an engine needs from the machine that it runs on. */
public interface Host {
    Scene scene();

    default void fault(Object where, ActorState state, Exception cause) {}

    /** Runs the hooks before an execution. Returns false for a veto. */
    default boolean beforeExecution(ActorState target, Tally execution) {
        return true;
    }

    default void afterExecution(ActorState target, Tally execution) {}

    default void toleranceUsed(ActorState state, AbilityInfo ability, long ticks) {}
}
