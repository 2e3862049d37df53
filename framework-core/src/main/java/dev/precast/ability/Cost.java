package dev.precast.ability;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Magnitude;

/**
 * An amount taken from an attribute's base value. It cannot be paid if that would go below the attribute's minimum (zero
 * if it has none) or, for a negative amount such as heat, above its maximum.
 *
 * @param attribute the pool
 * @param amount what is taken
 */
public record Cost(Attribute attribute, Magnitude amount) {}
