package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.SightLayout;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.ViewedActors;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.IdMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The recent samples of other actors, for steps that read them. If no step in the rules reads other actors, it keeps
 * only when each actor came and went.
 */
public final class SightHistory extends ViewedActors {
    private final SightLayout sight;
    private final IdMap<Track> tracks = new IdMap<>();

    @SuppressWarnings("UnnecessaryLambda") // Made once, so that a steady tick allocates nothing.
    private final Predicate<Track> isForgotten = track -> track.forgetBefore(this.oldestNeeded);

    private long oldestNeeded;

    public SightHistory(Layout layout, SnapshotTicks snapshots) {
        super(layout, snapshots);
        sight = layout.sight;
    }

    /** Takes one entry of a snapshot. {@code received} is null if the entry says only that the actor is gone. */
    public void add(long id, long tick, @Nullable ActorState received, boolean gone) {
        Track track = tracks.get(id);
        if (track == null && received != null) {
            track = new Track(sight);
            tracks.put(id, track);
        }
        boolean leaves = gone || received == null;
        if (track != null && (sight.isUsed || leaves || !track.isPresent())) {
            track.add(tick, received, leaves);
        }
    }

    /** Whether the client had the actor at this tick, or has been sent it since. */
    public boolean wasSentSince(long id, long tick) {
        Track track = tracks.get(id);
        return track != null && track.wasPresentSince(tick);
    }

    public void forgetBefore(long tick) {
        oldestNeeded = tick;
        tracks.removeIf(isForgotten);
    }

    @Override
    protected int count() {
        return tracks.size();
    }

    @Override
    protected long idAt(int place) {
        return tracks.idAt(place);
    }

    @Override
    protected int placeOf(long id) {
        return tracks.placeOf(id);
    }

    @Override
    protected void read(int place, long snapshot, Sample into) {
        tracks.at(place).read(snapshot, into);
    }
}
