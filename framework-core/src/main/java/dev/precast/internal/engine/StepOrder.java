package dev.precast.internal.engine;

import dev.precast.internal.engine.events.Handles;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.state.ActorState;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of one group, in the order in which every machine steps them. */
public final class StepOrder<M extends StepOrder.Member> {
    /** The order of the group's root, which steps first. */
    public static final long ROOT = 0;

    /** One actor of a group. */
    public abstract static class Member {
        /** The member's slot and key in the group's {@link MemberIndex}, if the group has one. */
        int indexSlot;

        int indexKey;

        /** The member's sort key. It must not change while the member is in a group. */
        public abstract long order();

        /** Null once the actor has despawned. */
        public abstract @Nullable ActorState livingState();
    }

    private final List<M> members = new ArrayList<>();

    /** Made by the first search of a large group. */
    private @Nullable MemberIndex index;

    public int size() {
        return members.size();
    }

    public M get(int place) {
        return members.get(place);
    }

    public void add(M member) {
        members.add(firstFrom(member.order() + 1), member);
        member.indexSlot = MemberIndex.UNLISTED;
        moved(member);
    }

    public void remove(M member) {
        for (int place = firstFrom(member.order()); place < members.size(); place++) {
            if (members.get(place) == member) {
                members.remove(place);
                if (index != null) {
                    index.remove(member);
                }
                return;
            }
        }
    }

    /** Call it after anything that may have changed a listed member's position, or brought it back to life. */
    public void moved(M member) {
        if (index != null) {
            index.update(member);
        }
    }

    /**
     * Offers the other living members to a search that has begun. A spawn's id differs between machines until it is
     * confirmed, so members are ranked by their order instead, ahead of every other actor.
     */
    public void collect(ActorState asking, Nearby search) {
        if (index == null && members.size() > MemberIndex.FEW) {
            index = new MemberIndex(asking.layout);
            members.forEach(this::moved);
        }
        if (index != null) {
            index.collect(asking, search);
            return;
        }
        for (int place = 0; place < members.size(); place++) {
            MemberIndex.offer(members.get(place), asking, search);
        }
    }

    /** The living spawn that has or had this provisional id. */
    public @Nullable M findSpawn(long provisionalId) {
        long order = Handles.orderOfProvisional(provisionalId);
        for (int place = firstFrom(order);
                place < members.size() && members.get(place).order() == order;
                place++) {
            if (members.get(place).livingState() != null) {
                return members.get(place);
            }
        }
        return null;
    }

    private int firstFrom(long order) {
        int low = 0;
        int high = members.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (members.get(middle).order() < order) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
