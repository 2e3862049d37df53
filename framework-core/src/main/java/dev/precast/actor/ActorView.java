package dev.precast.actor;

import dev.precast.attribute.Attribute;
import dev.precast.id.ActorId;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import org.jspecify.annotations.Nullable;

/**
 * An actor in a scene, with what it takes to draw it. The view is live, stays the same object while the actor is in sight,
 * and belongs to the thread that updates its world or client. Not for games to implement.
 */
public interface ActorView extends ReadableActor {
    /**
     * The actor that this one belongs to, which may be gone; or {@link ActorId#NONE}. A client knows the owners only of the
     * actors that it predicts, and {@code canActivate} only those of its player's own actors.
     */
    ActorId owner();

    /**
     * On a client, whether this is the player's actor, or a pet or spawn that steps together with it. In
     * {@code canActivate}, on any machine, it is true for {@code check.actor()}, and during a press also for the actors
     * that step together with that actor. Otherwise it is false on the server and in a playback.
     */
    default boolean isOwn() {
        return false;
    }

    /**
     * An interpolated variable at this frame's time, between the last two ticks. A correction shows as a jump, so draw {@link
     * #smoothed} instead. This read is for code that must not see the fade, such as a debug overlay.
     */
    float interpolated(FloatVariable variable);

    /** Like {@link #interpolated}, with corrections faded out: the value to draw. */
    float smoothed(FloatVariable variable);

    /** Each axis of a vector, {@link #interpolated(FloatVariable) interpolated}. */
    default Vec3 interpolated(VectorVariable vector) {
        return new Vec3(
                interpolated(vector.x()), interpolated(vector.y()), vector.isFlat() ? 0 : interpolated(vector.z()));
    }

    /** Each axis of a vector, {@link #smoothed(FloatVariable) smoothed}. */
    default Vec3 smoothed(VectorVariable vector) {
        return new Vec3(smoothed(vector.x()), smoothed(vector.y()), vector.isFlat() ? 0 : smoothed(vector.z()));
    }

    /**
     * Why an attribute has its value: the base, each lasting modifier with its effect and source, and the bound that applied. It holds only
     * what this machine may see, and throws where {@link #get(Attribute)} does. It allocates, so call it when a tooltip opens or a value changes.
     */
    Explanation explain(Attribute attribute);

    /** The game's own object for this actor on this machine, or null. It is never replicated, saved or rolled back. */
    <T> @Nullable T entity(Class<T> type);

    /** Stores the game's own object, such as a sprite or an ECS entity. */
    void setEntity(@Nullable Object entity);
}
