package dev.precast.bodies.internal;

/** One move of a hull, which goes on along whatever it meets. */
final class Slide {
    private static final int MOST_CONTACTS = 6;

    /** A wall is met head-on within 60 degrees. A more glancing one only turns the move. */
    private static final double HEAD_ON = 0.5;

    final Point feet = new Point();
    final Point velocity = new Point();
    final Point wallPoint = new Point();
    final Point wallNormal = new Point();

    /** Whether it met something too steep to walk on, other than a body. */
    boolean metSteep;

    boolean metWall;
    boolean metFloor;

    /** Whether what it met leaves no way to go on. */
    boolean isStuck;

    private final Hull hull;
    private final Planes planes = new Planes();
    private final Planes walls = new Planes();
    private final Point wish = new Point();
    private final Point move = new Point();
    private final Point normal = new Point();
    private final Point sideways = new Point();
    private boolean isOnFoot;

    Slide(Hull hull) {
        this.hull = hull;
    }

    /** Leaves the result in {@link #feet}, and the velocity after the contacts in {@link #velocity}. */
    void run(Point from, Point way, Point withVelocity, boolean startsOnFoot, int kinds) {
        feet.set(from);
        wish.set(way);
        velocity.set(withVelocity);
        isOnFoot = startsOnFoot;
        metSteep = false;
        metWall = false;
        metFloor = false;
        isStuck = false;
        planes.clear();
        walls.clear();
        for (int contacts = 0; contacts < MOST_CONTACTS; contacts++) {
            planes.fit(move.set(wish));
            isStuck = move.dot(way) <= 1e-6 * wish.dot(wish);
            if (isStuck) {
                break;
            }
            boolean isStopped = hull.isStopped(feet, move, kinds);
            feet.add(move, hull.free);
            if (!isStopped) {
                break;
            }
            wish.scale(1 - hull.free);
            meet(way);
        }
        walls.fit(velocity);
        // A body that presses on a wall loses a share of its speed along it in each tick, and would never reach zero.
        velocity.scale(isOnFoot && metSteep && velocity.length() < hull.skin / 10 ? 0 : 1);
    }

    private void meet(Point way) {
        normal.set(hull.tracer.cast.normal);
        if (hull.isFlat) {
            normal.z = 0;
            normal.normalize();
        }
        planes.add(normal, 0);
        if (hull.isFloor(normal)) {
            // The floor stops the fall and lifts the rest of the move, so that a slope neither turns a walk nor slows
            // it.
            metFloor = true;
            isOnFoot |= velocity.y <= 0;
            wish.y = Math.max(Math.max(0, wish.y), -(wish.x * normal.x + wish.z * normal.z) / normal.y);
            velocity.y = Math.max(0, velocity.y);
            return;
        }
        noteWall(way);
        if (!hull.isFlat
                && (normal.y > 0 || isOnFoot)
                && sideways.set(normal.x, 0, normal.z).normalize() > 1e-6) {
            // A steep slope stops a push as an upright wall does, or the push would climb it.
            planes.add(sideways, 0);
            wish.add(sideways, -Math.min(0, wish.dot(sideways)));
            velocity.add(sideways, -Math.min(0, velocity.dot(sideways)));
            walls.add(sideways, 0);
        }
        if (!isOnFoot) {
            walls.add(normal, 0);
        }
    }

    private void noteWall(Point way) {
        Obstacle met = hull.tracer.met;
        if (met == null || met.kind != Obstacle.BODY) {
            metSteep = true;
            if (!metWall && -normal.dot(way) > HEAD_ON * way.length()) {
                metWall = true;
                wallPoint.set(hull.tracer.cast.point);
                wallNormal.set(normal);
            }
        }
    }
}
