package dev.precast.bodies.internal;

import org.jspecify.annotations.Nullable;

/** Moves a hull through the level for one tick. It knows nothing of actors, and keeps nothing from one tick to the next. */
public final class Motor {
    private static final int MOST_STRIDES = 64;
    private static final int EVERYTHING = Obstacle.ALL_SOLIDS | Obstacle.BODY;
    private static final Point STILL = new Point();

    public final Hull hull;

    // The caller sets these three, and reads them back.
    public final Point feet = new Point();
    public final Point velocity = new Point();
    public boolean isGrounded;

    /** What it stands on; null for the level, and in the air. */
    public @Nullable Obstacle ground;

    /** Whether the last move ran head-on into a wall, and where. */
    public boolean metWall;

    public final Point wallPoint = new Point();
    public final Point wallNormal = new Point();

    private final Slide direct;
    private final Slide raised;
    private final Footing footing;
    private final Escape escape;
    private final Point stride = new Point();
    private final Point up = new Point();
    private final Point lifted = new Point();
    private final Point origin = new Point();
    private final Point outwards = new Point();

    public Motor(Tracer tracer) {
        hull = new Hull(tracer);
        direct = new Slide(hull);
        raised = new Slide(hull);
        footing = new Footing(hull);
        escape = new Escape(hull);
    }

    /** Gets out of whatever it overlaps. Returns false if it is crushed. */
    public boolean free() {
        if (!isGrounded && !hull.isFlat) {
            escape.surface(feet);
        }
        return escape.free(feet);
    }

    /** Moves with what carries it. The level and other solids still stop it. */
    public void carry(Point move) {
        direct.run(feet, move, STILL, false, Obstacle.SOLID);
        feet.set(direct.feet);
    }

    /**
     * Moves half way out of the bodies that it overlaps. Other bodies do not stop this, or a crowd could jam for good.
     *
     * @param push the sum of the overlaps, each as a way out
     */
    public void giveWay(Point push, double furthest) {
        double overlap = push.length();
        if (overlap <= hull.skin) {
            return;
        }
        double share = Math.min(0.5, furthest / overlap);
        direct.run(feet, stride.set(push).scale(share), STILL, isGrounded, Obstacle.ALL_SOLIDS);
        // Where bodies and walls nearly cancel the push, a mover would creep towards the balance for seconds.
        if (stride.setDifference(direct.feet, feet).length() > share * hull.skin) {
            feet.set(direct.feet);
        }
    }

    /** Goes out from a carrier's feet to a place in its arms, so never to the far side of a wall. Returns false if it is crushed. */
    public boolean hold(Point place) {
        isGrounded = false;
        free();
        origin.set(feet);
        reachFor(place);
        if ((direct.metSteep || direct.metFloor) && !hull.isFlat && !climbsTo(place)) {
            reachFor(place);
        }
        velocity.set(0, 0, 0);
        isGrounded = false;
        return free();
    }

    private void reachFor(Point place) {
        metWall = false;
        direct.run(origin, stride.setDifference(place, origin), STILL, false, Obstacle.SOLID);
        take(direct);
    }

    /** Takes the way on foot, so that a kerb or a stair in front of the carrier is no wall. Returns whether that meets none. */
    private boolean climbsTo(Point place) {
        feet.set(origin);
        isGrounded = true;
        travel(outwards.set(place.x - origin.x, 0, place.z - origin.z));
        hull.advance(feet, up.set(0, place.y - feet.y, 0), Obstacle.SOLID);
        return !metWall;
    }

    /** Whether it has room where it is, at this height. */
    public boolean fits(double height) {
        double own = hull.height;
        hull.height = height;
        boolean fits = escape.isFree(feet);
        hull.height = own;
        return fits;
    }

    /** Walks, or flies and lands. A long move on foot goes in strides, so that it climbs stairs and leaves ledges as a slow one does. */
    public void move(Point move) {
        travel(move);
        // After a contact, the remaining velocity can be rounding noise, which would differ in every tick.
        velocity.set(unlessNoise(velocity.x), unlessNoise(velocity.y), unlessNoise(velocity.z));
    }

    private double unlessNoise(double speed) {
        return Math.abs(speed) < hull.skin / 1000 ? 0 : speed;
    }

    private void travel(Point move) {
        metWall = false;
        ground = null;
        int strides = isGrounded ? (int) Math.min(MOST_STRIDES, 1 + move.length() / (hull.radius / 2)) : 1;
        for (int left = strides; left > 0; left--) {
            if (!isGrounded) {
                fly(stride.set(move).scale((double) left / strides));
                return;
            }
            walk(stride.set(move.x / strides, 0, move.z / strides));
        }
    }

    private void fly(Point move) {
        direct.run(feet, move, velocity, false, EVERYTHING);
        take(direct);
        if (!hull.isFlat && (direct.metFloor ? velocity.y <= 0 : move.y <= 0 && velocity.y <= 0)) {
            stand(footing.land(feet, direct.metFloor ? hull.stepHeight + 2 * hull.skin : 2 * hull.skin));
        }
    }

    private void walk(Point move) {
        direct.run(feet, move, velocity, true, EVERYTHING);
        if (direct.metSteep && hull.stepHeight > 0 && stepsUp(move)) {
            take(raised);
            stand(true);
            return;
        }
        double climbed = Math.max(0, direct.feet.y - feet.y);
        take(direct);
        double steepestDrop = move.length() * Math.sqrt(1 - hull.floorCosine * hull.floorCosine) / hull.floorCosine;
        stand(footing.land(feet, climbed + Math.max(hull.stepHeight, steepestDrop) + 2 * hull.skin));
    }

    /** Tries the move again from a step's height, and returns whether that gets further and ends on ground within that height. */
    private boolean stepsUp(Point move) {
        hull.advance(lifted.set(feet), up.set(0, hull.stepHeight, 0), Obstacle.ALL_SOLIDS);
        raised.run(lifted, move, velocity, true, EVERYTHING);
        return move.dot(raised.feet, direct.feet) > move.length() * hull.skin / 100
                && footing.land(raised.feet, raised.feet.y - feet.y + hull.stepHeight)
                && footing.contactHeight - feet.y <= hull.stepHeight + hull.skin;
    }

    private void take(Slide slide) {
        feet.set(slide.feet);
        velocity.set(slide.velocity);
        if (slide.metWall && !metWall) {
            metWall = true;
            wallPoint.set(slide.wallPoint);
            wallNormal.set(slide.wallNormal);
        }
    }

    private void stand(boolean hasGround) {
        isGrounded = hasGround;
        ground = hasGround ? footing.ground : null;
        velocity.y = hasGround ? 0 : velocity.y;
    }

    /** The obstacle that is first under the feet within this distance; null for the level, or for nothing. */
    public @Nullable Obstacle below(double distance) {
        return hull.isStopped(feet, up.set(0, -distance, 0), Obstacle.ALL_SOLIDS) ? hull.tracer.met : null;
    }
}
