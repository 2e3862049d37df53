package dev.precast.effect;

import dev.precast.attribute.Attribute;
import dev.precast.variable.FloatVariable;

/** What a formula can read. Valid only during the call. Not for games to implement. */
public interface Inputs {
    /** The level of the spec or ability, from 1. */
    int level();

    /** The source's current value when the spec was made. It must be among the formula's declared reads. */
    float source(Attribute attribute);

    /** The source's base value when the spec was made. It must be among the formula's declared reads. */
    float sourceBase(Attribute attribute);

    /** The target's current value. It must be among the formula's declared reads. */
    float target(Attribute attribute);

    /** The target's base value. It must be among the formula's declared reads. */
    float targetBase(Attribute attribute);

    /** A set-by-caller value. It must be among the formula's declared reads. */
    float get(FloatVariable variable);
}
