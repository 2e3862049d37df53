package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.Identified;
import dev.precast.net.internal.replication.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** The actors that one client owns besides the controlled one. Their states are the last part of its snapshots. */
final class OwnedSet {
    /** The owned actors that take input, which excludes spawns. Both lists are in the order of ids. */
    final List<OwnedChannel> assigned = new ArrayList<>();

    private final List<OwnedChannel> all = new ArrayList<>();
    private final long refreshTicks;

    OwnedSet(Layout layout) {
        refreshTicks = layout.ticks(Limits.SPAWN_REFRESH);
    }

    void add(ServerActor actor, long gain) {
        OwnedChannel channel = new OwnedChannel(actor, gain);
        all.add(-Identified.search(all, actor.idValue()) - 1, channel);
        if (!channel.isSpawn) {
            assigned.add(-Identified.search(assigned, actor.idValue()) - 1, channel);
        }
    }

    int size() {
        return all.size();
    }

    OwnedChannel remove(ServerActor actor) {
        OwnedChannel channel = all.remove(Identified.search(all, actor.idValue()));
        assigned.remove(channel);
        return channel;
    }

    /** Writes the states that are due, or no bits if none is. Returns whether any may differ from the client's. */
    boolean write(Draft draft, long controlled, long tick, long sessionAck) {
        BitWriter out = draft.ownedBits;
        out.truncate(0);
        boolean changed = false;
        long lastId = 0;
        for (int i = 0; i < all.size(); i++) {
            OwnedChannel channel = all.get(i);
            if (channel.prepare(draft, tick, refreshTicks)) {
                out.bit(true);
                out.unsigned(channel.idValue() - lastId);
                lastId = channel.idValue();
                changed |= channel.write(draft, controlled, tick, sessionAck);
            }
        }
        return changed;
    }

    void acknowledge(long tick) {
        for (int i = 0; i < all.size(); i++) {
            all.get(i).acknowledge(tick);
        }
    }
}
