package dev.precast.internal.engine.effects;

import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/**
 * Remembers base values before bounds cut them. While an operation is open, a pool reads as its value within the
 * present bounds. If the bounds widen again before the operation ends, the pool gets the rest back.
 */
final class UnboundedBases {
    /** One pool's base value, and its maximum at the time. */
    static final class Entry {
        private @Nullable ActorState state;
        private int attribute;
        float base;
        float max;

        /** Whether the execution or payment that is under way has yet to finish writing it. */
        boolean beingWritten;
    }

    private final Pool<Entry> entries = new Pool<>(Entry::new);

    @Nullable
    Entry find(ActorState state, AttributeInfo attribute) {
        int place = placeOf(state, attribute);
        return place < 0 ? null : entries.get(place);
    }

    void put(ActorState state, AttributeInfo attribute, float base, float max, boolean beingWritten) {
        int place = placeOf(state, attribute);
        Entry entry = place < 0 ? entries.add() : entries.get(place);
        entry.state = state;
        entry.attribute = attribute.index;
        entry.base = base;
        entry.max = max;
        entry.beingWritten = beingWritten;
    }

    void drop(ActorState state, AttributeInfo attribute) {
        int place = placeOf(state, attribute);
        if (place >= 0) {
            remove(place);
        }
    }

    void dropAll(ActorState state, boolean onlyBeingWritten) {
        for (int place = entries.size() - 1; place >= 0; place--) {
            if (entries.get(place).state == state && (entries.get(place).beingWritten || !onlyBeingWritten)) {
                remove(place);
            }
        }
    }

    private void remove(int place) {
        entries.get(place).state = null;
        entries.remove(place);
    }

    private int placeOf(ActorState state, AttributeInfo attribute) {
        for (int place = entries.size() - 1; place >= 0; place--) {
            if (entries.get(place).state == state && entries.get(place).attribute == attribute.index) {
                return place;
            }
        }
        return -1;
    }
}
