package dev.precast.internal.engine.context;

import dev.precast.ability.ExecutionHook;
import dev.precast.actor.Scene;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/** What an engine needs from the machine that it runs on. */
public interface Host {
    Scene scene();

    default void fault(Object where, ActorState state, Throwable cause) {}

    /** Only the server runs this kind of hook. */
    default void beforeExecution(ExecutionHook hook, ActorState target, ExecutionChanges execution) {}

    default void afterExecution(ExecutionHook hook, ActorState target, ExecutionChanges execution) {}

    /**
     * Opens the source of an execution, so that predicted hooks can change it. Never called during a step.
     *
     * @return null if the actor is gone, or this machine does not step it. Otherwise {@link #endSourceChange} follows.
     */
    default @Nullable ActorState beginSourceChange(long id) {
        return null;
    }

    default void endSourceChange(ActorState source) {}

    /**
     * Called when a shared actor's attribute has changed because of a value that some predicting clients do not
     * receive.
     */
    default void followedHiddenValue(ActorState state, AttributeInfo attribute) {}

    /**
     * Reports, once, a request of the game's that had no effect. The message is the subject's name followed by
     * {@code problem}.
     */
    default void ignored(Object subject, ActorState state, String problem) {}

    /** The other actors that this actor's step can read. A step that never calls this depends only on its own state. */
    default Surroundings surroundings(ActorState state) {
        return Surroundings.NONE;
    }

    /** Whether to create the spawn that a step has just asked for. Only the server checks the limits. */
    default boolean admitsSpawn(ActorState spawner, ArchetypeInfo archetype) {
        return true;
    }

    /** The id of the spawn that a step has just asked for, or zero on a machine that knows it only by its handle. */
    default long idForSpawn(long handle) {
        return 0;
    }

    /** How many ticks an effect waits so that the victim's screen shows the blow first; zero if it lands at once. */
    default long ticksUntilSeen(ActorState victim, long source, long attacker, EffectInfo effect) {
        return 0;
    }

    /** Called when an event or a grant could not start an ability. The reasons are valid only during the call. */
    default void triggerRefused(ActorState state, AbilityInfo ability, ReasonList reasons) {}

    /**
     * Called when a command names a target that it may not have. The client may not have known that when it pressed.
     */
    default void targetRefused(ActorState state) {}

    default void toleranceUsed(ActorState state, AbilityInfo ability, long ticks) {}
}
