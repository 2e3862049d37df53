package dev.precast.internal.sight;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/**
 * The other actors as any recent view of one player showed them. The client and the server store the samples
 * differently, but both interpolate them with this class, so a step sees the same bits on both.
 */
public abstract class ViewedActors implements Others {
    private static final int MOST_INDEXES = 256;

    /** The values that steps see of one actor at one snapshot. It points into an array that the subclass owns. */
    public static final class Sample {
        private static final long[] NOTHING = {};

        private long[] words = NOTHING;
        private int at = -1;
        private boolean isGone = true;

        /**
         * Points at an actor's words. The words of a {@code despawned} actor serve only as the end point of
         * interpolation.
         */
        public void set(long[] array, int start, boolean despawned) {
            words = array;
            at = start;
            isGone = despawned;
        }

        /** For an actor that is out of sight. */
        public void clear() {
            at = -1;
            isGone = true;
        }

        private long word(int place) {
            return words[at + place];
        }
    }

    /** A spatial index of the actors' positions in one view. */
    private static final class IndexedView {
        long view;
        final SpatialIndex index;

        IndexedView(Layout layout) {
            index = new SpatialIndex(layout);
        }
    }

    private final SightLayout sight;
    private final SnapshotTicks snapshots;

    /** Kept, since each replay goes through the same views again. */
    private final Pool<IndexedView> indexes;

    /** For each word, its variable if that is interpolated. */
    private final @Nullable VariableInfo[] interpolated;

    private long view = View.NONE;
    private long surelyRead;
    private @Nullable SpatialIndex index;

    // The result of the last locate.
    private final Sample from = new Sample();
    private final Sample to = new Sample();
    private boolean moves;

    protected ViewedActors(Layout layout, SnapshotTicks snapshots) {
        this.snapshots = snapshots;
        sight = layout.sight;
        indexes = new Pool<>(() -> new IndexedView(layout));
        interpolated = new VariableInfo[sight.size];
        for (int i = 0; i < sight.values.length; i++) {
            interpolated[SightLayout.VALUES + i] =
                    sight.values[i] instanceof VariableInfo variable && variable.definition.isInterpolated()
                            ? variable
                            : null;
        }
    }

    /** How many actors there are samples of. */
    protected abstract int count();

    protected abstract long idAt(int place);

    /** Negative if there is no sample of the actor. */
    protected abstract int placeOf(long id);

    /** Gives the sample that the client held once it had read a snapshot. */
    protected abstract void read(int place, long snapshot, Sample into);

    /** The last snapshot up to this tick that is not known to be lost. */
    protected final long readUpTo(long tick) {
        long read = tick;
        while (read >= snapshots.horizon()
                && (!snapshots.has(read) || (read > surelyRead && snapshots.wasMissed(read)))) {
            read--;
        }
        return read;
    }

    /**
     * The others as one view showed them. The result is valid until the next call.
     *
     * @param readUpTo snapshots up to this tick count as read, whatever the client has said
     */
    public final Others at(long wanted, long readUpTo) {
        if (readUpTo != surelyRead) {
            indexes.truncate(0);
        }
        if (readUpTo != surelyRead || wanted != view) {
            index = null;
        }
        view = wanted;
        surelyRead = readUpTo;
        return this;
    }

    @Override
    public final boolean find(long id, long[] into) {
        int place = placeOf(id);
        if (place < 0 || !locate(place)) {
            return false;
        }
        for (int word = 0; word < sight.size; word++) {
            into[word] = word(word);
        }
        return true;
    }

    @Override
    public final void collect(Nearby search) {
        if (index == null) {
            index = indexOfView();
        }
        index.collect(search);
    }

    private SpatialIndex indexOfView() {
        for (int i = 0; i < indexes.size(); i++) {
            if (indexes.get(i).view == view) {
                return indexes.get(i).index;
            }
        }
        if (indexes.size() == MOST_INDEXES) {
            indexes.remove(0);
        }
        IndexedView added = indexes.add();
        added.view = view;
        added.index.clear();
        for (int place = 0; place < count(); place++) {
            if (locate(place)) {
                added.index.add(idAt(place), coordinate(0), coordinate(1), coordinate(2));
            }
        }
        return added.index;
    }

    /** Call it when no replay will go further back than this view. */
    public final void dropIndexesBefore(long oldest) {
        int old = 0;
        while (old < indexes.size() && View.isBefore(indexes.get(old).view, oldest)) {
            old++;
        }
        indexes.removeFirst(old);
        index = null;
    }

    /** Returns whether the view shows the actor. Nothing is interpolated across a teleport. */
    private boolean locate(int place) {
        read(place, View.from(view), from);
        if (from.isGone) {
            return false;
        }
        read(place, View.to(view), to);
        moves = to.at >= 0 && to.word(SightLayout.TELEPORTS) == from.word(SightLayout.TELEPORTS);
        return true;
    }

    private long word(int place) {
        long word = from.word(place);
        VariableInfo variable = interpolated[place];
        return moves && variable != null
                ? VariableInfo.bits(variable.between(
                        VariableInfo.asFloat(word), VariableInfo.asFloat(to.word(place)), View.share(view)))
                : word;
    }

    private float coordinate(int axis) {
        return axis < sight.position.length ? VariableInfo.asFloat(word(SightLayout.VALUES + axis)) : 0;
    }
}
