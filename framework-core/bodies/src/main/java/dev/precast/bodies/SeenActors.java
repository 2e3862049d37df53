package dev.precast.bodies;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.internal.Point;
import dev.precast.id.ActorId;
import dev.precast.variable.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actors that a step sees. */
final class SeenActors extends Actors<Seen> {
    private @Nullable ActorStep step;
    private @Nullable Bodies bodies;

    /** Passing nulls releases the references to the step's world. */
    SeenActors of(@Nullable ActorStep looking, @Nullable Bodies itsBodies) {
        step = looking;
        bodies = itsBodies;
        return this;
    }

    @Override
    List<Seen> along(Vec3 from, Vec3 to, float distance) {
        return requireNonNull(step).near(from, to, distance);
    }

    List<Seen> near(Point centre, double distance) {
        return requireNonNull(step).near((float) centre.x, (float) centre.y, (float) centre.z, (float) distance);
    }

    @Override
    @Nullable
    Seen find(ActorId id) {
        return requireNonNull(step).seen(id);
    }

    @Override
    Bodies bodies() {
        return requireNonNull(bodies);
    }

    @Override
    Archetype kindOf(Seen actor) {
        return actor.archetype();
    }

    @Override
    int teamOf(Seen actor) {
        return actor.team();
    }

    @Override
    long teleportsOf(Seen actor) {
        return actor.teleports();
    }

    @Override
    ActorId idOf(Seen actor) {
        return actor.id();
    }

    /** Only a member of the group can be the asker, and that test allocates nothing. */
    @Override
    boolean areSame(Seen asker, Seen other) {
        return asker.isOwn() == other.isOwn() && super.areSame(asker, other);
    }

    @Override
    boolean areKin(Seen asker, Seen other) {
        return other.isOwn();
    }

    @Override
    float attribute(Seen actor, Attribute attribute) {
        return actor.get(attribute);
    }
}
