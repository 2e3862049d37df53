package dev.precast.net.server;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.prediction.Interest;
import java.util.List;

/**
 * The default relevance. The server recognises it, and then need not ask which shared actors a player's steps may see.
 */
enum Everything implements Relevance {
    INSTANCE;

    @Override
    public void choose(Player player, Scene world, Interest interest) {
        List<? extends ActorView> actors = world.actors();
        for (int i = 0; i < actors.size(); i++) {
            interest.add(actors.get(i), 1);
        }
    }
}
