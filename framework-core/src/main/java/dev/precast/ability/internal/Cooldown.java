package dev.precast.ability.internal;

import dev.precast.effect.Magnitude;
import dev.precast.tag.Tag;

/**
 * A tag that a commit puts on the actor for a time. No ability that has a cooldown with that tag can start meanwhile.
 *
 * @param tag shared between abilities to share the cooldown
 * @param seconds worked out at the commit; zero waits for the tag without starting it
 */
public record Cooldown(Tag tag, Magnitude seconds) {}
