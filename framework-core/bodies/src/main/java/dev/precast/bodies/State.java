package dev.precast.bodies;

import dev.precast.actor.ActorEditor;
import dev.precast.bodies.internal.Point;
import dev.precast.tag.Tag;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.ValueWriter;
import dev.precast.variable.Values;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;
import dev.precast.variable.VectorVariable;

/**
 * The variables that a mover or a projectile keeps between ticks. They are all in the actor, so they are rolled back,
 * saved and recorded with it.
 */
final class State {
    /** The seconds for which a mover in the air can still jump. */
    static final FloatVariable COYOTE =
            Variable.ofFloat("body.coyote").predictorsOnly().build();

    /** Where the carrier was, and how it was turned, as the rider last saw it. */
    static final VectorVariable ANCHOR =
            Variable.ofVector3("body.anchor").predictorsOnly().build();

    static final FloatVariable ANCHOR_TURNS =
            Variable.ofFloat("body.anchorTurns").predictorsOnly().build();

    /** The id of the motion of the last tick, or {@link #NO_MOTION}. It is zero until the first. */
    static final IntVariable MOTION =
            Variable.ofInt("body.motion").predictorsOnly().build();

    static final int NO_MOTION = 1;

    /** Whether that motion ran into a wall. */
    static final BooleanVariable AT_WALL =
            Variable.ofBoolean("body.atWall").predictorsOnly().build();

    /** A respawn keeps variables and drops tags, so an actor without this tag has just spawned or respawned. */
    static final Tag PLACED = Tag.of("Body.Placed");

    /** How often a projectile has bounced, and whom it has passed through. */
    static final IntVariable BOUNCES =
            Variable.ofInt("body.bounces").predictorsOnly().build();

    static final IntVariable PIERCINGS =
            Variable.ofInt("body.piercings").predictorsOnly().build();
    static final VariableArray<ActorVariable> PIERCED =
            Variable.ofActor("body.pierced").predictorsOnly().buildArray(Limits.PIERCINGS);

    /** The seconds for which a projectile with no lifespan has moved since its last contact. */
    static final FloatVariable FLOWN =
            Variable.ofFloat("body.flown").predictorsOnly().build();

    static final BooleanVariable HAS_LEFT_THROWER =
            Variable.ofBoolean("body.leftThrower").predictorsOnly().build();

    private State() {}

    static Point read(Values from, VectorVariable vector, Point into) {
        return into.set(from.get(vector.x()), from.get(vector.y()), vector.isFlat() ? 0 : from.get(vector.z()));
    }

    static void write(ValueWriter to, VectorVariable vector, Point value) {
        to.set(vector.x(), (float) value.x);
        to.set(vector.y(), (float) value.y);
        if (!vector.isFlat()) {
            to.set(vector.z(), (float) value.z);
        }
    }

    /** An angle's value in whole turns, whatever its unit. */
    static double turns(FloatVariable angle, float value) {
        return value / (angle.max() - angle.min());
    }

    static void setTag(ActorEditor actor, Tag tag, boolean has) {
        if (has != actor.has(tag)) {
            if (has) {
                actor.addTag(tag);
            } else {
                actor.removeTag(tag);
            }
        }
    }
}
