package dev.precast.internal.authority;

import dev.precast.internal.engine.StepOrder;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/** An actor and everything that it owns. The members step together, and see each other's current state. */
final class Group implements Surroundings {
    final Ownership root;
    final StepOrder<Ownership> members = new StepOrder<>();

    /** The same as the size of {@link #members}, for a tick to read with one load from memory. */
    int size = 1;

    int spawns;
    long steppedTick = -1;

    private final Simulation simulation;

    Group(Simulation simulation, Ownership root) {
        this.simulation = simulation;
        this.root = root;
        root.order = StepOrder.ROOT;
        members.add(root);
    }

    void add(Ownership member) {
        member.group = this;
        member.order = Handles.orderOf(member.actor.state());
        members.add(member);
        size = members.size();
        spawns += member.actor.state().isSpawn() ? 1 : 0;
    }

    void remove(Ownership member) {
        members.remove(member);
        size = members.size();
    }

    @Override
    public Others others(ActorState looking, long view) {
        RemotePlayer player = root.controlledBy;
        if (player == null) {
            return simulation.sight.current();
        }
        return simulation.sight.ofPlayer(player, view, looking.isSpawn());
    }

    @Override
    public boolean canTarget(ActorState looking, long id, long view) {
        RemotePlayer player = root.controlledBy;
        return simulation.sight.canTarget(looking, id, view)
                && (player == null
                        || (isShared(id) && player.isSentEverything())
                        || player.wasSentSince(id, View.from(player.allowedView(view))));
    }

    @Override
    public boolean showsEarlierLife(long id, long view) {
        RemotePlayer player = root.controlledBy;
        ServerActor actor = simulation.actorTable.find(id);
        return player != null
                && actor != null
                && actor.state().respawns() > 0
                && !actor.state().isShared()
                && actor.lastRespawn.firstTick > View.from(player.allowedView(view));
    }

    @Override
    public long readReceived(long id, long view, ActorState from, ActorState to) {
        RemotePlayer player = root.controlledBy;
        if (player == null || isShared(id)) {
            return View.NONE;
        }
        long used = player.allowedView(view);

        return player.readSent(id, View.from(used), from) && player.readSent(id, View.to(used), to) ? used : View.NONE;
    }

    @Override
    public void collectMembers(ActorState asking, Nearby search) {
        members.collect(asking, search);
    }

    @Override
    public @Nullable ActorState findMember(long id) {
        Ownership found = id < 0 ? members.findSpawn(id) : ownershipOf(id);
        return found != null && found.group == this ? found.livingState() : null;
    }

    private @Nullable Ownership ownershipOf(long id) {
        ServerActor actor = simulation.actorTable.find(id);
        return actor == null ? null : actor.ownership;
    }

    private boolean isShared(long id) {
        ServerActor actor = simulation.layout.shares ? simulation.actorTable.find(id) : null;
        return actor != null && actor.state().isShared();
    }
}
