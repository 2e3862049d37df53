package dev.precast.bodies.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A level's triangles and boxes, in the order of their tree. It never changes, so any number of threads may search it. */
public final class Scenery {
    /** Layers are bits. The one above the last marks height fields, which are solid underneath. */
    public static final int LAYERS = 31;

    public static final int TERRAIN = 1 << LAYERS;
    public static final int ALL_LAYERS = ~TERRAIN;

    public final boolean hasTerrain;

    /** Of all that was added, in that order. */
    public final long digest;

    final Tree tree;

    /** Nine floats for each item. A box has NaN, and then its place among the boxes. */
    private final float[] corners;

    private final int[] layers;
    private final Convex[] boxes;

    private Scenery(Builder builder) {
        tree = new Tree(builder.bounds());
        corners = new float[9 * builder.size];
        layers = new int[builder.size];
        for (int item = 0; item < builder.size; item++) {
            System.arraycopy(builder.corners, 9 * tree.order[item], corners, 9 * item, 9);
            layers[item] = builder.layers[tree.order[item]];
        }
        boxes = builder.boxes.toArray(new Convex[0]);
        hasTerrain = Arrays.stream(layers).anyMatch(bits -> (bits & TERRAIN) != 0);
        digest = builder.digest;
    }

    int layersOf(int item) {
        return layers[item];
    }

    /** The item's shape. A triangle is written into the one that is given. */
    Convex load(int item, Convex triangle) {
        return Float.isNaN(corners[9 * item])
                ? boxes[(int) corners[9 * item + 1]]
                : triangle.setTriangle(corners, 9 * item);
    }

    /** Collects items that have been checked. */
    public static final class Builder {
        private final List<Convex> boxes = new ArrayList<>();
        private final Convex triangle = new Convex();
        private float[] corners = new float[9];
        private int[] layers = new int[1];
        private int size;
        private long digest;

        /** Takes three places in an array of points. A triangle with no area is left out, since nothing can touch it. */
        public void addTriangle(float[] points, int first, int second, int third, int layerBits) {
            int at = reserve(layerBits);
            System.arraycopy(points, 3 * first, corners, at, 3);
            System.arraycopy(points, 3 * second, corners, at + 3, 3);
            System.arraycopy(points, 3 * third, corners, at + 6, 3);
            for (int i = at; i < at + 9; i++) {
                mix(corners[i]);
            }
            triangle.setTriangle(corners, at);
            double reach = triangle.reach();
            size += triangle.findNormal() > 1e-10 * reach * reach ? 1 : 0;
        }

        /** It keeps the box, which must not change afterwards. */
        public void addBox(Convex box, int layerBits) {
            int at = reserve(layerBits);
            corners[at] = Float.NaN;
            corners[at + 1] = boxes.size();
            boxes.add(box);
            size++;
            for (Point part : List.of(box.a, box.u, box.v, box.w, box.half)) {
                mix(part.x);
                mix(part.y);
                mix(part.z);
            }
        }

        private int reserve(int layerBits) {
            if (size == layers.length) {
                layers = Arrays.copyOf(layers, 1 + size + size / 2);
                corners = Arrays.copyOf(corners, 9 * layers.length);
            }
            layers[size] = layerBits;
            mix(layerBits);
            return 9 * size;
        }

        /** Adding zero turns -0 into +0, since exporters differ in which they write. */
        private void mix(double value) {
            long mixed = (digest ^ Double.doubleToLongBits(value + 0.0)) + 1;
            mixed = (mixed ^ (mixed >>> 32)) * 0x9E3779B97F4A7C15L;
            digest = mixed ^ (mixed >>> 29);
        }

        private float[] bounds() {
            float[] bounds = new float[6 * size];
            Point extents = new Point();
            for (int item = 0; item < size; item++) {
                int at = 9 * item;
                if (Float.isNaN(corners[at])) {
                    Convex box = boxes.get((int) corners[at + 1]);
                    box.extents(extents);
                    enclose(bounds, 6 * item, box.a.x, extents.x);
                    enclose(bounds, 6 * item + 1, box.a.y, extents.y);
                    enclose(bounds, 6 * item + 2, box.a.z, extents.z);
                    continue;
                }
                for (int axis = 0; axis < 3; axis++, at++) {
                    bounds[6 * item + axis] = Math.min(corners[at], Math.min(corners[at + 3], corners[at + 6]));
                    bounds[6 * item + axis + 3] = Math.max(corners[at], Math.max(corners[at + 3], corners[at + 6]));
                }
            }
            return bounds;
        }

        private static void enclose(float[] bounds, int at, double middle, double extent) {
            double rounding = (Math.abs(middle) + extent) * 0x1p-22;
            bounds[at] = (float) (middle - extent - rounding);
            bounds[at + 3] = (float) (middle + extent + rounding);
        }

        public Scenery build() {
            return new Scenery(this);
        }
    }
}
