package dev.precast.rules;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.actor.Seen;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The collision queries that the actions of definition files need. {@code Bodies} brings one. A game with its own
 * collision code extends this instead, and adds it to the rules. The methods that take a step are predicted code.
 */
public abstract class Physics extends GameSystem {
    /** In an ability's {@code sees}, it stands for all that the physics sees. */
    public static final Definition SIGHT = GameSystem.ref("bodies");

    /** On an actor while a {@code move} action carries it. The physics then moves it at {@link #MOVE_VELOCITY}. */
    public static final Tag MOVING = Tag.of("precast.moving");

    /** It is part of the rules only if some ability moves, so read it only while the actor has {@link #MOVING}. */
    public static final VectorVariable MOVE_VELOCITY =
            Variable.ofVector3("precast.move").predictorsOnly().build();

    /** A projectile with no time limit of its own ends once it has moved for this many seconds without a contact. */
    public static final float LONGEST_FLIGHT_SECONDS = 10;

    /** Which actors an action affects. An actor's allies are its team, its owner, and all that it or its owner owns. */
    public enum Side {
        ENEMIES,
        ALLIES,
        ANYONE
    }

    /** Declares what it reads of other actors, and what it uses. */
    protected Physics(Sight sees, Definition... uses) {
        super(SIGHT.name(), sees, uses);
    }

    /**
     * The direction in which the actor aims, of length 1. With {@code orWalks}, the direction of its movement input, if
     * it has any.
     */
    public abstract Vec3 aim(ActorStep step, boolean orWalks);

    /**
     * The line from this actor to another. It joins the middles of their bodies, as a shot needs. With {@code walks},
     * it joins their positions.
     */
    public abstract Vec3 toward(ActorStep step, Seen target, boolean walks);

    /** The direction of length 1 that lies this many whole turns from another, in the plane of the ground. With null, from an angle of zero. */
    public abstract Vec3 turned(@Nullable Vec3 direction, double turns);

    /** The other actors within a reach that no wall shelters, nearest first. The arc has up to 180 degrees, or 360 for all around. */
    public abstract List<Seen> inArc(
            ActorStep step, Vec3 direction, float reach, float degrees, Side side, TagQuery tags);

    /** The first other actor on a ray from this one; null if there is none, or a wall comes first. */
    public abstract @Nullable Seen onRay(ActorStep step, Vec3 direction, float length, Side side, TagQuery tags);

    /** The distance between the positions of two actors of the scene, where the scene shows them. */
    public abstract float distance(Scene scene, ActorView from, ActorView to);

    /** Whether no wall stands between two actors of the scene. */
    public abstract boolean isClear(Scene scene, ActorView from, ActorView to);

    /** The first values of a spawn that leaves this actor: its position, facing and velocity. */
    public abstract Payload launch(ActorStep step, Vec3 direction, float speed);

    /**
     * Flies a launched actor for one tick, as a sphere.
     *
     * @return null while it flies on; otherwise the actor that it met, or {@link ActorId#NONE} for a wall
     */
    public abstract @Nullable ActorId fly(ActorStep step, float radius, float gravity, Side side, TagQuery tags);

    /** Whether it moves actors of this archetype that have {@link #MOVING}. */
    public abstract boolean canMove(Archetype archetype);
}
