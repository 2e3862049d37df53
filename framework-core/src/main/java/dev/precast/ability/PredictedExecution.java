package dev.precast.ability;

import dev.precast.actor.ActorEditor;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.tag.Tagged;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Values;
import org.jspecify.annotations.Nullable;

/**
 * One execution of an instant or periodic effect, as a hook sees it. It has the effect's variables, and the labels of the effect
 * and its spec. Of another actor's effect, a {@link PredictedHook} can read only the public variables. Valid only during the
 * hook's call. Not for games to implement.
 */
public interface PredictedExecution extends Values, Tagged {
    /** What is executing. */
    Effect effect();

    /** The actor that it changes. In {@link PredictedHook#afterOnSource} it is read-only, and a change throws. */
    ActorEditor target();

    /** Who made the spec. The id outlives the actor, so damage over time keeps its credit. */
    ActorId sourceId();

    /** The ability in whose name the spec was made, or null. */
    @Nullable
    Ability ability();

    /** The spec's level. */
    int level();

    /** The sum of what the execution is about to add to an attribute, with stacks counted. */
    float amount(Attribute attribute);

    /**
     * After the execution, the real change to an attribute's base value, within its bounds: negative for lost health.
     * For a meta attribute, how much of the amount its pools took.
     */
    float applied(Attribute attribute);

    /** Before the execution, replaces the sum that it is about to add to an attribute. */
    void setAmount(Attribute attribute, float amount);

    /** Before the execution, stops it. No later hook runs, and the effect's cues do not play. */
    void veto();

    /**
     * Takes up to {@code amount} out of a variable on the target's uninhibited instances of an effect, oldest first, and
     * removes each that reaches zero. This is an absorbing shield.
     *
     * @return how much it took
     */
    float consume(Effect holder, FloatVariable variable, float amount);

    /** Sets one of the executing effect's own variables, for its later executions. */
    void set(FloatVariable variable, float value);
}
