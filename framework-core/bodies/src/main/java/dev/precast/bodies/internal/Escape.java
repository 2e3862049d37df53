package dev.precast.bodies.internal;

/** Frees a hull that has been placed inside something, or that a moving solid has run into. */
final class Escape {
    private static final int MOST_PUSHES = 6;

    /** How far it looks for room, in radii. */
    private static final int FURTHEST = 64;

    /** How far it looks if only the upper body is stuck. Past that, it counts as crushed under a low ceiling. */
    private static final int FURTHEST_ON_FREE_FEET = 4;

    /** Beyond any level's coordinates. */
    private static final double SKY = 4e6;

    private final Hull hull;
    private final Planes planes = new Planes();
    private final Point trial = new Point();
    private final Point push = new Point();

    Escape(Hull hull) {
        this.hull = hull;
    }

    /** Returns false if there is no way out. The feet then stay where they are, so that a crushed body does not shake. */
    boolean free(Point feet) {
        if (isFree(feet)) {
            return true;
        }
        trial.set(feet);
        for (int pushes = 0; pushes < MOST_PUSHES && pushOut(); pushes++) {
            if (isFree(trial)) {
                feet.set(trial);
                return true;
            }
        }
        // A body must stay on its side of a wall, unless its axis is already inside the level.
        return hull.tracer.collectOverlaps(hull.at(feet, 0), 0, 0, planes) >= hull.radius && findRoom(feet);
    }

    boolean isFree(Point feet) {
        planes.clear();
        return hull.tracer.collectOverlaps(hull.at(feet, 0.75), Obstacle.ALL_SOLIDS, 0, planes) <= 0;
    }

    /** The push is swept against the level, so that a platform cannot press a body through a wall. */
    private boolean pushOut() {
        planes.clear();
        double deepest = hull.tracer.collectOverlaps(hull.at(trial, -1), Obstacle.ALL_SOLIDS, hull.skin, planes);
        if (hull.isFlat) {
            planes.add(push.set(0, 0, 1), 0);
            planes.add(push.set(0, 0, -1), 0);
        }
        boolean fits = planes.fit(push.set(0, 0, 0));
        if (!fits) {
            planes.relax(hull.skin / 2);
            fits = planes.fit(push);
        }
        // Two surfaces that are nearly parallel would shoot it far out between them.
        if (!fits || push.length() > 4 * deepest + hull.radius) {
            return false;
        }
        hull.advance(trial, push, 0);
        return true;
    }

    /** It tries up and the four sides, and never down, where the world may end. Free feet pass through no wall or ceiling. */
    private boolean findRoom(Point feet) {
        boolean areFeetFree = hull.tracer.collectOverlaps(hull.footAt(feet), 0, 0, planes) <= 0;
        for (int radii = 1; radii <= (areFeetFree ? FURTHEST_ON_FREE_FEET : FURTHEST); radii++) {
            for (int side = 0; side < (hull.isFlat ? 4 : 5); side++) {
                push.set(side == 1 ? 1 : side == 2 ? -1 : 0, side == 0 ? 1 : 0, side == 3 ? 1 : side == 4 ? -1 : 0);
                if (hull.isFlat) {
                    push.set(push.x, push.y - push.z, 0);
                }
                push.scale(radii * hull.radius);
                if (isFree(trial.set(feet).add(push, 1))
                        && !(areFeetFree && hull.tracer.sweep(hull.footAt(feet), push, 0))) {
                    feet.set(trial);
                    return true;
                }
            }
        }
        return false;
    }

    /** Lifts feet that are under a height field onto it. */
    void surface(Point feet) {
        if (hull.tracer.rayToTerrain(trial.set(feet.x, feet.y + hull.radius, feet.z), push.set(0, SKY, 0))) {
            feet.y = hull.tracer.cast.point.y;
        }
    }
}
