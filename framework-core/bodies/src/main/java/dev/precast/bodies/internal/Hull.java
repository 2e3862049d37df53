package dev.precast.bodies.internal;

/**
 * A mover's upright capsule, or its circle in a plane, and the sweep that all of its moves are made of.
 *
 * <p>A move stops where the capsule touches, but only a smaller capsule, half a skin inside it, looks for contacts. So the seam between two
 * triangles of a floor is never a contact, and rounding a position to floats never starts one.
 */
public final class Hull {
    /** As a share of the radius: 1 cm for a radius of 40 cm. */
    private static final double SKIN = 0.025;

    public final Tracer tracer;
    public double radius;
    public double height;
    public double stepHeight;

    /** The least y of a normal that can be stood on. */
    public double floorCosine;

    public boolean isFlat;
    public double skin;

    /** After a sweep that was stopped, the share of the move that is free. */
    double free;

    private final Convex capsule = new Convex();
    private final Point longer = new Point();

    public Hull(Tracer tracer) {
        this.tracer = tracer;
    }

    /** Sets its size. Far from the origin the skin grows, to stay well above what rounding can move. */
    public void resize(double newRadius, double newHeight, Point near) {
        radius = newRadius;
        height = newHeight;
        skin = Math.min(radius / 4, Math.max(radius * SKIN, 5 * near.rounding()));
    }

    /** The capsule with its feet at a place, and this many skins thinner. It is valid until the next call. */
    Convex at(Point feet, double skins) {
        capsule.setCapsule(feet, feet, radius - skins * skin);
        if (!isFlat) {
            capsule.a.y += radius;
            capsule.b.y += height - radius;
        }
        return capsule;
    }

    /** The ball at the bottom of the capsule, a little thinner. It is valid until the next call. */
    Convex footAt(Point feet) {
        at(feet, 0.75).b.set(capsule.a);
        return capsule;
    }

    /** Returns whether anything stops a move. The contact is then the tracer's. */
    boolean isStopped(Point feet, Point move, int kinds) {
        double length = move.length();
        // It looks a skin further, so that a move which ends just inside the skin is stopped at the touch.
        double stretch = length == 0 ? 1 : 1 + skin / length;
        free = 1;
        if (length == 0 || !tracer.sweep(at(feet, 0.5), longer.set(move).scale(stretch), kinds)) {
            return false;
        }
        Cast cast = tracer.cast;
        double closing = -cast.normal.dot(move);
        free = closing <= 0 ? 0 : Math.max(0, Math.min(1, cast.time * stretch - (skin / 2 - cast.distance) / closing));
        return free < 1;
    }

    /** Moves as far as is free. */
    void advance(Point feet, Point move, int kinds) {
        feet.add(move, isStopped(feet, move, kinds) ? free : 1);
    }

    boolean isFloor(Point normal) {
        return !isFlat && normal.y >= floorCosine;
    }
}
