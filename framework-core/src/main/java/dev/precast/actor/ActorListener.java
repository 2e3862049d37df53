package dev.precast.actor;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.Listener;
import dev.precast.tag.Tag;

/** Hears the net change of each actor over a frame. What is changed and changed back within a frame is not reported. */
public interface ActorListener extends Listener {
    /** The actor spawned, was predicted to, or came into sight. Its starting values are not reported as changes. */
    default void onEnter(ActorView actor) {}

    /** The actor despawned or left this client's sight. Follows each {@link #onEnter} exactly once. */
    default void onLeave(ActorView actor) {}

    /** The server has spawned the actor that this client predicted. The view stays, and now has the server's id. */
    default void onSpawnConfirmed(ActorView actor) {}

    /** The server did not spawn the actor that this client predicted. It leaves, if it has not already. */
    default void onSpawnCancelled(ActorView actor) {}

    /** An attribute's current value changed. */
    default void onAttributeChanged(ActorView actor, Attribute attribute, float from, float to) {}

    /** A tag came or went. Parents are reported too. */
    default void onTagChanged(ActorView actor, Tag tag, boolean present) {}

    /** An effect's stacks, over all its instances, changed. From zero it was added, and to zero it was removed. */
    default void onEffectChanged(ActorView actor, Effect effect, int fromStacks, int toStacks) {}

    /** A cooldown started, ended, or had its end moved. */
    default void onCooldownChanged(ActorView actor, Tag tag, Progress cooldown) {}
}
