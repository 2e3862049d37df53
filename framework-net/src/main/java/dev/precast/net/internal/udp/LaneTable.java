package dev.precast.net.internal.udp;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Finds a lane by the id of its keys, with one read from memory and no lock. The server draws the ids, so it simply draws
 * again when an id's place is taken.
 */
final class LaneTable {
    private volatile AtomicReferenceArray<@Nullable ServerLane> lanes = new AtomicReferenceArray<>(64);
    private int[] ids = new int[64];
    private int size;

    /** The only lane that can have these keys. It may have other keys instead, so the lane must check the id. */
    @Nullable
    ServerLane find(int id) {
        AtomicReferenceArray<@Nullable ServerLane> table = lanes;
        return table.get(id & (table.length() - 1));
    }

    /** Returns false if the id's place is taken. */
    synchronized boolean add(int id, ServerLane lane) {
        if (find(id) != null) {
            return false;
        }
        ids[id & (ids.length - 1)] = id;
        lanes.set(id & (ids.length - 1), lane);
        if (++size > ids.length / 4) {
            grow();
        }
        return true;
    }

    synchronized void remove(int id) {
        lanes.set(id & (ids.length - 1), null);
        size--;
    }

    /** Ids in different places have different low bits, so they stay apart in a larger table. */
    private void grow() {
        int[] moreIds = new int[2 * ids.length];
        AtomicReferenceArray<@Nullable ServerLane> moreLanes = new AtomicReferenceArray<>(moreIds.length);
        for (int place = 0; place < ids.length; place++) {
            if (lanes.get(place) != null) {
                moreIds[ids[place] & (moreIds.length - 1)] = ids[place];
                moreLanes.set(ids[place] & (moreIds.length - 1), lanes.get(place));
            }
        }
        ids = moreIds;
        lanes = moreLanes;
    }
}
