package dev.precast.internal.engine.context;

import dev.precast.ability.Moment;
import dev.precast.effect.FollowUp;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;

/**
 * The calls that lead from a part of the engine back up to parts that are built on it. The rules of play are recursive:
 * an effect gives a tag, which interrupts an ability, whose hook applies an effect. Every such loop passes through here.
 */
public interface Consequences {
    /** Called when an effect, an activation or another source of tags has been added or removed. */
    void tagsMayHaveChanged(ActorState state);

    /** Applies the follow-ups of the effect in row 0. */
    void applyFollowUps(ActorState state, EffectRows effect, FollowUp when);

    /** Runs the hooks before an execution. Returns false if it is not to happen. */
    boolean beforeExecution(ActorState state, ExecutionChanges changes);

    void afterExecution(ActorState state, ExecutionChanges changes);

    /** Announces a moment of an activation and runs its predicted hook. */
    void runMoment(ActorState state, int row, Moment moment, int reason);

    /** Moves a running activation past each phase whose time is up. */
    void enterDuePhases(ActorState state, int row);

    /** Runs whatever is due in the tick in which an activation starts. */
    void runFirstTick(ActorState state, int row, long cause);
}
