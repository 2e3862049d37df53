package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.Entry;
import dev.precast.net.internal.replication.wire.EntryCodec;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.replication.wire.Tally;
import dev.precast.prediction.Interest;
import org.jspecify.annotations.Nullable;

/** Reads the part of a snapshot that follows the shared actors: an entry for each observed actor that has changed. It changes no actor. */
final class EntryReader {
    private static final int MOST_KNOWN = 4 * Interest.MAX_ACTORS;

    final Pool<Entry> entries;

    /** Whether an actor came or went in the last snapshot, or had been waiting for room. */
    boolean hasUnusualEntry;

    /**
     * Whether the budget kept a changed actor out of the last snapshot. The server sends this only if the rules have
     * shared actors.
     */
    boolean hasSkippedActors;

    private final boolean shares;
    private final EntryCodec codec;
    private final ClientScene scene;

    EntryReader(Layout layout, ClientScene scene) {
        this.scene = scene;
        shares = layout.shares;
        codec = new EntryCodec(layout);
        entries = new Pool<>(() -> new Entry(layout));
    }

    /** @param baseTick the snapshot that the server knows this client to have read, or -1 */
    void read(BitReader in, long tick, long baseTick) {
        entries.truncate(0);
        hasUnusualEntry = false;
        int known = scene.knownCount();
        for (long id = 0; ; id = entries.last().id) {
            Entry entry = entries.add();
            int flags = EntryCodec.readHeader(in, entry, id);
            if (flags < 0) {
                entries.removeLast();
                hasSkippedActors = shares && in.bit();
                in.chargeTo(Tally.NO_ACTOR, null);
                return;
            }
            hasUnusualEntry |= flags != EntryCodec.PLAIN;
            RemoteActor actor = scene.lookUp(entry.id);
            int form = EntryCodec.form(flags);
            known += actor == null && form != EntryCodec.NO_STATE ? 1 : 0;
            BitReader.require(
                    known <= MOST_KNOWN && entries.size() + scene.heard.size() < 16 * MOST_KNOWN,
                    "too many actors are in sight");
            ActorState base = form == EntryCodec.PLAIN
                    ? baseOf(actor, baseTick)
                    : form == EntryCodec.OLDER_BASE ? baseOf(actor, tick - in.unsigned()) : null;
            codec.readBody(in, entry, flags, base, tick);
            in.chargeTo(entry.id, entry.hasState ? entry.state : null);
        }
    }

    private static ActorState baseOf(@Nullable RemoteActor actor, long tick) {
        RemoteActor.Sample base = actor == null ? null : actor.sampleAt(tick);
        if (base == null) {
            throw new ProtocolException("a delta has no base");
        }
        return base.state;
    }
}
