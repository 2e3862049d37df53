package dev.precast.net.server;

import dev.precast.ability.Actor;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Maps actors to their players. Sessions cannot do that, since a player whose place is held for a reconnect has no
 * session.
 */
final class PlayersByActor {
    private final IdentityHashMap<Actor, Player> byActor = new IdentityHashMap<>();

    /** The disconnected player who has this actor, and must give it up to the claimant; or null. */
    @Nullable
    Player rivalFor(Actor actor, Player claimant) {
        Player holder = byActor.get(actor);
        if (holder == null || holder == claimant || !actor.exists()) {
            return null;
        }
        if (holder.link != null) {
            throw new IllegalArgumentException(
                    "A player cannot control " + actor + ", because another player controls it.");
        }
        return holder;
    }

    boolean isHeldByAnother(Actor actor, Player player) {
        return byActor.getOrDefault(actor, player) != player;
    }

    void move(Player player, @Nullable Actor from, @Nullable Actor to) {
        byActor.remove(from, player);
        if (to != null) {
            byActor.put(to, player);
        }
    }
}
