package dev.precast.net.internal.replication.client;

import dev.precast.internal.engine.StepOrder;
import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.state.IdMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All the actors that a client predicts, in their groups: the player's own, and those of other shared actors. */
final class Members {
    /** Keyed by the id of each group's root actor, which is the order in which the server steps them. */
    final IdMap<ClientGroup> groups = new IdMap<>();

    /** Null while the player has no actor. */
    @Nullable
    ClientGroup own;

    /** The controlled actor, which heads {@link #own}. */
    @Nullable
    Member root;

    private final List<Member> all = new ArrayList<>();
    private final IdMap<Member> byId = new IdMap<>();
    private int ownCount;
    private long lastSpawnRank = Long.MAX_VALUE / 2;

    int size() {
        return all.size();
    }

    Member get(int place) {
        return all.get(place);
    }

    boolean hasRivals() {
        return all.size() > ownCount;
    }

    void add(Member member, ClientGroup group) {
        if (group.members.size() == 0) {
            groups.put(group.rootId, group);
        }
        member.group = group;
        member.order = member.idValue() == group.rootId ? StepOrder.ROOT : Handles.orderOf(member.state);
        member.rank = member.idValue() > 0 ? member.idValue() : ++lastSpawnRank;
        group.members.add(member);
        all.add(member);
        byId.put(member.idValue(), member);
        ownCount += member.isOwn() ? 1 : 0;
    }

    void remove(Member member) {
        ClientGroup group = member.group;
        if (group == null) {
            return;
        }
        member.group = null;
        group.members.remove(member);
        all.remove(all.lastIndexOf(member));
        byId.remove(member.idValue(), member);
        ownCount -= member.isOwn() ? 1 : 0;
        if (group.members.size() == 0) {
            groups.remove(group.rootId, group);
        }
    }

    /**
     * Also finds a member that is predicted to have despawned, and the player's own spawns by their provisional ids.
     */
    @Nullable
    Member lookUp(long id) {
        Member spawn = id < 0 && own != null ? own.members.findSpawn(id) : null;
        return spawn != null ? spawn : byId.get(id);
    }

    @Nullable
    Member lookUpOwn(long id) {
        Member member = lookUp(id);
        return member != null && member.isOwn() ? member : null;
    }
}
