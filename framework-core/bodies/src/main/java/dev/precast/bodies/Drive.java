package dev.precast.bodies;

import dev.precast.ability.ActorStep;
import dev.precast.actor.AbilityView;
import dev.precast.actor.EffectView;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.actor.Seen;
import dev.precast.bodies.internal.Motor;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.rules.Physics;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Values;
import dev.precast.variable.VectorVariable;
import org.jspecify.annotations.Nullable;

/** Works out where a mover means to go in one tick: by its stick and gravity, or by the strongest forced motion. */
final class Drive {
    private static final double SECONDS_TO_TOP_FALL_SPEED = 3;

    /** The tick's move. */
    final Point move = new Point();

    /** Null while the mover walks. */
    @Nullable
    Motion motion;

    /** The effect's source, or the ability's target. */
    ActorId other = ActorId.NONE;

    /** Where a pull or a ride sees that actor. */
    final Pose otherPose = new Pose();

    /** A ride whose carrier has let go, and whose cause must end; otherwise null. */
    @Nullable
    Motion dropped;

    private final SeenActors seen;
    private final Point way = new Point();
    private final Pose aim = new Pose();

    // The motion's time, in real ticks, and its variable.
    private long elapsed;
    private long length;
    private final Point value = new Point();

    Drive(SeenActors seen) {
        this.seen = seen;
    }

    void choose(ActorStep step, Bodies bodies) {
        motion = null;
        dropped = null;
        if (step.has(Physics.MOVING)) {
            motion = Motion.OF_ACTIONS;
            other = ActorId.NONE;
            State.read(step, Physics.MOVE_VELOCITY, value);
        }
        for (int i = 0; i < bodies.motions.size(); i++) {
            Motion candidate = bodies.motions.get(i);
            if (candidate.cause instanceof Grantable ability) {
                AbilityView view = step.ability(ability);
                if (view.activation().isRunning()) {
                    offer(step, candidate, view, view.activation(), view.target());
                }
            } else if (step.stacks((Effect) candidate.cause) > 0) {
                for (int place = 0, count = step.effectCount(); place < count; place++) {
                    EffectView view = step.effect(place);
                    if (view.effect().equals(candidate.cause) && !view.isInhibited()) {
                        offer(step, candidate, view, view.duration(), view.source());
                    }
                }
            }
        }
    }

    private void offer(ActorStep step, Motion candidate, Values cause, Progress time, ActorId actor) {
        long ticks = step.tick() - time.startTick();
        // Only two instances of one effect can be compared by age, since haste and hit-stop move a cause's start.
        boolean isStronger =
                motion == null || (candidate.equals(motion) ? ticks <= elapsed : candidate.priority >= motion.priority);
        if (!isStronger
                || !candidate.condition.matches(step)
                || (candidate.followsActor()
                        && !locate(
                                step,
                                actor,
                                candidate,
                                candidate.cause instanceof Grantable && time.endTick() == Progress.NEVER))) {
            return;
        }
        motion = candidate;
        other = actor;
        elapsed = ticks;
        length = time.endTick() - time.startTick();
        Values holder = candidate.readsActor() ? step : cause;
        boolean isFlat = seen.bodies().position.isFlat();
        if (candidate.variable instanceof VectorVariable vector) {
            State.read(holder, vector, value);
            value.set(
                    value.x,
                    vector.isFlat() && !isFlat ? 0 : value.y,
                    isFlat ? 0 : vector.isFlat() ? value.y : value.z);
        } else if (candidate.variable instanceof FloatVariable angle) {
            aim.face(State.turns(angle, holder.get(angle)), isFlat);
            aim.forward(value);
        }
    }

    /**
     * Two actors who grab each other at once would chase each other across the map. So in such a ring, the oldest actor
     * does not ride.
     */
    private boolean locate(ActorStep step, ActorId id, Motion candidate, boolean goesAlong) {
        Seen actor = id.isNone() || id.equals(step.id()) ? null : seen.find(id);
        Seen carrier = candidate.kind == Motion.Kind.RIDE ? actor : null;
        for (int left = Limits.RIDERS;
                carrier != null && left > 0 && carrier.id().value() > step.id().value();
                left--) {
            if (carrier.get(Bodies.CARRIER).equals(step.id())) {
                return false;
            }
            carrier = seen.carrierOf(carrier);
        }
        if (actor != null && candidate.kind == Motion.Kind.RIDE) {
            boolean wasRiding = step.get(State.MOTION) == candidate.id
                    && step.get(Bodies.CARRIER).equals(id);
            boolean hasJumped = wasRiding && (int) actor.teleports() != step.get(Riding.TELEPORTS);
            if (hasJumped && goesAlong) {
                step.markTeleported();
            } else if (hasJumped || !candidate.carrierCondition.matches(actor)) {
                dropped = wasRiding ? candidate : dropped;
                return false;
            }
        }
        if (actor != null) {
            seen.pose(actor, otherPose);
        }
        return actor != null;
    }

    /** Sets the move, and changes the motor's velocity to that at the end of the tick. */
    void plan(ActorStep step, Mover mover, Motor motor, Pose own, double seconds) {
        Point velocity = motor.velocity;
        if (motion == null) {
            steer(step, mover, motor, seconds);
            fall(step, mover, motor, seconds);
            return;
        }
        double vertical = velocity.y;
        boolean falls = false;
        switch (motion.kind) {
            case DASH -> {
                if (velocity.set(value).normalize() == 0) {
                    own.forward(velocity);
                }
                velocity.scale(
                        motion.equals(Motion.OF_ACTIONS)
                                ? Math.min(Limits.FURTHEST, value.length())
                                : motion.speed.read(step));
            }
            case PULL -> {
                velocity.setDifference(motion.followsActor() ? otherPose.position : value, motor.feet);
                if (motor.isGrounded && !mover.isFlat() && velocity.y <= motor.hull.stepHeight) {
                    // It stays on foot, since a mover in the air cannot step up a kerb.
                    velocity.y = Math.min(0, velocity.y);
                }
                double distance = velocity.normalize() - motion.stopDistance;
                velocity.scale(
                        distance < motor.hull.skin / 100 ? 0 : Math.min(motion.speed.read(step), distance / seconds));
            }
            case KNOCKBACK -> {
                velocity.set(value);
                falls = true;
                vertical = value.y > 0
                        ? value.y - mover.gravity.read(step) * (double) elapsed * seconds
                        : Math.min(value.y, vertical);
            }
            case CURVE -> falls = followCurve(motion, step.get(State.MOTION) != motion.id, own, velocity, seconds);
            case RIDE -> throw new IllegalStateException("A rider is placed, and not driven.");
        }
        if (falls && !mover.isFlat()) {
            velocity.y = vertical;
            fall(step, mover, motor, seconds);
        } else {
            move.set(velocity).scale(seconds);
        }
        motor.isGrounded &= move.y <= 0;
        // The movement after a dash or a pull must not keep its upward velocity.
        velocity.y = falls || motion.keepsMomentum || mover.isFlat() ? velocity.y : 0;
    }

    private void steer(ActorStep step, Mover mover, Motor motor, double seconds) {
        Point velocity = motor.velocity;
        boolean isFlat = mover.isFlat();
        boolean obeys = mover.obeysStick(step);
        double across = obeys ? step.get(mover.move.y()) : 0;
        way.set(obeys ? step.get(mover.move.x()) : 0, isFlat ? across : 0, isFlat ? 0 : across);
        double push = way.length();
        double grip = isFlat || motor.isGrounded ? 1 : push == 0 ? 0 : mover.airControl;
        way.scale(mover.speed.read(step) / Math.max(1, push)).add(velocity, -1);
        way.y = isFlat ? way.y : 0;
        double change = way.length();
        velocity.add(way, change == 0 ? 0 : Math.min(1, grip * mover.acceleration.read(step) * seconds / change));
    }

    /** It moves by the mean of the two velocities, so that a jump is as high at any tick rate. */
    private void fall(ActorStep step, Mover mover, Motor motor, double seconds) {
        Point velocity = motor.velocity;
        move.set(velocity).scale(seconds);
        if (!mover.isFlat() && (!motor.isGrounded || velocity.y > 0)) {
            double gravity = mover.gravity.read(step);
            double before = velocity.y;
            velocity.y = Math.min(before, Math.max(before - gravity * seconds, -gravity * SECONDS_TO_TOP_FALL_SPEED));
            move.y = (before + velocity.y) / 2 * seconds;
        }
    }

    /**
     * Returns whether the curve stays level. If the effect landed after the last step, this also covers the missed
     * tick, so that the curve is completed.
     */
    private boolean followCurve(Motion curve, boolean isNew, Pose own, Point velocity, double seconds) {
        sample(curve.points, isNew && elapsed == 1 ? 0 : (double) elapsed / (double) length, way);
        sample(curve.points, (double) (elapsed + 1) / (double) length, velocity);
        own.turn(velocity.add(way, -1)).scale(own.scale / seconds);
        velocity.z = seen.bodies().position.isFlat() ? 0 : velocity.z;
        return curve.isLevel;
    }

    private static void sample(float[] points, double share, Point into) {
        int last = points.length / 3 - 1;
        double place = Math.max(0, Math.min(1, share)) * last;
        int before = Math.min(last - 1, (int) place);
        double rest = place - before;
        int at = 3 * before;
        into.set(
                points[at] + (points[at + 3] - points[at]) * rest,
                points[at + 1] + (points[at + 4] - points[at + 1]) * rest,
                points[at + 2] + (points[at + 5] - points[at + 2]) * rest);
    }
}
