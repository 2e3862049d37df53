package dev.precast.bodies;

import dev.precast.bodies.internal.Convex;
import dev.precast.bodies.internal.Gap;
import dev.precast.bodies.internal.Motor;
import dev.precast.bodies.internal.Overlap;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.bodies.internal.Tracer;

/**
 * One thread's working objects, so that a step makes no garbage. They mean nothing between two calls, or across a call
 * of the game's code.
 */
final class Scratch {
    private static final ThreadLocal<Scratch> OF_THREAD = new ThreadLocal<>();

    final Tracer tracer = new Tracer();
    /** A separate motor for placing a carried rider, which can happen in the middle of any other search. */
    final Motor held = new Motor(new Tracer());

    final Overlap overlap = new Overlap();
    final Gap gap = new Gap();
    final SeenActors seen = new SeenActors();
    final Pose pose = new Pose();
    final Pose ownPose = new Pose();
    final Convex shape = new Convex();
    final Convex swept = new Convex();
    final Convex other = new Convex();
    final Point point = new Point();
    final MoverStep mover = new MoverStep(tracer, seen);

    static Scratch get() {
        Scratch scratch = OF_THREAD.get();
        if (scratch == null) {
            scratch = new Scratch();
            OF_THREAD.set(scratch);
        }
        return scratch;
    }
}
