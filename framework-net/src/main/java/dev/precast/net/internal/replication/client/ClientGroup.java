package dev.precast.net.internal.replication.client;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.StepOrder;
import dev.precast.internal.engine.context.Surroundings;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/**
 * The predicted members of one group. It is also the {@link Surroundings} through which their steps read other actors.
 */
final class ClientGroup implements Surroundings {
    final long rootId;
    final StepOrder<Member> members = new StepOrder<>();

    private final ClientScene scene;
    private final ClientSight sight;

    ClientGroup(long rootId, ClientScene scene, ClientSight sight) {
        this.rootId = rootId;
        this.scene = scene;
        this.sight = sight;
    }

    private boolean isOwn() {
        return scene.members.own == this;
    }

    @Override
    public Others others(ActorState looking, long commandView) {
        return isOwn() ? sight.ofPlayer(commandView) : sight.ofRival();
    }

    @Override
    public boolean canTarget(ActorState looking, long id, long commandView) {
        if (isOwn()) {
            return sight.wasSent(id, commandView);
        }
        // A spawn stays on screen during a replay of the ticks before it was made.
        Member member = scene.members.lookUp(id);
        return member == null || member.alive;
    }

    @Override
    public long readReceived(long id, long commandView, ActorState from, ActorState to) {
        long used = sight.viewOf(commandView);
        RemoteActor actor = scene.lookUp(id);
        RemoteActor.Sample first = actor == null || actor.shown.isShared() ? null : actor.sampleAt(View.from(used));
        if (actor == null || first == null) {
            return View.NONE;
        }
        from.copyWordsFrom(first.state);
        to.copyWordsFrom(requireNonNull(actor.sampleAt(View.to(used))).state);
        return used;
    }

    @Override
    public void collectMembers(ActorState asking, Nearby search) {
        members.collect(asking, search);
    }

    @Override
    public @Nullable ActorState findMember(long id) {
        Member member = id < 0 ? members.findSpawn(id) : scene.members.lookUp(id);
        return member == null || member.group != this ? null : member.livingState();
    }
}
