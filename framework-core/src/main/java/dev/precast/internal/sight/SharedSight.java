package dev.precast.internal.sight;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.state.KindWord;
import java.util.function.LongPredicate;

/**
 * The other actors that a step sees when the rules have shared actors. Shared actors are as of the end of the last
 * tick, and the rest are as the view shows them.
 */
public final class SharedSight implements Others {
    private final Layout layout;
    private final long[] words;
    private final LongPredicate isSeenInView = this::isNotShared;
    private final LongPredicate isSeenInPresent = this::isShared;
    private Others view = Others.NOBODY;
    private Others present = Others.NOBODY;

    public SharedSight(Layout layout) {
        this.layout = layout;
        words = new long[layout.sight.size];
    }

    /** The result is valid until the next call. */
    public Others of(Others viewed, Others stepped) {
        view = viewed;
        present = stepped;
        return this;
    }

    @Override
    public boolean find(long id, long[] into) {
        return (isShared(id) ? present : view).find(id, into);
    }

    @Override
    public void collect(Nearby search) {
        int first = search.size();
        view.collect(search);
        search.retainFrom(first, isSeenInView);
        first = search.size();
        present.collect(search);
        search.retainFrom(first, isSeenInPresent);
    }

    /** Checks the view too. Otherwise a shared actor that has despawned would reappear from the view. */
    private boolean isShared(long id) {
        return isSharedIn(present, id) || isSharedIn(view, id);
    }

    private boolean isNotShared(long id) {
        return !isShared(id);
    }

    private boolean isSharedIn(Others others, long id) {
        return others.find(id, words) && KindWord.isShared(words[SightLayout.KIND], layout);
    }
}
