package dev.precast.ability;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.tag.Tagged;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Values;
import org.jspecify.annotations.Nullable;

/**
 * One execution of an instant or periodic effect, as hooks see it. It reads the effect's variables and has the labels
 * of the effect and its spec. Valid only during the hook's call. Not for games to implement.
 */
public interface Execution extends Values, Tagged {
    /** What is executing. */
    Effect effect();

    /** The actor that it changes. */
    Actor target();

    /** Who made the spec. The id outlives the actor, so damage over time keeps its credit. */
    ActorId sourceId();

    /** The source, or null if it is gone. */
    @Nullable
    Actor source();

    /** The ability in whose name the spec was made, or null. */
    @Nullable
    Ability ability();

    /** The spec's level. */
    int level();

    /** Every other actor. */
    AuthorityWorld world();

    /** The sum of what the execution is about to add to an attribute, with stacks counted. */
    float amount(Attribute attribute);

    /** Before the execution, replaces that sum. */
    void setAmount(Attribute attribute, float amount);

    /** Before the execution, stops it. No later hook runs, and no cue plays. */
    void veto();

    /**
     * After the execution, the real change to an attribute's base value, within its bounds: negative for lost health.
     * For a meta attribute, how much of the amount its pools took.
     */
    float applied(Attribute attribute);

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
