package dev.precast.bodies.internal;

import org.jspecify.annotations.Nullable;

/** Finds the ground under a hull. */
final class Footing {
    private static final Point STILL = new Point();

    /** After a success: what it stands on, or null for the level; and the height of the point that it touches. */
    @Nullable
    Obstacle ground;

    double contactHeight;

    private final Hull hull;
    private final Slide probe;
    private final Point down = new Point();
    private final Point landed = new Point();
    private final Point contact = new Point();
    private final Point normal = new Point();
    private final Point from = new Point();

    Footing(Hull hull) {
        this.hull = hull;
        probe = new Slide(hull);
    }

    /** Lowers the feet onto ground within this distance, and returns whether there is any. */
    boolean land(Point feet, double distance) {
        if (!hull.isStopped(feet, down.set(0, -distance, 0), Obstacle.ALL_SOLIDS)) {
            return false;
        }
        // A smaller drop is rounding noise, which would keep a body at rest from ever being still.
        double drop = distance * hull.free < hull.skin / 1000 ? 0 : distance * hull.free;
        landed.set(feet).y -= drop;
        contact.set(hull.tracer.cast.point);
        normal.set(hull.tracer.cast.normal);
        contactHeight = contact.y;
        ground = hull.tracer.met;
        if (hull.isFloor(normal) || isOnStep() || (drop <= 2 * hull.skin && isWedged())) {
            feet.set(landed);
            return true;
        }
        return false;
    }

    /**
     * A round foot meets the edge of a step at a steep angle. The edge counts as ground only if there is floor just
     * under it.
     */
    private boolean isOnStep() {
        if (normal.y <= 0) {
            return false;
        }
        // It tries several places between the edge and the foot's centre, since open stairs have gaps.
        for (int quarters = 1; quarters <= 4; quarters++) {
            if (hasFloorBelow(from.set(normal.x, 0, normal.z)
                    .scale(hull.radius * quarters / 4)
                    .add(contact, 1))) {
                return true;
            }
        }
        return false;
    }

    private boolean hasFloorBelow(Point start) {
        return hull.tracer.ray(start, down.set(0, -hull.stepHeight - hull.skin, 0), Obstacle.ALL_SOLIDS)
                && hull.isFloor(hull.tracer.cast.normal);
    }

    /** Between two steep slopes, or where one meets the floor, a body cannot fall, so it must be able to jump. */
    private boolean isWedged() {
        probe.run(landed, down.set(0, -4 * hull.skin, 0), STILL, false, Obstacle.ALL_SOLIDS);
        return probe.metFloor || probe.isStuck;
    }
}
