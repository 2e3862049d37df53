package dev.precast.internal.sight;

import dev.precast.variable.Vec3;
import java.util.Arrays;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** One search by distance: its sphere, and the actors found in it. */
public final class Nearby {
    private static final int FEW = 8;

    float x;
    float y;
    float z;
    double radius;

    /** A little more than the radius, so that no rounding leaves out what the sphere holds. */
    private float halfSide;

    /**
     * For a search along a line, which the sphere encloses: the line's start and the vector to its end; otherwise null.
     */
    private @Nullable Vec3 lineStart;

    private Vec3 line = Vec3.ZERO;
    private double lineRadius;

    private long[] ids = new long[8];
    private long[] ranks = new long[8];
    private double[] squares = new double[8];
    private int size;

    /* Scratch space for sorting. */
    private int[] ringEnds = {};
    private int[] places = {};

    public void begin(float centreX, float centreY, float centreZ, double reach) {
        if (!(reach >= 0) || !Float.isFinite(centreX) || !Float.isFinite(centreY) || !Float.isFinite(centreZ)) {
            throw new IllegalArgumentException(
                    "A search needs a finite point and a radius of zero or more, but was given " + reach + " around ("
                            + centreX + ", " + centreY + ", " + centreZ + ").");
        }
        x = centreX;
        y = centreY;
        z = centreZ;
        radius = reach;
        halfSide = Math.nextUp(Math.nextUp((float) reach));
        size = 0;
        lineStart = null;
    }

    public void begin(Vec3 from, Vec3 to, float reach) {
        Vec3 way = to.minus(from);
        Vec3 middle = from.plus(way.times(0.5f));
        // The margin covers the rounding of the middle.
        begin(
                middle.x(),
                middle.y(),
                middle.z(),
                reach < 0 ? reach : reach + way.length() / 2.0 + (middle.length() + way.length()) * 1e-6);
        lineStart = from;
        line = way;
        lineRadius = reach;
    }

    /** Begins with the sphere of another search. */
    public void begin(Nearby other) {
        begin(other.x, other.y, other.z, other.radius);
    }

    /** A quick test that rules out most far actors. It has one branch, because the processor could not predict two. */
    public boolean mayHold(float atX, float atY) {
        return Math.abs(atX - x) + Math.abs(atY - y) <= 2 * halfSide;
    }

    /**
     * Keeps the actor if it is within the sphere.
     *
     * @param rank decides between equal distances, and must be the same on every machine
     */
    public void offer(long id, long rank, float atX, float atY, float atZ) {
        if (lineStart != null) {
            offerToLine(
                    id, rank, (double) atX - lineStart.x(), (double) atY - lineStart.y(), (double) atZ - lineStart.z());
            return;
        }
        double dx = (double) atX - x;
        double dy = (double) atY - y;
        double dz = (double) atZ - z;
        double square = dx * dx + dy * dy + dz * dz;
        if (square <= radius * radius) {
            keep(id, rank, square);
        }
    }

    private void offerToLine(long id, long rank, double dx, double dy, double dz) {
        double along = dx * line.x() + dy * line.y() + dz * line.z();
        double lineSquare = (double) line.x() * line.x() + (double) line.y() * line.y() + (double) line.z() * line.z();
        double share = along <= 0 ? 0 : along >= lineSquare ? 1 : along / lineSquare;
        double square = dx * dx + dy * dy + dz * dz;
        if (square - share * (2 * along - share * lineSquare) <= lineRadius * lineRadius) {
            keep(id, rank, square);
        }
    }

    private void keep(long id, long rank, double square) {
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, 2 * size);
            ranks = Arrays.copyOf(ranks, 2 * size);
            squares = Arrays.copyOf(squares, 2 * size);
        }
        ids[size] = id;
        ranks[size] = rank;
        squares[size++] = square;
    }

    /** Among the results from index {@code first} on, keeps those whose ids pass the test. */
    public void retainFrom(int first, LongPredicate wanted) {
        int kept = first;
        for (int place = first; place < size; place++) {
            if (wanted.test(ids[place])) {
                swap(kept++, place);
            }
        }
        size = kept;
    }

    public int size() {
        return size;
    }

    public long id(int place) {
        return ids[place];
    }

    public long rank(int place) {
        return ranks[place];
    }

    /** Nearest first. */
    public void sort() {
        if (size <= FEW) {
            sort(0, size);
            return;
        }
        dealIntoRings();
        for (int ring = 0, from = 0; ring < size; from = ringEnds[ring++]) {
            sort(from, ringEnds[ring]);
        }
    }

    /**
     * Groups the results into as many rings of equal area around the centre as there are results. A crowd then has about
     * one in each, which leaves little to compare.
     */
    private void dealIntoRings() {
        if (ringEnds.length <= size) {
            ringEnds = new int[ids.length + 1];
            places = new int[ids.length];
        }
        Arrays.fill(ringEnds, 0, size + 1, 0);
        double furthest = Double.MIN_NORMAL;
        for (int i = 0; i < size; i++) {
            furthest = squares[i] > furthest ? squares[i] : furthest;
        }
        for (int i = 0; i < size; i++) {
            places[i] = (int) (squares[i] / furthest * (size - 1));
            ringEnds[places[i] + 1]++;
        }
        for (int ring = 1; ring < size; ring++) {
            ringEnds[ring] += ringEnds[ring - 1];
        }
        for (int i = 0; i < size; i++) {
            places[i] = ringEnds[places[i]]++;
        }
        for (int i = 0; i < size; i++) {
            for (int to = places[i]; to != i; ) {
                swap(i, to);
                int next = places[to];
                places[to] = to;
                to = next;
            }
        }
    }

    /** A heapsort, since the JDK cannot sort parallel arrays without allocating. */
    private void sort(int from, int to) {
        for (int place = (to - from) / 2 - 1; place >= 0; place--) {
            sink(from, from + place, to);
        }
        for (int end = to - 1; end > from; end--) {
            swap(from, end);
            sink(from, from, end);
        }
    }

    private void sink(int root, int top, int end) {
        int place = top;
        for (int child = 2 * place - root + 1; child < end; child = 2 * place - root + 1) {
            child += child + 1 < end && precedes(child, child + 1) ? 1 : 0;
            if (!precedes(place, child)) {
                return;
            }
            swap(place, child);
            place = child;
        }
    }

    private boolean precedes(int one, int other) {
        return squares[one] < squares[other] || (squares[one] == squares[other] && ranks[one] < ranks[other]);
    }

    private void swap(int one, int other) {
        long id = ids[one];
        long rank = ranks[one];
        double square = squares[one];
        ids[one] = ids[other];
        ranks[one] = ranks[other];
        squares[one] = squares[other];
        ids[other] = id;
        ranks[other] = rank;
        squares[other] = square;
    }
}
