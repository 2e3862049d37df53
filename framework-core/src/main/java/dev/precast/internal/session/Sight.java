package dev.precast.internal.session;

import dev.precast.internal.authority.Publication;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.Identified;
import dev.precast.internal.wire.EntryKind;
import org.jspecify.annotations.Nullable;

/** One actor that one client sees, and how much the client is known to have of it. */
final class Sight implements Identified {
    static final long NEVER = Long.MAX_VALUE;

    final ServerActor actor;
    final Publication publication;
    private final long id;
    float priority = 1;

    /** A spawn that this client may have predicted, which it sees whatever the game chooses. */
    boolean pinned;

    long chosenIn;
    boolean leaving;
    boolean forgotten;

    long sends;
    long lastSentTick;

    /** Zero until the client has acknowledged one. */
    long ackedVersion;

    long ackedShots;
    long ackedTick;
    long sendsAtAck;

    /** No later than the first snapshot after the acknowledged one that told of the actor. */
    long firstUnackedTick = NEVER;

    /* For the snapshot being written. */
    int kind;
    Publication.@Nullable Encoded encoded;

    Sight(ServerActor actor, long firstShot, long now) {
        this.actor = actor;
        publication = actor.publication();
        id = actor.idValue();
        ackedShots = firstShot;
        lastSentTick = now - 1;
    }

    @Override
    public long idValue() {
        return id;
    }

    boolean isGone() {
        return leaving || !actor.exists();
    }

    /** Chooses the base, and encodes the actor against it. Returns false if the client has it all. */
    boolean prepare(long tick, long sessionAck, int historyTicks) {
        if (leaving) {
            kind = EntryKind.GONE;
            encoded = null;
            return true;
        }
        if (publication.latest(tick).number == ackedVersion) {
            return false;
        }
        // The client drops its oldest states too, so a base is safe only within these limits.
        boolean hasBase = ackedVersion > 0
                && publication.hasVersion(ackedVersion)
                && sends - sendsAtAck < Limits.BASELINES - 2
                && tick - firstUnackedTick < historyTicks;
        boolean sinceAck = sessionAck >= ackedTick && sessionAck < firstUnackedTick;
        kind = !hasBase ? EntryKind.FULL : sinceAck ? EntryKind.SINCE_ACK : EntryKind.SINCE_EARLIER;
        encoded = publication.encode(hasBase ? ackedVersion : 0, ackedShots, tick);
        return true;
    }

    void sent(long tick, Told told) {
        told.sight = this;
        told.sends = ++sends;
        told.gone = isGone();
        if (encoded != null) {
            Publication.Version version = publication.latest(tick);
            told.version = version.number;
            told.shots = version.shots;
        }
        lastSentTick = tick;
        firstUnackedTick = Math.min(firstUnackedTick, tick);
    }

    void acknowledged(long tick, Told told) {
        if (told.gone) {
            forgotten = true;
            return;
        }
        ackedVersion = told.version;
        ackedShots = told.shots;
        ackedTick = tick;
        sendsAtAck = told.sends;
        firstUnackedTick = sends == told.sends ? NEVER : tick + 1;
    }

    /** What one snapshot told of one actor. */
    static final class Told {
        @Nullable
        Sight sight;

        long version;
        long shots;
        long sends;
        boolean gone;
    }
}
