package dev.precast.actor;

import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.tag.Tagged;
import dev.precast.variable.Scope;
import dev.precast.variable.Values;

/**
 * One effect on an actor. It reads like its {@link Scope#EFFECT} variables, and is valid until the actor next changes.
 * Not for games to implement.
 */
public interface EffectView extends Values, Tagged {
    /** The definition; {@link Effect#COOLDOWN} for a cooldown. */
    Effect effect();

    /** Who applied it. */
    ActorId source();

    /** The level of its spec. */
    int level();

    /** The stack count, from 1. */
    int stacks();

    /** Whether its ongoing requirement has switched it off for now. */
    boolean isInhibited();

    /** Its time. */
    Progress duration();
}
