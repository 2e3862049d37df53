package dev.precast.bodies;

import dev.precast.bodies.internal.Cast;
import dev.precast.bodies.internal.Convex;
import dev.precast.bodies.internal.Gap;
import dev.precast.bodies.internal.Obstacle;
import dev.precast.bodies.internal.Point;
import dev.precast.bodies.internal.Pose;
import dev.precast.bodies.internal.Tracer;
import dev.precast.tag.Tagged;
import dev.precast.variable.Values;
import dev.precast.variable.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one question of a {@link Space}: it places the hitboxes of the actors that are near enough, and searches those and the level. */
final class Query<A extends Values & Tagged> {
    private final Actors<A> actors;
    final Bodies bodies;
    private final @Nullable A asker;
    private final Filter filter;
    private final Scratch scratch = Scratch.get();
    private final Tracer tracer = scratch.tracer;

    Query(Actors<A> actors, @Nullable A asker, Filter filter) {
        this.actors = actors;
        this.asker = asker;
        this.filter = filter;
        bodies = actors.bodies();
    }

    /**
     * @param startCounts whether starting inside the level or a solid is a contact, even if the move leads out
     * @param passed the actors to ignore
     */
    @Nullable
    Contact<A> sweep(Convex capsule, Point move, boolean startCounts, List<A> passed) {
        tracer.begin(bodies.level.scenery, filter.layers);
        boolean meetsLevel = tracer.sweepLevel(capsule, move, startCounts);
        Cast cast = tracer.cast;
        Vec3 from = capsule.origin(scratch.point).toVec3();
        List<? extends A> near = near(from, scratch.point.add(move, cast.time).toVec3(), capsule.reach());
        for (int place = 0; place < near.size(); place++) {
            addHitboxes(near.get(place), place, passed);
        }
        if (!tracer.goOnToObstacles(Obstacle.SOLID | Obstacle.TARGET) && !meetsLevel) {
            return null;
        }
        Obstacle met = tracer.met;
        A actor = met == null ? null : near.get(met.actor);
        Hitbox hitbox = met == null || actor == null ? null : bodies.of(actors.kindOf(actor)).hitboxes[met.hitbox];
        return new Contact<>(
                cast.point.toVec3(),
                cast.normal.toVec3(),
                (float) (cast.time * move.length()),
                actor,
                hitbox,
                met == null ? tracer.layer : -1);
    }

    @Nullable
    Contact<A> ray(Vec3 from, Point move, List<A> passed) {
        return sweep(sphere(from, 0), move, true, passed);
    }

    /** Valid until the next call. */
    Convex sphere(Vec3 centre, float radius) {
        return scratch.swept.setCapsule(scratch.point.set(centre), scratch.point, radius);
    }

    private List<? extends A> near(Vec3 from, Vec3 to, double distance) {
        double reach = filter.side != Filter.Side.NOBODY ? bodies.hitboxReach : bodies.solidReach;
        return reach == 0 ? List.of() : actors.along(from, to, (float) (1.001 * (distance + reach)));
    }

    private void addHitboxes(A actor, int place, List<A> passed) {
        Body body = bodies.of(actors.kindOf(actor));
        boolean isAdmitted = body.hitboxes.length > 0 && admits(actor);
        if (!(isAdmitted || (body.hasSolids && !isAsker(actor))) || isAmong(actor, passed)) {
            return;
        }
        Pose pose = actors.pose(actor, scratch.pose);
        for (int i = 0; i < body.hitboxes.length; i++) {
            Hitbox hitbox = body.hitboxes[i];
            if ((isAdmitted || hitbox.isSolid) && hitbox.condition.matches(actor)) {
                tracer.addObstacle(hitbox.isSolid ? Obstacle.SOLID : Obstacle.TARGET, place, i)
                        .setPlaced(hitbox.shape.convex, pose);
            }
        }
    }

    boolean admits(A actor) {
        return filter.admitsKind(actors.kindOf(actor))
                && !isAsker(actor)
                && (asker == null
                        || filter.side == Filter.Side.ANY
                        || filter.admitsSide(actors.areAllies(asker, actor)))
                && filter.tags.matches(actor);
    }

    private boolean isAsker(A actor) {
        return asker != null && actors.areSame(asker, actor);
    }

    private boolean isAmong(A actor, List<A> others) {
        for (int i = 0; i < others.size(); i++) {
            if (actors.idOf(others.get(i)).equals(actors.idOf(actor))) {
                return true;
            }
        }
        return false;
    }

    boolean isClear(Vec3 from, Vec3 to, List<A> passed) {
        Point move = new Point().set(to);
        // A point that came from a contact may lie just behind its surface, by rounding.
        double spared = 64 * move.rounding() + 1e-6;
        double length = move.add(new Point().set(from), -1).normalize();
        Query<A> walls = new Query<>(actors, asker, filter.sceneryOnly());
        return walls.ray(from, move.scale(Math.max(0, length - spared)), passed) == null;
    }

    boolean overlapsLevel(Convex shape) {
        tracer.begin(bodies.level.scenery, filter.layers);
        return tracer.overlapsLevel(shape);
    }

    List<Contact<A>> overlap(Convex shape, boolean needsSight) {
        Point origin = shape.origin(new Point());
        List<Contact<A>> found = new ArrayList<>();
        for (A actor : near(origin.toVec3(), origin.toVec3(), shape.reach())) {
            Contact<A> contact = bodies.of(actors.kindOf(actor)).hitboxes.length > 0 && admits(actor)
                    ? nearestHitbox(actor, shape, origin, needsSight)
                    : null;
            if (contact != null) {
                found.add(contact);
            }
        }
        found.sort(Comparator.comparingDouble(Contact::distance));
        return found;
    }

    private @Nullable Contact<A> nearestHitbox(A actor, Convex shape, Point origin, boolean needsSight) {
        Pose pose = actors.pose(actor, new Pose());
        Convex placed = scratch.other;
        Gap gap = scratch.gap;
        Contact<A> nearest = null;
        for (Hitbox hitbox : bodies.of(actors.kindOf(actor)).hitboxes) {
            if (hitbox.condition.matches(actor)
                    && scratch.overlap.of(shape, placed.setPlaced(hitbox.shape.convex, pose))) {
                float distance = (float) Math.max(0, gap.between(origin, origin, placed) - placed.radius);
                if ((nearest == null || distance < nearest.distance())
                        && (!needsSight
                                || isClear(
                                        origin.toVec3(),
                                        placed.origin(new Point()).toVec3(),
                                        List.of(actor)))) {
                    nearest = new Contact<>(
                            gap.point.add(gap.normal, placed.radius).toVec3(),
                            gap.normal.toVec3(),
                            distance,
                            actor,
                            hitbox,
                            -1);
                }
            }
        }
        return nearest;
    }
}
