package dev.precast.bodies.internal;

/** Half-spaces that a move must stay in. Sliding along walls, and getting out of several at once, both ask for the nearest move that does. */
final class Planes {
    private static final int MOST = 12;
    private static final double PARALLEL = 1e-10;

    private final Point[] normals = new Point[MOST];
    private final double[] depths = new double[MOST];
    private final Point wish = new Point();
    private final Point candidate = new Point();
    private final Point best = new Point();
    private final Point cross = new Point();
    private int size;
    private double leastSquare;
    private double tolerance;

    Planes() {
        for (int i = 0; i < MOST; i++) {
            normals[i] = new Point();
        }
    }

    void clear() {
        size = 0;
    }

    /**
     * Requires a move of at least this much along a unit normal. When the list is full, the weakest requirement is
     * dropped.
     */
    void add(Point normal, double depth) {
        int mildest = 0;
        for (int i = 0; i < size; i++) {
            if (normals[i].squareTo(normal) < PARALLEL * PARALLEL) {
                depths[i] = Math.max(depths[i], depth);
                return;
            }
            mildest = depths[i] < depths[mildest] ? i : mildest;
        }
        if (size < MOST || depth > depths[mildest]) {
            int place = size < MOST ? size++ : mildest;
            normals[place].set(normal);
            depths[place] = depth;
        }
    }

    void relax(double by) {
        for (int i = 0; i < size; i++) {
            depths[i] -= by;
        }
    }

    /** Changes a move to the nearest one that is allowed, which lies on at most three planes. With none, it gives zero and returns false. */
    boolean fit(Point move) {
        if (size == 0) {
            return true;
        }
        wish.set(move);
        best.set(0, 0, 0);
        leastSquare = Double.POSITIVE_INFINITY;
        tolerance = 1e-9 * move.length() + 1e-12;
        offer(candidate.set(wish));
        for (int i = 0; i < size && leastSquare > 0; i++) {
            offer(candidate.set(wish).add(normals[i], lack(i)));
            for (int j = 0; j < i; j++) {
                offerCrease(i, j);
                for (int k = 0; k < j; k++) {
                    offerCorner(i, j, k);
                }
            }
        }
        move.set(best);
        return leastSquare < Double.POSITIVE_INFINITY;
    }

    private double lack(int plane) {
        return depths[plane] - normals[plane].dot(wish);
    }

    private void offerCrease(int i, int j) {
        double cosine = normals[i].dot(normals[j]);
        double skew = 1 - cosine * cosine;
        if (skew > PARALLEL) {
            offer(candidate
                    .set(wish)
                    .add(normals[i], (lack(i) - cosine * lack(j)) / skew)
                    .add(normals[j], (lack(j) - cosine * lack(i)) / skew));
        }
    }

    private void offerCorner(int i, int j, int k) {
        double volume = cross.setCross(normals[j], normals[k]).dot(normals[i]);
        if (volume * volume > PARALLEL) {
            candidate.set(cross).scale(depths[i]);
            candidate.add(cross.setCross(normals[k], normals[i]), depths[j]);
            offer(candidate
                    .add(cross.setCross(normals[i], normals[j]), depths[k])
                    .scale(1 / volume));
        }
    }

    private void offer(Point move) {
        double square = move.squareTo(wish);
        for (int i = 0; i < size; i++) {
            if (square >= leastSquare || normals[i].dot(move) < depths[i] - tolerance) {
                return;
            }
        }
        leastSquare = square;
        best.set(move);
    }
}
