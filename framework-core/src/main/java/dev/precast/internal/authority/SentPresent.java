package dev.precast.internal.authority;

import dev.precast.internal.sight.Nearby;
import dev.precast.internal.sight.Others;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The world's current state, limited to the actors that one player is sent. */
final class SentPresent implements Others {
    private final WorldSight world;
    private final LongPredicate isSent = this::isSent;
    private @Nullable RemotePlayer player;

    SentPresent(WorldSight world) {
        this.world = world;
    }

    /** The result is valid until the next call. */
    Others of(RemotePlayer looking) {
        player = looking;
        return this;
    }

    private boolean isSent(long id) {
        return player != null && (player.isSentEverything() || player.observes(id));
    }

    @Override
    public boolean find(long id, long[] into) {
        return isSent(id) && world.find(id, into);
    }

    @Override
    public void collect(Nearby search) {
        int first = search.size();
        world.collect(search);
        search.retainFrom(first, isSent);
    }
}
