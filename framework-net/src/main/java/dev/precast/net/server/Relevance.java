package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.prediction.Interest;
import java.util.IdentityHashMap;
import java.util.function.ToDoubleBiFunction;

/** Chooses which actors a player sees. A client receives nothing about the others. */
@FunctionalInterface
public interface Relevance {
    /**
     * Adds each actor of {@code world.actors()} that the player should see; their own are always seen. It must not change
     * the world. The scene lists every actor four times a second for each player, and when the player's actor or team
     * changes. In between it lists only the actors that have just spawned or despawned. So take the candidates from
     * that list, and look for whatever else decides, such as wards or smoke, in {@code player.world()}.
     *
     * <p>A player receives an actor's cues and moments of a tick if the answer at the start or the end of that tick includes the
     * actor. If an unseen actor despawns with some to send, it is offered in its last state.
     *
     * <p>Listeners have heard {@code onEnter} of each candidate. If this throws, the server logs the fault, and finds the actors
     * that it fails on by calling it on halves of the list. The player does not see those actors. After 256 failures, the
     * server leaves out each half that still fails.
     */
    void choose(Player player, Scene world, Interest interest);

    /** Every actor, with equal priority: the default. */
    static Relevance everything() {
        return Everything.INSTANCE;
    }

    /**
     * The actors within this distance of the player's own, with equal priority. The rules must have a position, unless the
     * radius is infinite. A spectator sees nobody within a finite radius. It searches the spatial index, so it suits a large world.
     */
    static Relevance within(float radius) {
        if (!(radius >= 0)) {
            throw new IllegalArgumentException("A radius must be zero or more, but was " + radius + ".");
        }
        return new NearbyRelevance(radius, Integer.MAX_VALUE, (player, actor) -> 1);
    }

    /**
     * Asks the game about each other actor that this relevance chooses.
     *
     * @param question returns a factor for the actor's share of the player's bandwidth when that is short: 1 is usual, and zero or
     *     less leaves the actor out. It must not change the world. If it throws, the actor is left out.
     */
    default Relevance where(ToDoubleBiFunction<Player, ActorView> question) {
        requireNonNull(question, "question");
        return (player, world, interest) -> choose(player, world, (actor, priority) -> {
            if (priority > 0 && !actor.equals(player.actor())) {
                interest.add(actor, (float) (priority * question.applyAsDouble(player, actor)));
            }
        });
    }

    /**
     * Keeps only this many of the chosen actors, nearest first. The rules must have a position. The player's own actors, and
     * concealed ones, do not count. An actor that has just spawned is seen on top of the count, until the nearest are next chosen.
     */
    default Relevance nearest(int count) {
        Relevance closest = within(Float.POSITIVE_INFINITY).nearest(count);
        return (player, world, interest) -> {
            IdentityHashMap<ActorView, Float> chosen = new IdentityHashMap<>();
            choose(player, world, chosen::put);
            closest.where((asked, actor) -> chosen.getOrDefault(actor, 0f)).choose(player, world, interest);
        };
    }
}
