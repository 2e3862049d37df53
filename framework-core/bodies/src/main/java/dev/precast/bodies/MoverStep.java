package dev.precast.bodies;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Grantable;
import dev.precast.actor.Seen;
import dev.precast.actor.TimerEdit;
import dev.precast.bodies.internal.Convex;
import dev.precast.bodies.internal.Hull;
import dev.precast.bodies.internal.Motor;
import dev.precast.bodies.internal.Obstacle;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.bodies.internal.Tracer;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import java.util.List;

/** One tick of one mover: it reads the actor, lets a {@link Drive} and a {@link Motor} work, and writes the result back. */
final class MoverStep {
    /** How fast two movers that overlap part, in radii a second. */
    private static final double PARTING_SPEED = 8;

    /** A jumper stays with a platform that is at most this many body heights below it. */
    private static final double HEIGHTS_ABOVE_CARRIER = 4;

    private final Tracer tracer;
    private final SeenActors seen;
    private final Motor motor;
    private final Drive drive;
    private final Pose own = new Pose();
    private final Pose pose = new Pose();
    private final Pose anchor = new Pose();
    private final Point carried = new Point();
    private final Point parting = new Point();
    private final Point point = new Point();

    MoverStep(Tracer tracer, SeenActors seen) {
        this.tracer = tracer;
        this.seen = seen;
        motor = new Motor(tracer);
        drive = new Drive(seen);
    }

    void run(ActorStep step, Bodies bodies, Mover mover) {
        if (!step.has(State.PLACED)) {
            beginLife(step);
        }
        double seconds = (double) step.tickSeconds() * step.timeScale();
        drive.choose(step, bodies);
        Motion motion = drive.motion;
        if (seconds > 0 && mover.obeysLook(step) && (motion == null || motion.kind != Motion.Kind.CURVE)) {
            step.set(bodies.facing, (float)
                    (State.turns(mover.look, step.get(mover.look)) * (bodies.facing.max() - bodies.facing.min())));
        }
        read(step, bodies, mover);
        boolean wasGrounded = motor.isGrounded;
        boolean hasRoom;

        if (motion != null && motion.kind == Motion.Kind.RIDE) {
            hasRoom = ride(step, bodies, motion);
        } else {
            if (seconds > 0) {
                endLastMotion(step, bodies, mover);
                drive.plan(step, mover, motor, own, seconds);
            } else {
                drive.move.set(0, 0, 0);
            }
            hasRoom = travel(step, bodies, mover, seconds);
        }
        double speedAtWall = motor.metWall && seconds > 0 ? -motor.wallNormal.dot(drive.move) / seconds : 0;
        State.write(step, bodies.position, motor.feet);
        State.write(step, Bodies.VELOCITY, motor.velocity);
        boolean isGrounded = motor.isGrounded;
        boolean isCrouched = motor.hull.height < mover.height * own.scale;
        Motion dropped = drive.dropped;
        boolean struckWall = seconds > 0 && remember(step, mover, wasGrounded, speedAtWall > 0, seconds);
        Payload wall = struckWall && motion != null ? wallPayload(motion, speedAtWall) : null;
        // The calls below run the game's code, which may reuse this thread's scratch objects.
        State.setTag(step, Mover.GROUNDED, isGrounded);
        State.setTag(step, Mover.CRUSHED, !hasRoom);
        State.setTag(step, Mover.CROUCHED, isCrouched);
        if (dropped != null) {
            endCause(step, dropped);
        }
        if (wall != null && motion != null) {
            strikeWall(step, motion, wall);
        }
    }

    /** A first life keeps the velocity that it was spawned with. */
    private static void beginLife(ActorStep step) {
        if (step.get(State.MOTION) != 0) {
            step.set(Bodies.VELOCITY, Vec3.ZERO);
            step.set(State.COYOTE, 0);
            step.set(Bodies.CARRIER, ActorId.NONE);
        }
        step.addTag(State.PLACED);
    }

    private void read(ActorStep step, Bodies bodies, Mover mover) {
        State.read(step, bodies.position, motor.feet);
        State.read(step, Bodies.VELOCITY, motor.velocity).z *= mover.isFlat() ? 0 : 1;
        motor.isGrounded = step.has(Mover.GROUNDED) && motor.velocity.y <= 0;
        own.face(State.turns(bodies.facing, step.get(bodies.facing)), mover.isFlat());
        own.scale = bodies.scale == null ? 1 : bodies.limitScale(step.get(bodies.scale));
        mover.fit(motor, bodies, own.scale);
    }

    private void endLastMotion(ActorStep step, Bodies bodies, Mover mover) {
        int last = step.get(State.MOTION);
        if (last == State.NO_MOTION || drive.motion != null) {
            return;
        }
        boolean slows = last == Motion.OF_ACTIONS.id;
        for (int i = 0; i < bodies.motions.size(); i++) {
            slows |= bodies.motions.get(i).id == last && !bodies.motions.get(i).keepsMomentum;
        }
        if (slows) {
            Point velocity = motor.velocity;
            double speed = point.set(velocity.x, mover.isFlat() ? velocity.y : 0, velocity.z)
                    .length();
            velocity.add(point, speed == 0 ? 0 : Math.min(0, mover.speed.read(step) / speed - 1));
        }
    }

    /** For the speed at a wall, a rider's move is its carrier's. */
    private boolean ride(ActorStep step, Bodies bodies, Motion ride) {
        Pose carrier = drive.otherPose;
        drive.move
                .set(carrier.position)
                .add(
                        step.get(Bodies.CARRIER).equals(drive.other)
                                ? State.read(step, State.ANCHOR, point)
                                : carrier.position,
                        -1);
        motor.feet.set(carrier.position);
        if (bodies.solidReach > 0) {
            double reach =
                    point.set(ride.points[0], ride.points[1], ride.points[2]).length() * carrier.scale;
            List<Seen> near = seen.near(motor.feet, reach + motor.hull.radius + motor.hull.height + bodies.solidReach);
            for (int place = 0; place < near.size(); place++) {
                Seen other = near.get(place);
                if (!other.id().equals(drive.other)
                        && !other.get(Bodies.CARRIER).equals(drive.other)) {
                    addObstacles(step, bodies, other, place, ActorId.NONE, false);
                }
            }
        }
        boolean hasRoom = motor.hold(
                carrier.place(point.set(ride.points[0], ride.points[1], motor.hull.isFlat ? 0 : ride.points[2])));
        requireNonNull(bodies.riding).board(step, seen.find(drive.other), carrier, point.set(motor.feet));
        return hasRoom;
    }

    private boolean travel(ActorStep step, Bodies bodies, Mover mover, double seconds) {
        ActorId carrierId = bodies.riding == null ? ActorId.NONE : step.get(Bodies.CARRIER);
        followCarrier(step, bodies, carrierId);
        boolean meetsBodies = mover.solid.matches(step) && (drive.motion == null || !drive.motion.passesBodies);
        double travel = carried.length()
                + drive.move.length()
                + motor.hull.radius
                + motor.hull.height * (carrierId.isNone() ? 1 : HEIGHTS_ABOVE_CARRIER);
        List<Seen> near =
                meetsBodies || bodies.solidReach > 0 ? seen.near(motor.feet, travel + bodies.blockingReach) : List.of();
        parting.set(0, 0, 0);
        for (int place = 0; place < near.size(); place++) {
            addObstacles(step, bodies, near.get(place), place, carrierId, meetsBodies);
        }
        if (mover.crouched.matches(step)
                || (mover.crouchedHeight > 0 && step.has(Mover.CROUCHED) && !motor.fits(motor.hull.height))) {
            motor.hull.height = mover.crouchedHeight * own.scale;
        }
        if (carried.dot(carried) > 0) {
            motor.carry(carried);
        }
        boolean hasRoom = motor.free();
        motor.giveWay(parting, PARTING_SPEED * motor.hull.radius * seconds);
        motor.move(drive.move);
        if (bodies.riding != null) {
            noteCarrier(step, bodies.riding, near, carrierId);
        } else {
            // A restored actor may have come from a level with platforms.
            step.set(Bodies.CARRIER, ActorId.NONE);
        }
        return hasRoom;
    }

    /** Moves by the carrier's displacement, and not to its last place on the carrier, so that the game may move a rider. */
    private void followCarrier(ActorStep step, Bodies bodies, ActorId id) {
        Seen carrier = id.isNone() ? null : seen.find(id);
        carried.set(0, 0, 0);
        if (carrier == null
                || !bodies.of(carrier.archetype()).hasSolids
                || !Riding.isStillOn(step, step.teleports(), carrier.teleports())) {
            return;
        }
        seen.pose(carrier, pose);
        State.read(step, State.ANCHOR, anchor.position);
        double turned = (float) pose.turns() - step.get(State.ANCHOR_TURNS);
        anchor.face(turned, false);
        carried.set((float) pose.position.x, (float) pose.position.y, (float) pose.position.z)
                .add(anchor.position, -1);
        point.setDifference(motor.feet, anchor.position);
        if (turned != 0 && point.length() <= bodies.solidReach + HEIGHTS_ABOVE_CARRIER * motor.hull.height) {
            carried.add(point, -1).add(anchor.turn(point), 1);
        }
    }

    private void addObstacles(
            ActorStep step, Bodies bodies, Seen other, int place, ActorId carrierId, boolean meetsBodies) {
        Body body = bodies.of(other.archetype());
        Mover mover = meetsBodies && body.mover != null && body.mover.solid.matches(other) ? body.mover : null;
        if ((mover == null && !body.hasSolids)
                || (bodies.riding != null && other.get(Bodies.CARRIER).equals(step.id()))) {
            return;
        }
        seen.pose(other, pose);
        boolean isCarrier = !carrierId.isNone() && other.id().equals(carrierId);
        for (int i = 0; i < body.hitboxes.length; i++) {
            Hitbox hitbox = body.hitboxes[i];
            if (hitbox.isSolid && hitbox.condition.matches(other)) {
                tracer.addObstacle(isCarrier ? Obstacle.CARRIER : Obstacle.SOLID, place, i)
                        .setPlaced(hitbox.shape.convex, pose);
            }
        }
        if (mover != null && !isCarrier) {
            addBody(step, other, mover);
        }
    }

    /**
     * Another mover at the same height acts as an endless pillar. So nobody stands on a head, and the two part after
     * such a landing.
     */
    private void addBody(ActorStep step, Seen other, Mover mover) {
        Hull hull = motor.hull;
        Point at = pose.position;
        double above = at.y - motor.feet.y - carried.y;
        if (!hull.isFlat && (above >= hull.height || -above >= mover.height * pose.scale)) {
            return;
        }
        Convex pillar = tracer.addObstacle(Obstacle.BODY, -1, -1).setCapsule(at, at, mover.radius * pose.scale);
        point.setDifference(motor.feet, at).add(carried, 1);
        if (!hull.isFlat) {
            pillar.a.y -= Limits.FURTHEST;
            pillar.b.y += Limits.FURTHEST;
            point.y = 0;
        }
        double distance = point.normalize();
        double overlap = hull.radius + pillar.radius - distance;
        if (overlap > hull.skin && givesWay(step, other)) {
            // At one spot, a group's members cannot pick sides by id, since a spawn's id differs between machines.
            parting.add(
                    distance > 0 ? point : point.set(other.isOwn() && step.random() < 0.5f ? -1 : 1, 0, 0), overlap);
        }
    }

    /**
     * Of two actors that may see each other in the past, only the younger gives way. If both did, each could flee the
     * other's trail in the same direction for ever. A summon appears inside its spawner, who holds its ground.
     */
    private static boolean givesWay(ActorStep step, Seen other) {
        return other.isOwn() ? !other.spawner().equals(step.id()) : isYounger(step, other);
    }

    /** A spawn's provisional id is negative, and counts as the youngest. */
    private static boolean isYounger(ActorStep step, Seen other) {
        return Long.compareUnsigned(step.id().value(), other.id().value()) > 0;
    }

    private void noteCarrier(ActorStep step, Riding riding, List<Seen> near, ActorId before) {
        Obstacle under = motor.isGrounded || before.isNone() || motor.hull.isFlat
                ? motor.ground
                : motor.below(HEIGHTS_ABOVE_CARRIER * motor.hull.height);
        Seen carrier =
                under != null && (motor.isGrounded || under.kind == Obstacle.CARRIER) ? near.get(under.actor) : null;
        riding.board(step, carrier, carrier == null ? pose : seen.pose(carrier, pose), point.set(motor.feet));
    }

    /** Returns whether a motion has just run into a wall. */
    private boolean remember(ActorStep step, Mover mover, boolean wasGrounded, boolean metWall, double seconds) {
        if (!mover.isFlat()) {
            double coyote = motor.isGrounded || motor.velocity.y > 0
                    ? 0
                    : wasGrounded ? mover.coyoteSeconds : step.get(State.COYOTE) - seconds;
            step.set(State.COYOTE, coyote < seconds / 2 ? 0 : (float) coyote);
        }
        int id = drive.motion == null ? State.NO_MOTION : drive.motion.id;
        boolean isAtWall = metWall && drive.motion != null;
        boolean isNew = isAtWall && !(step.get(State.AT_WALL) && step.get(State.MOTION) == id);
        step.set(State.MOTION, id);
        step.set(State.AT_WALL, isAtWall);
        return isNew;
    }

    private Payload wallPayload(Motion motion, double speed) {
        Payload all = Payload.of(Motion.WALL_POINT, motor.wallPoint.toVec3())
                .with(Motion.WALL_NORMAL, motor.wallNormal.toVec3())
                .with(Motion.WALL_SPEED, (float) speed);
        Payload wanted = Payload.targeting(drive.other);
        for (Variable variable : motion.wallEvent == null ? List.<Variable>of() : motion.wallEvent.variables()) {
            wanted = wanted.with((FloatVariable) variable, all.get((FloatVariable) variable));
        }
        return wanted;
    }

    private static void strikeWall(ActorStep step, Motion motion, Payload wall) {
        if (motion.endsAtWalls) {
            step.set(State.AT_WALL, false);
            endCause(step, motion);
        }
        if (motion.wallEvent != null) {
            step.raise(motion.wallEvent, wall);
        }
    }

    private static void endCause(ActorStep step, Motion motion) {
        if (motion.cause instanceof Grantable ability) {
            step.edit(step.ability(ability).activation(), TimerEdit.END);
        } else {
            step.removeEffect((Effect) motion.cause);
        }
    }
}
