package dev.precast.bodies.internal;

/** A convex shape: a core, and for a capsule a radius around that. Only the fields of its kind mean anything. */
public final class Convex {
    /** A sphere is a capsule whose ends meet. A cone has a round end, like the light of a torch. */
    public enum Kind {
        CAPSULE,
        TRIANGLE,
        BOX,
        CONE
    }

    public Kind kind = Kind.CAPSULE;

    /** A capsule's ends, a triangle's corners, a box's centre, or a cone's tip and the middle of its far end. */
    public final Point a = new Point();

    public final Point b = new Point();
    public final Point c = new Point();

    /** A box's axes. The first is also a triangle's normal, and a cone's direction. */
    public final Point u = new Point();

    public final Point v = new Point();
    public final Point w = new Point();

    /** Half of a box's size along each of its axes. For a cone: the cosine and the sine of half its angle, and its length. */
    public final Point half = new Point();

    public double radius;

    public Convex setCapsule(Point from, Point to, double newRadius) {
        kind = Kind.CAPSULE;
        a.set(from);
        b.set(to);
        radius = newRadius;
        return this;
    }

    public Convex setTriangle(float[] corners, int at) {
        kind = Kind.TRIANGLE;
        radius = 0;
        a.set(corners[at], corners[at + 1], corners[at + 2]);
        b.set(corners[at + 3], corners[at + 4], corners[at + 5]);
        c.set(corners[at + 6], corners[at + 7], corners[at + 8]);
        findNormal();
        return this;
    }

    /** Returns twice the area. */
    double findNormal() {
        return u.setCross(v.setDifference(b, a), w.setDifference(c, a)).normalize();
    }

    /** Becomes a shape of an actor's own frame, as it lies in the world. */
    public Convex setPlaced(Convex local, Pose pose) {
        kind = local.kind;
        radius = local.radius * pose.scale;
        pose.place(a.set(local.a));
        pose.place(b.set(local.b));
        if (kind != Kind.CAPSULE) {
            pose.turn(u.set(local.u));
            pose.turn(v.set(local.v));
            pose.turn(w.set(local.w));
            double across = kind == Kind.BOX ? pose.scale : 1;
            half.set(local.half.x * across, local.half.y * across, local.half.z * pose.scale);
        }
        return this;
    }

    /** The middle of a capsule or a box, or the tip of a cone. */
    public Point origin(Point into) {
        return kind == Kind.CAPSULE ? into.set(a).add(b, 1).scale(0.5) : into.set(a);
    }

    /** The radius of a sphere around its origin that holds it. */
    public double reach() {
        return switch (kind) {
            case CAPSULE -> Math.sqrt(a.squareTo(b)) / 2 + radius;
            case TRIANGLE -> Math.sqrt(Math.max(a.squareTo(b), a.squareTo(c)));
            case BOX -> half.length();
            case CONE -> half.z;
        };
    }

    /** Half of the size, along the world's axes, of a box around its origin that holds it. */
    public Point extents(Point into) {
        return switch (kind) {
            case CAPSULE ->
                into.set(
                        Math.abs(b.x - a.x) / 2 + radius,
                        Math.abs(b.y - a.y) / 2 + radius,
                        Math.abs(b.z - a.z) / 2 + radius);
            case BOX -> into.set(across(u.x, v.x, w.x), across(u.y, v.y, w.y), across(u.z, v.z, w.z));
            case TRIANGLE, CONE -> into.set(1, 1, 1).scale(reach());
        };
    }

    private double across(double first, double second, double third) {
        return Math.abs(first) * half.x + Math.abs(second) * half.y + Math.abs(third) * half.z;
    }

    /** The point of its core that lies furthest in a direction of length 1. */
    Point furthest(Point direction, Point into) {
        return switch (kind) {
            case CAPSULE -> into.set(further(direction, a, b));
            case TRIANGLE -> into.set(further(direction, further(direction, a, b), c));
            case BOX ->
                into.set(a)
                        .add(u, Math.copySign(half.x, direction.dot(u)))
                        .add(v, Math.copySign(half.y, direction.dot(v)))
                        .add(w, Math.copySign(half.z, direction.dot(w)));
            case CONE -> furthestOfCone(direction, into);
        };
    }

    private static Point further(Point direction, Point one, Point other) {
        return direction.dot(other, one) > 0 ? other : one;
    }

    private Point furthestOfCone(Point direction, Point into) {
        double along = direction.dot(u);
        if (along >= half.x) {
            return into.set(a).add(direction, half.z);
        }
        // For a direction straight backwards, the part across the axis is only rounding noise.
        double across = into.set(direction).add(u, -along).normalize();
        into.scale(across < 1e-9 ? 0 : half.y).add(u, half.x);
        return into.scale(into.dot(direction) > 0 ? half.z : 0).add(a, 1);
    }
}
