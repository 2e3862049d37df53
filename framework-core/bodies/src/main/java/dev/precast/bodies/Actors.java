package dev.precast.bodies;

import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.internal.Motor;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.id.ActorId;
import dev.precast.tag.Tagged;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Values;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One source of actors for queries: as a step sees them, as the server has them now or rewound, or as a screen draws
 * them. It works out where each one is.
 */
abstract class Actors<A extends Values & Tagged> {
    /** The actors whose position is within a distance of a line. It may return others too. */
    abstract List<? extends A> along(Vec3 from, Vec3 to, float distance);

    abstract @Nullable A find(ActorId id);

    abstract Bodies bodies();

    abstract Archetype kindOf(A actor);

    abstract int teamOf(A actor);

    abstract long teleportsOf(A actor);

    abstract ActorId idOf(A actor);

    boolean areSame(A one, A other) {
        return idOf(one).equals(idOf(other));
    }

    /** Whether one owns the other, or one owner has both. */
    abstract boolean areKin(A asker, A other);

    abstract float attribute(A actor, Attribute attribute);

    /** A variable at this view's time. */
    float read(A actor, FloatVariable variable) {
        return actor.get(variable);
    }

    /**
     * Writes a rider's place on its present carrier. Returns false if it was not on that carrier at this view's time.
     */
    boolean readPlace(A rider, Riding riding, Point into) {
        read(rider, riding.place, into);
        return read(rider, riding.rides) == rider.get(riding.rides) && rider.get(riding.rides) % 1 == 0;
    }

    final Point read(A actor, VectorVariable vector, Point into) {
        return into.set(
                read(actor, vector.x()), read(actor, vector.y()), vector.isFlat() ? 0 : read(actor, vector.z()));
    }

    final boolean areAllies(A asker, A other) {
        return (teamOf(asker) != 0 && teamOf(asker) == teamOf(other)) || areKin(asker, other);
    }

    final Pose pose(A actor, Pose into) {
        return pose(actor, into, Limits.RIDERS);
    }

    private Pose pose(A actor, Pose into, int carriers) {
        Bodies bodies = bodies();
        Riding riding = bodies.riding;
        A carrier = carriers == 0 ? null : carrierOf(actor);
        if (riding != null && carrier != null && readPlace(actor, riding, into.position)) {
            double x = into.position.x;
            double y = into.position.y;
            double z = into.position.z;
            Point origin = pose(carrier, into, carriers - 1).position;
            double originX = origin.x;
            double originY = origin.y;
            double originZ = origin.z;
            Point way = into.turn(origin.set(x, y, z));
            way.set(originX + way.x, originY + way.y, originZ + way.z);
            Mover mover = bodies.of(kindOf(actor)).mover;
            if (mover != null && !bodies.of(kindOf(carrier)).hasSolids) {
                // This view may show the carrier at a wall before the rider has collided with that wall.
                Motor motor = Scratch.get().held;
                motor.feet.set(originX, originY, originZ);
                mover.fit(motor, bodies, scaleOf(actor));
                motor.hold(way);
                way.set(motor.feet);
            }
        } else {
            read(actor, bodies.position, into.position);
        }
        into.face(State.turns(bodies.facing, read(actor, bodies.facing)), bodies.position.isFlat());
        into.scale = scaleOf(actor);
        return into;
    }

    private double scaleOf(A actor) {
        Bodies bodies = bodies();
        return bodies.scale == null ? 1 : bodies.limitScale(attribute(actor, bodies.scale));
    }

    final @Nullable A carrierOf(A actor) {
        ActorId id = bodies().riding == null ? ActorId.NONE : actor.get(Bodies.CARRIER);
        A carrier = id.isNone() ? null : find(id);
        return carrier != null && Riding.isStillOn(actor, teleportsOf(actor), teleportsOf(carrier)) ? carrier : null;
    }
}
