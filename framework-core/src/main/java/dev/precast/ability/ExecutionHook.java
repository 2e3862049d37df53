package dev.precast.ability;

import dev.precast.attribute.Attribute;

/**
 * A stage of the damage pipeline that runs only on the server, and can reach the whole world. If it overrides {@link
 * #before}, no client predicts the executions that it watches. If it overrides only {@link #after}, clients still do.
 * <p>A hook runs around each execution that writes one of its attributes, periodic ones included. Hooks are stateless, and costs
 * are never hooked. An execution runs every {@code before}, then the predicted hooks' {@code after}, then their
 * {@code afterOnSource}, and last the server hooks' {@code after}. Within each of those four rounds, hooks run in the order in
 * which they were added to the rules.
 *
 * @see PredictedHook
 */
public abstract class ExecutionHook extends PipelineHook {
    /** Hooks every effect that has a modifier or a calculation for one of these attributes, often a meta attribute. */
    protected ExecutionHook(String name, Attribute... attributes) {
        super(name, attributes);
    }

    /**
     * Runs before anything is written. It may change the amounts, or veto. An override should not call {@code super}.
     *
     * <p>Each world and client also calls it while it is built, to learn whether it is overridden. That call's execution
     * throws at its first use, so do nothing with a side effect before using the execution.
     */
    public void before(Execution execution) {
        if (execution instanceof TrialExecution trial) {
            trial.reachedDefault = true;
        }
    }

    /**
     * Runs after an execution that was not vetoed. It can read what was really applied. For an execution inside an
     * actor's step, it runs once all actors have stepped, and sees the written attributes as that execution left them.
     */
    public void after(Execution execution) {}

    /** Whether it leaves {@link #before} alone, so that it cannot change an execution. */
    public final boolean onlyReacts() {
        return TrialExecution.findsNoBefore(this);
    }
}
