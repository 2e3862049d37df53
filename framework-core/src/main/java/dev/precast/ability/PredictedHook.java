package dev.precast.ability;

import dev.precast.actor.ActorEditor;
import dev.precast.attribute.Attribute;
import dev.precast.id.SettingsWriter;

/**
 * A stage of the damage pipeline that clients predict, such as armour, a shield or lifesteal. It runs wherever its
 * execution does: on the server, on a predicting client, and again in each replay. So it follows the rules of a step
 * hook, and cannot use server-only values.
 *
 * <p>A client may predict the target and not the source. So only {@link #afterOnSource} is given the source, and it cannot
 * change the target. To let the source's stats count, read them in the effect's magnitudes.
 *
 * @see ExecutionHook
 */
public abstract class PredictedHook extends PipelineHook {
    /** Hooks every effect that has a modifier or a calculation for one of these attributes, often a meta attribute. */
    protected PredictedHook(String name, Attribute... attributes) {
        super(name, attributes);
    }

    /** Runs before anything is written. It may change the amounts and the target, or veto. */
    public void before(PredictedExecution execution) {}

    /** Runs after an execution that was not vetoed. It can read what was really applied, and change the target. */
    public void after(PredictedExecution execution) {}

    /**
     * Runs after an execution that was not vetoed, to change its source, unless the source is gone. A client that does
     * not predict the source leaves it to the server. The source is valid only during the call.
     */
    public void afterOnSource(PredictedExecution execution, ActorEditor source) {}

    @Override
    public void writeTo(SettingsWriter out) {
        super.writeTo(out);
        out.put("predicted", true);
    }
}
