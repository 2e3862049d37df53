package dev.precast.bodies;

import dev.precast.bodies.internal.Scenery;
import dev.precast.variable.Vec3;

/** The module's limits, and the checks of arguments against them. */
final class Limits {
    /** The largest coordinate, size or speed. A float's steps are 6 cm there, so no game comes near it. */
    static final float FURTHEST = 1e6f;

    static final int TRIANGLES = 4_194_304;
    static final int HITBOXES = 64;
    static final int MOTIONS = 1024;
    static final int ZONES = 1024;
    static final int PIERCINGS = 16;
    static final int CURVE_POINTS = 4096;

    /** The longest chain of riders that is drawn together, such as a victim on a hero on a horse on a ferry. */
    static final int RIDERS = 4;

    private Limits() {}

    static float within(String what, float value, float least, float most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(
                    what + " must be from " + least + " to " + most + ", but was " + value + ".");
        }
        return value;
    }

    static float positive(String what, float value) {
        if (!(value > 0 && value <= FURTHEST)) {
            throw new IllegalArgumentException(what + " must be above 0 and at most 1,000,000, but was " + value + ".");
        }
        return value;
    }

    static boolean isCoordinate(float value) {
        return Math.abs(value) <= FURTHEST;
    }

    static Vec3 point(String what, Vec3 point) {
        if (!(isCoordinate(point.x()) && isCoordinate(point.y()) && isCoordinate(point.z()))) {
            throw new IllegalArgumentException(
                    what + " must be finite and within 1,000,000 of zero on each axis, but was " + point + ".");
        }
        return point;
    }

    static int layerBits(int... layers) {
        int bits = 0;
        for (int layer : layers) {
            if (layer < 0 || layer >= Scenery.LAYERS) {
                throw new IllegalArgumentException(
                        "A layer must be from 0 to " + (Scenery.LAYERS - 1) + ", but was " + layer + ".");
            }
            bits |= 1 << layer;
        }
        return bits;
    }

    static void require(boolean holds, String problem) {
        if (!holds) {
            throw new IllegalArgumentException(problem);
        }
    }
}
