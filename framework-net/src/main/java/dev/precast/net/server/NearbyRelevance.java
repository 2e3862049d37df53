package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.ability.AuthorityWorld;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.net.internal.support.Checks;
import dev.precast.prediction.Interest;
import dev.precast.variable.FloatVariable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleBiFunction;

/**
 * Relevance by distance from the player's own actor, with an optional question about each actor in range. A spectator
 * sees none, unless the radius is infinite.
 */
final class NearbyRelevance implements Relevance {

    private static final float SEARCH_SLACK = 1.15f;

    private final float radius;
    private final int most;
    private final ToDoubleBiFunction<Player, ActorView> filter;

    NearbyRelevance(float radius, int most, ToDoubleBiFunction<Player, ActorView> filter) {
        this.radius = radius;
        this.most = most;
        this.filter = filter;
    }

    @Override
    public Relevance where(ToDoubleBiFunction<Player, ActorView> question) {
        requireNonNull(question, "question");
        return new NearbyRelevance(radius, most, (player, actor) -> {
            double priority = filter.applyAsDouble(player, actor);
            return priority > 0 ? priority * question.applyAsDouble(player, actor) : 0;
        });
    }

    @Override
    public Relevance nearest(int count) {
        return new NearbyRelevance(radius, Checks.within("nearest", count, 1, Interest.MAX_ACTORS), filter);
    }

    /** A copy that leaves out each actor on which the game's question throws. */
    NearbyRelevance onFailure(Consumer<Throwable> report) {
        return new NearbyRelevance(radius, most, (player, actor) -> {
            try {
                return filter.applyAsDouble(player, actor);
            } catch (Throwable e) {
                report.accept(e);
                return 0;
            }
        });
    }

    boolean needsPosition() {
        return radius != Float.POSITIVE_INFINITY || most != Integer.MAX_VALUE;
    }

    @Override
    public void choose(Player player, Scene world, Interest interest) {
        ActorView own = player.actor();
        if (own == null || !needsPosition() || !(world instanceof AuthorityWorld living)) {
            // Spawns, and actors that have just despawned, come as a short list that needs no index.
            chooseAmong(player, world.actors(), interest);
            return;
        }
        List<FloatVariable> axes = player.world().rules().position();
        // In a crowd the nearest lie well inside the radius, so the search starts about where the last one ended.
        float reach = most == Integer.MAX_VALUE || player.lastReach == 0
                ? radius
                : Math.min(radius, player.lastReach * SEARCH_SLACK);
        int asked = 0;
        int chosen = 0;
        while (true) {
            List<Actor> inRange =
                    living.near(coordinate(own, axes, 0), coordinate(own, axes, 1), coordinate(own, axes, 2), reach);
            while (asked < inRange.size() && chosen < most) {
                chosen += offer(player, inRange.get(asked++), interest) ? 1 : 0;
            }
            if (chosen == most || reach == radius) {
                player.lastReach =
                        chosen == most ? (float) Math.sqrt(squareDistance(inRange.get(asked - 1), own, axes)) : 0;
                return;
            }
            reach = radius;
        }
    }

    private void chooseAmong(Player player, List<? extends ActorView> actors, Interest interest) {
        ActorView own = player.actor();
        List<FloatVariable> axes = player.world().rules().position();
        for (int i = 0; i < actors.size(); i++) {
            if (radius == Float.POSITIVE_INFINITY
                    || (own != null && squareDistance(actors.get(i), own, axes) <= (double) radius * radius)) {
                offer(player, actors.get(i), interest);
            }
        }
    }

    /** Returns whether the actor counts towards the limit of {@link #nearest}. */
    private boolean offer(Player player, ActorView actor, Interest interest) {
        // Concealed and owned actors are offered, so that they show once they are revealed or given away.
        float priority = actor.equals(player.actor()) ? 0 : (float) filter.applyAsDouble(player, actor);
        interest.add(actor, priority);
        return priority > 0 && !player.isConcealed(actor) && !isOwned(player, actor);
    }

    private static boolean isOwned(Player player, ActorView actor) {
        Actor owned = actor instanceof Actor candidate ? candidate : null;
        while (owned != null && !owned.equals(player.actor())) {
            owned = owned.owner().equals(ActorId.NONE) ? null : player.world().find(owned.owner());
        }
        return owned != null;
    }

    private static double squareDistance(ActorView actor, ActorView own, List<FloatVariable> axes) {
        double square = 0;
        for (int axis = 0; axis < axes.size(); axis++) {
            double apart = (double) actor.get(axes.get(axis)) - own.get(axes.get(axis));
            square += apart * apart;
        }
        return square;
    }

    private static float coordinate(ActorView actor, List<FloatVariable> axes, int axis) {
        return axis < axes.size() ? actor.get(axes.get(axis)) : 0;
    }
}
