package dev.precast.bodies;

import dev.precast.ability.Actor;
import dev.precast.ability.Authority;
import dev.precast.ability.AuthorityWorld;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.internal.Point;
import dev.precast.id.ActorId;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Vec3;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The actors of a scene: the true ones, now or rewound, or those on a screen. */
abstract class SceneActors<A extends ActorView> extends Actors<A> {
    private final Bodies bodies;

    private SceneActors(Scene scene) {
        bodies = scene.data(Bodies.class);
    }

    @Override
    final Bodies bodies() {
        return bodies;
    }

    @Override
    final Archetype kindOf(A actor) {
        return actor.archetype();
    }

    @Override
    final int teamOf(A actor) {
        return actor.team();
    }

    @Override
    final long teleportsOf(A actor) {
        return actor.teleports();
    }

    @Override
    final ActorId idOf(A actor) {
        return actor.id();
    }

    @Override
    final boolean areKin(A asker, A other) {
        // A client knows all that its player owns. Between other actors, the spawner is its best guess of the owner.
        boolean guesses = !(asker instanceof Actor) && !asker.isOwn() && !other.isOwn();
        return headOf(asker, guesses).equals(headOf(other, guesses));
    }

    private ActorId headOf(A actor, boolean guesses) {
        ActorId head = guesses && actor.owner().isNone() ? actor.spawner() : actor.owner();
        A owner = head.isNone() ? null : find(head);
        while (owner != null && !owner.owner().isNone()) {
            head = owner.owner();
            owner = find(head);
        }
        return head.isNone() ? actor.id() : head;
    }

    @Override
    final float attribute(A actor, Attribute attribute) {
        return actor.get(attribute);
    }

    static class Present extends SceneActors<Actor> {
        private final AuthorityWorld world;

        Present(AuthorityWorld world) {
            super(world);
            this.world = world;
        }

        @Override
        final List<Actor> along(Vec3 from, Vec3 to, float distance) {
            return near(from.plus(to).times(0.5f), from.distanceTo(to) / 2 + distance);
        }

        List<Actor> near(Vec3 centre, float radius) {
            return world.near(centre.x(), centre.y(), centre.z(), radius);
        }

        @Override
        final @Nullable Actor find(ActorId id) {
            return world.find(id);
        }
    }

    static final class Rewound extends Present {
        private final Authority server;

        Rewound(Authority server) {
            super(server.world());
            this.server = server;
        }

        @Override
        List<Actor> near(Vec3 centre, float radius) {
            return server.rewoundNear(centre.x(), centre.y(), centre.z(), radius);
        }

        @Override
        float read(Actor actor, FloatVariable variable) {
            return server.rewound(actor, variable);
        }
    }

    static final class Drawn extends SceneActors<ActorView> {
        private final Scene scene;

        Drawn(Scene scene) {
            super(scene);
            this.scene = scene;
        }

        @Override
        List<? extends ActorView> along(Vec3 from, Vec3 to, float distance) {
            return scene.actors().stream().filter(ActorView::exists).toList();
        }

        @Override
        @Nullable
        ActorView find(ActorId id) {
            return scene.find(id);
        }

        @Override
        float read(ActorView actor, FloatVariable variable) {
            return variable.isInterpolated() ? actor.smoothed(variable) : actor.get(variable);
        }

        /** A new rider is drawn on its carrier at once, without the fade or the interpolation that would start from its last ride. */
        @Override
        boolean readPlace(ActorView rider, Riding riding, Point into) {
            float rides = rider.get(riding.rides);
            into.set(
                    rider.smoothed(riding.rides) == rides
                            ? rider.smoothed(riding.place)
                            : rider.interpolated(riding.rides) == rides
                                    ? rider.interpolated(riding.place)
                                    : rider.get(riding.place));
            return true;
        }
    }
}
