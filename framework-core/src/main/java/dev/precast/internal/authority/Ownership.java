package dev.precast.internal.authority;

import dev.precast.internal.engine.StepOrder;
import dev.precast.internal.state.ActorState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One actor's owner, owned actors and group. It is created on demand, so most lone NPCs have none. */
final class Ownership extends StepOrder.Member {
    final ServerActor actor;
    final Set<Ownership> owned = new LinkedHashSet<>();

    /** For the root of a group: the assigned actors that wait for room in the group, in order of arrival. */
    final Set<Ownership> waiting = new LinkedHashSet<>();

    /** For the root of a group: how many of its members are assigned actors. */
    int assigned;

    @Nullable
    Ownership owner;

    /** Whether its despawn leaves the actors that it owns as its orphans, even if it has an owner to pass them to. */
    boolean keepsOwned;

    /** Once it has despawned: the actors that were left naming it as their owner. Some may have another by now. */
    List<Ownership> orphans = List.of();

    Group group;
    long order = StepOrder.ROOT;

    /** The player who controls this actor directly. */
    @Nullable
    RemotePlayer controlledBy;

    /** The player who predicts this actor, which is whoever controls the root of its group. */
    @Nullable
    RemotePlayer player;

    /** The last tick in which the actor's state depended on anything besides its own previous state. */
    long disturbedTick;

    /** @param joined null to head a group of its own */
    Ownership(ServerActor actor, @Nullable Group joined) {
        this.actor = actor;
        group = joined != null ? joined : new Group(actor.simulation, this);
    }

    @Override
    public long order() {
        return order;
    }

    @Override
    public @Nullable ActorState livingState() {
        return actor.isGone() ? null : actor.state();
    }
}
