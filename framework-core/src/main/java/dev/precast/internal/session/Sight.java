package dev.precast.internal.session;

import dev.precast.internal.authority.Publication;
import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.Identified;
import dev.precast.internal.wire.EntryKind;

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
    private long firstSentTick = NEVER;

    /** Zero until the client has acknowledged one. */
    long ackedVersion;

    long ackedShots;
    long ackedTick;
    long sendsAtAck;

    /** No later than the first snapshot after the acknowledged one that told of the actor. */
    long firstUnackedTick = NEVER;

    /* For the snapshot being written. */
    int kind;
    int encoding;
    int bits;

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
        return leaving || publication.isGone();
    }

    /** Chooses the base, and encodes the actor against it. Returns false if the client has it all. */
    boolean prepare(long tick, long sessionAck, int historyTicks) {
        if (leaving) {
            kind = EntryKind.GONE;
            bits = 0;
            return true;
        }
        if (publication.refresh(tick) == ackedVersion) {
            return false;
        }
        // The client drops its oldest states too, so a base is safe only within these limits.
        boolean hasBase = ackedVersion > 0
                && publication.hasVersion(ackedVersion)
                && sends - sendsAtAck < Limits.BASELINES - 2
                && tick - firstUnackedTick < historyTicks;
        boolean sinceAck = sessionAck >= ackedTick && sessionAck < firstUnackedTick;
        kind = !hasBase ? EntryKind.FULL : sinceAck ? EntryKind.SINCE_ACK : EntryKind.SINCE_EARLIER;
        encoding = publication.encode(hasBase ? ackedVersion : 0, ackedShots, tick);
        bits = publication.lengthOf(encoding);
        return true;
    }

    void sent(long tick, Told told) {
        told.add(id, isGone() ? 0 : publication.version(), publication.shotCount(), ++sends);
        firstSentTick = Math.min(firstSentTick, tick);
        lastSentTick = tick;
        firstUnackedTick = Math.min(firstUnackedTick, tick);
    }

    /** @param version zero if that snapshot said that the actor is gone */
    void acknowledged(long tick, long version, long shots, long sendsThen) {
        if (tick < firstSentTick) {
            // That was about an earlier sight of the same actor.
            return;
        }
        if (version == 0) {
            forgotten = true;
            return;
        }
        ackedVersion = version;
        ackedShots = shots;
        ackedTick = tick;
        sendsAtAck = sendsThen;
        firstUnackedTick = sends == sendsThen ? NEVER : tick + 1;
    }
}
