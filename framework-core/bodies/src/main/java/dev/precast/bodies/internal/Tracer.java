package dev.precast.bodies.internal;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Searches a level, and the obstacles that it has been given, without garbage. One serves one thread. */
public final class Tracer {
    private static final Scenery NOTHING = new Scenery.Builder().build();
    private static final Point STILL = new Point();

    /** Holds the contact of the last sweep that had one. */
    public final Cast cast = new Cast();

    /** What that sweep met; null for the level. */
    public @Nullable Obstacle met;

    /** The level's layer that it met. */
    public int layer;

    private final Walk walk = new Walk();
    private final Gap gap = new Gap();
    private final Overlap overlap = new Overlap();
    private final Convex triangle = new Convex();
    private final Convex ray = new Convex();
    private final Point centre = new Point();
    private final Point extents = new Point();
    private final List<Obstacle> obstacles = new ArrayList<>();
    private int obstacleCount;
    private Scenery scenery = NOTHING;
    private int layers;

    /** Starts with these layers of a level, and no obstacle. */
    public void begin(Scenery level, int layerBits) {
        scenery = level;
        layers = layerBits;
        obstacleCount = 0;
    }

    /** Returns its shape, for the caller to fill in. */
    public Convex addObstacle(int kind, int actor, int hitbox) {
        if (obstacleCount == obstacles.size()) {
            obstacles.add(new Obstacle());
        }
        Obstacle added = obstacles.get(obstacleCount++);
        added.kind = kind;
        added.actor = actor;
        added.hitbox = hitbox;
        return added.shape;
    }

    /** Returns whether a moving capsule meets the level or an obstacle of these kinds. A start in either counts only if the move leads deeper. */
    public boolean sweep(Convex capsule, Point move, int kinds) {
        boolean meetsLevel = sweepLevel(capsule, move, false);
        return goOnToObstacles(kinds) || meetsLevel;
    }

    boolean ray(Point from, Point move, int kinds) {
        return sweep(ray.setCapsule(from, from, 0), move, kinds);
    }

    /** Starts a sweep. The level comes first, since a near wall spares the search for actors behind it. */
    public boolean sweepLevel(Convex capsule, Point move, boolean startCounts) {
        return sweepLayers(capsule, move, startCounts, layers, 0);
    }

    /** Returns whether a ray meets a height field. */
    boolean rayToTerrain(Point from, Point move) {
        return scenery.hasTerrain && sweepLayers(ray.setCapsule(from, from, 0), move, false, layers, Scenery.TERRAIN);
    }

    private boolean sweepLayers(Convex capsule, Point move, boolean startCounts, int anyOf, int allOf) {
        cast.begin(capsule, move);
        cast.startCounts = startCounts;
        met = null;
        boolean meets = false;
        walk.begin(scenery.tree, capsule.origin(centre), capsule.extents(extents), move);
        for (int item = walk.next(1); item >= 0; item = walk.next(cast.time)) {
            int bits = scenery.layersOf(item);
            if ((bits & anyOf) != 0 && (bits & allOf) == allOf && cast.meets(scenery.load(item, triangle))) {
                meets = true;
                layer = Integer.numberOfTrailingZeros(bits);
            }
        }
        return meets;
    }

    /** Returns whether the sweep meets an obstacle of these kinds first. A start inside a target always counts. */
    public boolean goOnToObstacles(int kinds) {
        boolean startCounts = cast.startCounts;
        for (int i = 0; i < obstacleCount; i++) {
            Obstacle obstacle = obstacles.get(i);
            cast.startCounts = startCounts || obstacle.kind == Obstacle.TARGET;
            met = (obstacle.kind & kinds) != 0 && cast.meets(obstacle.shape) ? obstacle : met;
        }
        return met != null;
    }

    public boolean overlapsLevel(Convex shape) {
        walk.begin(scenery.tree, shape.origin(centre), shape.extents(extents), STILL);
        for (int item = walk.next(1); item >= 0; item = walk.next(1)) {
            if ((scenery.layersOf(item) & layers) != 0 && overlap.of(shape, scenery.load(item, triangle))) {
                return true;
            }
        }
        return false;
    }

    /**
     * Adds a plane for each thing that overlaps a capsule. Each plane requires the overlap's depth, less the margin.
     *
     * @return the greatest depth of an overlap, or zero
     */
    double collectOverlaps(Convex capsule, int kinds, double margin, Planes into) {
        double deepest = 0;
        walk.begin(scenery.tree, capsule.origin(centre), capsule.extents(extents), STILL);
        for (int item = walk.next(1); item >= 0; item = walk.next(1)) {
            if ((scenery.layersOf(item) & layers) != 0) {
                deepest = Math.max(deepest, collectOverlap(capsule, scenery.load(item, triangle), margin, into));
            }
        }
        for (int i = 0; i < obstacleCount; i++) {
            if ((obstacles.get(i).kind & kinds) != 0) {
                deepest = Math.max(deepest, collectOverlap(capsule, obstacles.get(i).shape, margin, into));
            }
        }
        return deepest;
    }

    private double collectOverlap(Convex capsule, Convex target, double margin, Planes into) {
        if (target.kind == Convex.Kind.TRIANGLE) {
            double heightOfA = target.u.dot(capsule.a, target.a);
            double heightOfB = target.u.dot(capsule.b, target.a);
            if (heightOfA * heightOfB > 0 && Math.min(Math.abs(heightOfA), Math.abs(heightOfB)) > capsule.radius) {
                return 0;
            }
        }
        double depth = capsule.radius + target.radius - gap.between(capsule.a, capsule.b, target);
        if (depth > 0) {
            into.add(gap.normal, depth - margin);
        }
        return depth;
    }
}
