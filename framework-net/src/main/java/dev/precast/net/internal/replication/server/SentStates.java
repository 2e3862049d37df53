package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.TickQueue;
import org.jspecify.annotations.Nullable;

/** The states of one actor that its owner was sent, any of which may be acknowledged and so become the baseline. */
class SentStates extends TickQueue {
    /** The states have a queue of their own, so that looking for a tick does not read them. */
    private static final class Packed extends TickQueue {
        Packed() {
            super(FIRST_COLUMN, 2);
        }

        void add(long tick, Draft draft) {
            int length = draft.pack();
            widen(FIRST_COLUMN + length);
            int row = addRow(tick);
            System.arraycopy(draft.packed, 0, words, row + FIRST_COLUMN, length);
        }

        void copyOldest(ActorState into) {
            into.unpack(words, row(0) + FIRST_COLUMN);
        }
    }

    private final Packed packed = new Packed();

    /** A state's pages, for each row. Null in rules whose values all fit in the head. */
    private final @Nullable Pool<ActorState> pages;

    SentStates(Layout layout) {
        this(layout, FIRST_COLUMN);
    }

    /** @param columns of each row, for a subclass that has more than the tick */
    SentStates(Layout layout, int columns) {
        super(columns, 8);
        pages = layout.head.pageCount == 0 ? null : new Pool<>(() -> new ActorState(layout));
    }

    /** Adds the draft's state, and returns the index at which the new row starts. */
    final int add(long tick, Draft draft) {
        packed.add(tick, draft);
        if (pages != null) {
            pages.add().copyWordsFrom(draft.state);
        }
        return addRow(tick);
    }

    final long prefetchTicks() {
        return prefetchEnds() + packed.count();
    }

    final long prefetchBaseline() {
        return prefetchTicks() + packed.prefetchLongRow();
    }

    /**
     * Whether the oldest kept state is from this tick. An ack drops all earlier states, so the baseline is always the
     * oldest.
     */
    final boolean startsAt(long tick) {
        return count() > 0 && tick(0) == tick;
    }

    final ActorState copyOldest(ActorState into) {
        if (pages != null) {
            into.copyWordsFrom(pages.get(0));
        }
        packed.copyOldest(into);
        return into;
    }

    @Override
    public final void dropOldest(int rows) {
        super.dropOldest(rows);
        packed.dropOldest(rows);
        if (pages != null) {
            pages.removeFirst(rows);
        }
    }
}
