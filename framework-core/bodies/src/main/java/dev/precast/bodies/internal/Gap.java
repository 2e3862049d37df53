package dev.precast.bodies.internal;

/** Finds where a line segment comes closest to the core of a capsule, a triangle or a box. */
public final class Gap {
    /** Two points nearer than this give no reliable direction. */
    private static final double TOUCHING = 1e-9;

    /** The closest point of the target's core. */
    public final Point point = new Point();

    /** Of length 1, from the target towards the segment. */
    public final Point normal = new Point();

    private final Point along = new Point();
    private final Point edge = new Point();
    private final Point onSegment = new Point();
    private final Point onTarget = new Point();
    private final Point start = new Point();
    private final Point way = new Point();
    private double leastSquare;

    /** Returns the distance. If the two cross, it is negative: the segment must move that far along the normal to be free. */
    public double between(Point a, Point b, Convex target) {
        along.setDifference(b, a);
        leastSquare = Double.POSITIVE_INFINITY;
        return switch (target.kind) {
            case CAPSULE -> toSegment(a, target);
            case TRIANGLE -> toTriangle(a, b, target);
            case BOX -> toBox(a, target);
            case CONE -> throw new IllegalArgumentException("Nothing is measured against a cone.");
        };
    }

    private double toSegment(Point a, Convex target) {
        offerEdge(a, target.a, target.b);
        double distance = normal.normalize();
        if (distance < TOUCHING) {
            normal.set(1, 0, 0);
        }
        return distance;
    }

    private double toTriangle(Point a, Point b, Convex triangle) {
        double heightOfA = triangle.u.dot(a, triangle.a);
        double heightOfB = triangle.u.dot(b, triangle.a);
        double side = heightOfA + heightOfB >= 0 ? 1 : -1;
        boolean isALower = side * heightOfA <= side * heightOfB;
        double lowest = side * (isALower ? heightOfA : heightOfB);
        point.set(lowest < 0 ? a : isALower ? a : b);
        if (lowest < 0) {
            point.add(along, heightOfA / (heightOfA - heightOfB));
        } else {
            point.add(triangle.u, -side * lowest);
        }
        if (holds(triangle, point, 0)) {
            normal.set(triangle.u).scale(side);
            return lowest;
        }
        offerEdge(a, triangle.a, triangle.b);
        offerEdge(a, triangle.b, triangle.c);
        offerEdge(a, triangle.c, triangle.a);
        // Where the segment passes through the plane beside the triangle, either end may still lie nearest, over the
        // face.
        if (lowest < 0) {
            offerFace(a, heightOfA, triangle);
            offerFace(b, heightOfB, triangle);
        }
        double distance = normal.normalize();
        if (distance < TOUCHING) {
            normal.set(triangle.u).scale(side);
        }
        return distance;
    }

    /** Whether a point lies over or under a triangle, or beside it by no more than a share of an edge's length. */
    boolean holds(Convex triangle, Point at, double slack) {
        return isWithin(triangle.a, triangle.b, triangle.u, at, slack)
                && isWithin(triangle.b, triangle.c, triangle.u, at, slack)
                && isWithin(triangle.c, triangle.a, triangle.u, at, slack);
    }

    private boolean isWithin(Point from, Point to, Point up, Point at, double slack) {
        edge.setDifference(to, from);
        return way.setCross(up, edge).dot(at, from) >= -slack * edge.dot(edge);
    }

    private void offerFace(Point end, double height, Convex triangle) {
        if (holds(triangle, end, 0)) {
            onSegment.set(end);
            onTarget.set(end).add(triangle.u, -height);
            offer();
        }
    }

    private void offerEdge(Point a, Point from, Point to) {
        edge.setDifference(to, from);
        double square = along.dot(along);
        double edgeSquare = edge.dot(edge);
        double both = along.dot(edge);
        double ahead = along.dot(from, a);
        double behind = edge.dot(a, from);
        double skew = square * edgeSquare - both * both;
        double share = skew > 1e-14 * square * edgeSquare ? unit((ahead * edgeSquare + behind * both) / skew) : 0;
        double shareOfEdge = edgeSquare == 0 ? 0 : unit((behind + share * both) / edgeSquare);
        share = square == 0 ? 0 : unit((ahead + shareOfEdge * both) / square);
        onSegment.set(a).add(along, share);
        onTarget.set(from).add(edge, shareOfEdge);
        offer();
    }

    private void offer() {
        double square = onSegment.squareTo(onTarget);
        if (square < leastSquare) {
            leastSquare = square;
            point.set(onTarget);
            normal.setDifference(onSegment, onTarget);
        }
    }

    private static double unit(double share) {
        return share < 0 ? 0 : share > 1 ? 1 : share;
    }

    private double toBox(Point a, Convex box) {
        start.set(box.u.dot(a, box.a), box.v.dot(a, box.a), box.w.dot(a, box.a));
        way.set(box.u.dot(along), box.v.dot(along), box.w.dot(along));
        onSegment.set(start).add(way, nearestShare(box.half));
        onTarget.set(within(onSegment.x, box.half.x), within(onSegment.y, box.half.y), within(onSegment.z, box.half.z));
        point.set(box.a).add(box.u, onTarget.x).add(box.v, onTarget.y).add(box.w, onTarget.z);
        double distance = edge.setDifference(onSegment, onTarget).normalize();
        if (distance < TOUCHING) {
            return -wayOut(box);
        }
        normal.set(box.u).scale(edge.x).add(box.v, edge.y).add(box.w, edge.z);
        return distance;
    }

    /**
     * The slope of the squared distance only rises along the segment, and is straight between the places where the segment passes a
     * face's plane. So it is zero between the last such place where it is negative, and the first where it is not.
     */
    private double nearestShare(Point half) {
        double before = 0;
        double after = 1;
        double slopeBefore = slopeAt(0, half);
        double slopeAfter = slopeAt(1, half);
        if (slopeBefore >= 0 || slopeAfter <= 0) {
            return slopeBefore >= 0 ? 0 : 1;
        }
        for (int face = 0; face < 6; face++) {
            double sign = face < 3 ? 1 : -1;
            double share = face % 3 == 0
                    ? (sign * half.x - start.x) / way.x
                    : face % 3 == 1 ? (sign * half.y - start.y) / way.y : (sign * half.z - start.z) / way.z;
            if (share > before && share < after) {
                double slope = slopeAt(share, half);
                if (slope < 0) {
                    before = share;
                    slopeBefore = slope;
                } else {
                    after = share;
                    slopeAfter = slope;
                }
            }
        }
        return before + (after - before) * slopeBefore / (slopeBefore - slopeAfter);
    }

    private double slopeAt(double share, Point half) {
        return way.x * beyond(start.x + way.x * share, half.x)
                + way.y * beyond(start.y + way.y * share, half.y)
                + way.z * beyond(start.z + way.z * share, half.z);
    }

    private static double within(double value, double half) {
        return value < -half ? -half : value > half ? half : value;
    }

    private static double beyond(double value, double half) {
        return value - within(value, half);
    }

    /** The shortest way out through a face. A box with no depth is a flat game's wall, which nothing leaves through z. */
    private double wayOut(Convex box) {
        start.add(way, 0.5);
        double outU = box.half.x + Math.abs(way.x) / 2 - Math.abs(start.x);
        double outV = box.half.y + Math.abs(way.y) / 2 - Math.abs(start.y);
        double outW = box.half.z == 0 ? Double.POSITIVE_INFINITY : box.half.z + Math.abs(way.z) / 2 - Math.abs(start.z);
        if (outV <= outU && outV <= outW) {
            normal.set(box.v).scale(start.y >= 0 ? 1 : -1);
            return outV;
        }
        normal.set(outU <= outW ? box.u : box.w).scale((outU <= outW ? start.x : start.z) >= 0 ? 1 : -1);
        return Math.min(outU, outW);
    }
}
