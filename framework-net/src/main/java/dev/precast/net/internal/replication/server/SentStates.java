package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.TickQueue;
import org.jspecify.annotations.Nullable;

/** The states of one actor that its owner was sent, any of which may be acknowledged and so become the baseline. */
class SentStates extends TickQueue {
    private final int firstStateColumn;

    /** A state's pages, for each row. Null in rules whose values all fit in the head. */
    private final @Nullable Pool<ActorState> pages;

    SentStates(Layout layout) {
        this(layout, FIRST_COLUMN);
    }

    /** @param firstStateColumn the columns before it are the subclass's */
    SentStates(Layout layout, int firstStateColumn) {
        super(firstStateColumn, 2);
        this.firstStateColumn = firstStateColumn;
        pages = layout.head.pageCount == 0 ? null : new Pool<>(() -> new ActorState(layout));
    }

    /** Returns the index at which the new row starts. */
    final int add(long tick, ActorState state) {
        widen(firstStateColumn + state.packedWords());
        int row = addRow(tick);
        state.pack(words, row + firstStateColumn);
        if (pages != null) {
            pages.add().copyWordsFrom(state);
        }
        return row;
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
        into.unpack(words, row(0) + firstStateColumn);
        return into;
    }

    @Override
    public final void dropOldest(int rows) {
        super.dropOldest(rows);
        if (pages != null) {
            pages.removeFirst(rows);
        }
    }
}
