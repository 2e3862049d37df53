package dev.precast.net.internal.replication.server;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.authority.Simulation;
import dev.precast.internal.state.Identified;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A scene that lists only actors that have just despawned, in their last state. {@link #find} also finds living actors,
 * so that relevance can compare the two.
 */
record DepartedScene(Simulation world, List<ServerActor> actors) implements Scene {
    @Override
    public @Nullable ActorView find(ActorId id) {
        int place = Identified.search(actors, id.value());
        return place >= 0 ? actors.get(place) : world.find(id);
    }

    @Override
    public <T> T data(Class<T> type) {
        return world.data(type);
    }
}
