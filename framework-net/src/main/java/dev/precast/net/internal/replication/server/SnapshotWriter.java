package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.Projection;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.CauseHints;
import dev.precast.net.internal.replication.wire.Notice;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Writes one client's snapshots, each as a delta against the last one that the client acknowledged. */
final class SnapshotWriter {
    /** A row for each recent snapshot, since the client may acknowledge any of them. */
    private static final class Sent extends SentStates {
        private static final int NOTICES = FIRST_COLUMN;
        private static final int CONTROL = NOTICES + 1;

        Sent(Layout layout) {
            super(layout, CONTROL + 1);
        }

        void add(long tick, long notices, long control, Draft draft) {
            int row = add(tick, draft);
            words[row + NOTICES] = notices;
            words[row + CONTROL] = control;
        }

        /** How many notices the session had sent in all, as of the oldest snapshot that is kept. */
        long oldestNotices() {
            return words[row(0) + NOTICES];
        }

        long oldestControl() {
            return words[row(0) + CONTROL];
        }
    }

    private final Layout layout;

    private final OwnedSet owned;
    private final CauseLog causes;
    private final SnapshotTicks sentTicks;
    private final int rewindTicks;
    private final EntryWriter entries;

    private final long firstKey;

    private final Pool<Notice> notices;

    private final Sent sent;

    private long acknowledgedNotices;
    private final Acks acks;

    /** Shared by all of the world's sessions, until this client's snapshots are written on other threads. */
    private Draft draft;

    private boolean hasOwnDraft;
    ByteBuffer bytes = ByteBuffer.allocate(0);

    /** The snapshot that the one being written is a delta against, or -1. */
    private long baseTick = -1;

    private int ownershipNotices;
    private boolean overflowed;
    boolean upToDate;

    SnapshotWriter(
            Publication publication,
            InterestSet interest,
            OwnedSet owned,
            CauseLog causes,
            SnapshotTicks sentTicks,
            long firstKey) {
        this.causes = causes;
        this.owned = owned;
        this.sentTicks = sentTicks;
        rewindTicks = publication.simulation.rewindTicks;
        layout = publication.layout;
        this.firstKey = firstKey;
        acks = interest.acks;
        entries = new EntryWriter(publication, interest);
        draft = publication.draft;
        notices = new Pool<>(() -> new Notice(layout));
        sent = new Sent(layout);
    }

    /**
     * Adds a notice for the caller to fill in. Past the limit it reuses the last notice, and the next {@link #write}
     * throws.
     */
    Notice notice(Notice.Kind kind) {
        overflowed |= notices.size() - ownershipNotices == Limits.BACKLOG || notices.size() == Limits.NOTICES;
        Notice notice = overflowed && notices.size() > 0 ? notices.last() : notices.add();
        notice.reset(kind);
        ownershipNotices += isAboutOwnership(notice) ? 1 : 0;
        return notice;
    }

    private static boolean isAboutOwnership(Notice notice) {
        return notice.kind == Notice.Kind.GAINED
                || notice.kind == Notice.Kind.PASSED_ON
                || notice.kind == Notice.Kind.DESPAWNED;
    }

    /** Like {@link #keepWithItsNotice}, for an owned actor. */
    void keepOwnedWithItsNotice(ActorState leaving) {
        for (int i = notices.size() - 1; i >= 0; i--) {
            if (notices.get(i).gainedId() == leaving.id()) {
                Projection.forOwner(leaving, notices.get(i).addState());
                return;
            }
        }
    }

    /**
     * Handles a client that loses an actor before it has acknowledged gaining it. Attaches the actor's state to the
     * notice of the gain, or the client would have no actor to play the one-shots on.
     */
    void keepWithItsNotice(ActorState leaving) {
        boolean hasOneShots = false;
        for (int i = notices.size() - 1; i >= 0; i--) {
            if (notices.get(i).kind == Notice.Kind.NEW_CONTROL) {
                if (hasOneShots) {
                    Projection.forOwner(leaving, notices.get(i).addState());
                }
                return;
            }
            hasOneShots |= notices.get(i).kind != Notice.Kind.ANSWER;
        }
    }

    long prefetchForAck() {
        return sent.prefetchTicks() + acks.ackedTick + notices.size();
    }

    long prefetchForWriting() {
        long sum = sent.prefetchBaseline()
                + entries.prefetch()
                + owned.size()
                + bytes.capacity()
                + sentTicks.newest()
                + (causes.isSentEverything ? 1 : 0);
        for (int i = 0; i < notices.size(); i++) {
            sum += notices.get(i).key + notices.get(i).shot.prefetch();
        }
        return sum;
    }

    /** The part of writing a snapshot that needs the world's thread. */
    void prepare(long tick, boolean hasActor) {
        if (tick == acks.lastTick) {
            throw new IllegalStateException("A session writes at most one snapshot a tick.");
        }
        sent.dropBefore(tick - layout.historyTicks);
        baseTick = sent.startsAt(acks.ackedTick) ? acks.ackedTick : -1;
        entries.prepare(draft.entries, tick, baseTick);
        if (layout.shares) {
            causes.shared.prepare(tick, baseTick);
            causes.noteSizeOfWorld(owned.size() + (hasActor ? 1 : 0));
        }
    }

    /** Call it before a {@link #prepare} whose {@link #write} does not follow at once. */
    void useOwnDraft() {
        if (!hasOwnDraft) {
            hasOwnDraft = true;
            draft = new Draft(layout);
        }
    }

    /**
     * Call it once after each {@link #prepare}. After {@link #useOwnDraft}, it may run in parallel with other clients'
     * writers.
     */
    ByteBuffer write(long tick, @Nullable ActorState owner, long control, int budgetBytes, int preferredBytes) {
        BitReader.require(!overflowed, "too many outcomes and one-shots are unacknowledged");
        BitWriter out = draft.out;
        out.truncate(0);
        writeHeader(out, tick);
        out.count(notices.size());
        draft.shots.begin(tick);
        for (int i = 0; i < notices.size(); i++) {
            notices.get(i).write(out, draft.shots, draft.states, tick);
        }
        boolean ownerChanged = writeOwner(out, owner, tick, control);
        sent.add(tick, acknowledgedNotices + notices.size(), control, draft);
        ownerChanged |= owned.write(draft, owner == null ? 0 : owner.id(), tick, baseTick);
        if (layout.shares) {
            out.append(causes.shared.write(tick, baseTick, bitsLeftOf(budgetBytes)));
            ownerChanged |= causes.shared.hasChangedSince(baseTick);
        }
        boolean othersChanged = entries.write(out, draft.entries, tick, bitsLeftOf(preferredBytes));

        acks.lastTick = tick;
        out.append(draft.ownedBits);
        sentTicks.add(tick);
        upToDate = baseTick >= 0 && notices.size() == 0 && !ownerChanged && !othersChanged;
        ByteBuffer written = out.toBytes();
        if (bytes.capacity() < written.limit()) {
            bytes = ByteBuffer.allocate(written.limit() * 5 / 4);
        }
        // Before Android 14, only a Buffer has these methods.
        ((Buffer) bytes).clear();
        ((Buffer) bytes.put(written)).flip();
        return bytes;
    }

    private int bitsLeftOf(int bytes) {
        return (int) Math.min(Integer.MAX_VALUE, bytes * 8L) - draft.out.size() - draft.ownedBits.size();
    }

    private void writeHeader(BitWriter out, long tick) {
        if (out.bit(baseTick >= 0)) {
            out.bits(tick, 16);
            out.unsigned(tick - baseTick);
        } else {
            out.unsigned(tick);
            out.unsigned(firstKey);
            if (layout.sight.isUsed) {
                out.unsigned(rewindTicks);
            }
            out.unsigned(acknowledgedNotices);
        }
    }

    /** Leaves the sent state in the draft, and returns whether it may differ from the one that the client has. */
    private boolean writeOwner(BitWriter out, @Nullable ActorState owner, long tick, long control) {
        CauseHints hints = causes.since(baseTick, draft.hints);
        boolean isDelta = owner != null && baseTick >= 0 && sent.oldestControl() == control;
        if (!out.bit(isDelta && hints.isUsual())) {
            if (!out.bit(isDelta)) {
                out.bit(owner != null);
            }
            hints.writeRare(out);
        }
        hints.write(out, layout);
        if (owner == null) {
            draft.state.clear();
            return false;
        }
        Projection.forOwner(owner, draft.state);
        if (!isDelta) {
            draft.states.writeWhole(out, draft.state, tick);
            return true;
        }
        sent.copyOldest(draft.base).effects.passPeriods(tick);
        draft.states.write(out, draft.base, draft.state, tick);
        return !draft.base.sameAs(draft.state);
    }

    void acknowledge(long tick) {
        int older = tick > acks.ackedTick ? sent.placeOf(tick) : -1;
        if (older < 0) {
            return;
        }
        acks.ackedTick = tick;
        sent.dropOldest(older);
        int read = (int) (sent.oldestNotices() - acknowledgedNotices);
        for (int place = 0; place < read && ownershipNotices > 0; place++) {
            ownershipNotices -= isAboutOwnership(notices.get(place)) ? 1 : 0;
        }
        notices.removeFirst(read);
        acknowledgedNotices += read;
        owned.acknowledge(tick);
    }
}
