package dev.precast.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.SpatialIndex;
import dev.precast.internal.state.ActorState;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the members of a large group by distance. Members see each other's current state, so it is updated after each
 * step.
 */
final class MemberIndex {
    /** A group of up to this many members is scanned without an index. */
    static final int FEW = 24;

    static final int UNLISTED = -1;

    private final SpatialIndex points;
    private final Nearby candidates = new Nearby();

    /** The members by key. The spatial index holds keys, because a spawn's id changes on its client. No key is zero. */
    private StepOrder.@Nullable Member[] byKey = new StepOrder.Member[2 * FEW];

    private int[] freeKeys = new int[2 * FEW];
    private int freeCount;
    private int lastKey;

    MemberIndex(Layout layout) {
        points = new SpatialIndex(layout);
    }

    void update(StepOrder.Member member) {
        ActorState state = member.livingState();
        if (state == null) {
            // Keep a despawned member listed, since a replay may bring it back. Searches skip it.
            return;
        }
        if (member.indexSlot != UNLISTED) {
            points.move(member.indexSlot, state.coordinate(0), state.coordinate(1), state.coordinate(2));
        } else {
            member.indexKey = takeKey();
            member.indexSlot =
                    points.add(member.indexKey, state.coordinate(0), state.coordinate(1), state.coordinate(2));
            byKey[member.indexKey] = member;
        }
    }

    private int takeKey() {
        if (freeCount > 0) {
            return freeKeys[--freeCount];
        }
        if (++lastKey == byKey.length) {
            byKey = Arrays.copyOf(byKey, 2 * lastKey);
            freeKeys = Arrays.copyOf(freeKeys, 2 * lastKey);
        }
        return lastKey;
    }

    void remove(StepOrder.Member member) {
        if (member.indexSlot != UNLISTED) {
            points.remove(member.indexSlot);
            byKey[member.indexKey] = null;
            freeKeys[freeCount++] = member.indexKey;
            member.indexSlot = UNLISTED;
        }
    }

    void collect(ActorState asking, Nearby search) {
        candidates.begin(search);
        points.collect(candidates);
        for (int i = 0; i < candidates.size(); i++) {
            offer(requireNonNull(byKey[(int) candidates.id(i)]), asking, search);
        }
    }

    static void offer(StepOrder.Member member, ActorState asking, Nearby search) {
        ActorState state = member.livingState();
        if (state != null && state.id() != asking.id()) {
            search.offer(
                    state.id(),
                    Long.MIN_VALUE + member.order(),
                    state.coordinate(0),
                    state.coordinate(1),
                    state.coordinate(2));
        }
    }
}
