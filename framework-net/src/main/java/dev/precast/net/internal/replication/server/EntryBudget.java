package dev.precast.net.internal.replication.server;

import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ObjIntConsumer;

/**
 * Chooses the entries for a snapshot that has no room for all of them. An entry's rank is its actor's priority times
 * the ticks that it has waited.
 */
final class EntryBudget {
    /** The events of one actor that the client may lack. */
    private static final class Backlog implements ObjIntConsumer<EventLog> {
        int events;
        long firstDue;

        @Override
        public void accept(EventLog log, int place) {
            firstDue = events == 0 ? log.tick(place) : firstDue;
            events += log.eventsAt(place);
        }
    }

    /**
     * Even an empty budget lets one or two actors in. Notices of leaving must outrun those, also under loss, or actors
     * that are gone would pile up on the screen.
     */
    private static final int FEWEST_NOTICES = 8;

    /** Past this many actors that despawned unsent, their old events expire, or the queue could grow without end. */
    private static final int MOST_UNSENT = 256;

    private final Backlog backlog = new Backlog();
    private final Observations all;
    private final Acks acks;

    private final long patienceTicks;

    /*
     * Indexed by entry. An entry is current unless its actor has overdue events and was gone before it was ever sent.
     */
    private final BitSet waiting = new BitSet();
    private final BitSet overdue = new BitSet();
    private final BitSet current = new BitSet();

    /** The entries of actors that are gone and have no events to send, so that a bare notice of leaving would do. */
    private final BitSet leaving = new BitSet();

    /** Indexed like {@link Observations}. */
    private final BitSet skipped = new BitSet();

    private long[] ranking = {};

    /** The entries that were let in because they seemed to fit, in that order. */
    private int[] admitted = {};

    private int admittedCount;
    private final BitWriter headers = new BitWriter();
    private long fittedTick = -1;

    EntryBudget(Layout layout, Observations all, Acks acks) {
        this.all = all;
        this.acks = acks;

        patienceTicks = layout.ticks(Limits.ONE_SHOT_PATIENCE);
    }

    /**
     * Removes the entries that must wait. Actors with overdue events go first, and use up to half of the budget. Those
     * that despawned before they were ever sent get more only if all other actors leave room.
     */
    void fit(Entries entries, long tick, int budgetBits) {
        int left = budgetBits - rank(entries, tick);
        boolean isSwamped = entries.size() - current.cardinality() > MOST_UNSENT;
        int notices = Math.min(leaving.cardinality(), Math.max(FEWEST_NOTICES, left / 2 / Entries.HEADER_BITS));
        left -= notices * Entries.HEADER_BITS;
        if (leaving.cardinality() > notices) {
            // A mass despawn must not freeze the actors that stay.
            current.andNot(leaving);
        }
        left -= admit(entries, overdue, left / 2, 0);
        admit(entries, waiting, left, admit(entries, current, left, 0));
        admitBareNotices(entries, notices, tick);
        takeBackExcess(entries, tick, budgetBits);
        fittedTick = tick;
        skipped.clear();
        int kept = 0;
        for (int entry = 0; entry < entries.size(); entry++) {
            int place = entries.place(entry);
            if (!waiting.get(entry)) {
                entries.set(kept++, place, entries.flags(entry), entries.chunk(entry));
            } else {
                if (isSwamped) {
                    all.get(place).stopWaitingForFirstEntry(tick);
                }
                all.get(place).spans.close(acks.lastTick);
                all.unsettle(place);
                skipped.set(place);
                all.starvedTick = tick;
            }
        }
        entries.truncate(kept);
    }

    /** Where the last state does not fit, only tells the client to take the actor off its screen. */
    private void admitBareNotices(Entries entries, int most, long tick) {
        int count = 0;
        for (int rank = entries.size() - 1; rank >= 0 && count < most; rank--) {
            int entry = (int) ranking[rank];
            int place = entries.place(entry);
            if (waiting.get(entry) && leaving.get(entry)) {
                // A concealed actor has no feed. It keeps its priority, since it may reappear.
                if (all.get(place).feed() != null) {
                    all.get(place).setFeed(null, acks, tick);
                    all.setPriority(place, 0);
                }
                entries.set(entry, place, EntryCodec.LEFT | EntryCodec.NO_STATE, Chunks.EMPTY);
                waiting.clear(entry);
                count++;
            }
        }
    }

    /** Measures the real headers, and lets the last entries that were admitted wait until the rest fit. */
    private void takeBackExcess(Entries entries, long tick, int budgetBits) {
        long excess = exactBits(entries, tick) - budgetBits;
        while (admittedCount > 0 && excess > 0) {
            int entry = admitted[--admittedCount];
            waiting.set(entry);
            excess -= entries.bits(entry);
            // Removing an entry lengthens the next one's header, so the estimate is checked at the end.
            excess = excess > 0 ? excess : exactBits(entries, tick) - budgetBits;
        }
    }

    private long exactBits(Entries entries, long tick) {
        headers.truncate(0);
        long chunkBits = 0;
        long lastId = 0;
        for (int entry = waiting.nextClearBit(0); entry < entries.size(); entry = waiting.nextClearBit(entry + 1)) {
            lastId = entries.writeHeader(headers, entry, all, lastId, tick);
            chunkBits += BitWriter.lengthOf(entries.chunk(entry));
        }
        return headers.size() + chunkBits;
    }

    boolean hasSkipped(int place, long tick) {
        return fittedTick == tick && skipped.get(place);
    }

    /** Sorts the entries by urgency, and returns the total size of those that cannot wait. */
    private int rank(Entries entries, long tick) {
        waiting.clear();
        current.clear();
        leaving.clear();
        admittedCount = 0;
        if (ranking.length < entries.size()) {
            ranking = new long[2 * entries.size()];
            admitted = new int[ranking.length];
        }
        int bits = 0;
        for (int entry = 0; entry < entries.size(); entry++) {
            Observation observation = all.get(entries.place(entry));
            observation.acknowledge(acks.ackedTick);
            long lastSent = Math.max(observation.spans.newestUpTo(acks.lastTick), observation.waitingSince() - 1);
            float priority = all.priority(entries.place(entry));
            float urgency = (priority > 0 ? priority : 1) * (tick - lastSent) * haste(observation, lastSent);
            ranking[entry] = (long) Float.floatToIntBits(urgency) << Integer.SIZE | entry;
            overdue.set(entry, isOverdue(observation, lastSent, tick));
            current.set(entry, !(overdue.get(entry) && observation.isGone() && observation.spans.isEmpty()));
            waiting.set(entry, !observation.cannotWait(acks));
            leaving.set(entry, waiting.get(entry) && observation.isGone() && !observation.hasEvents(tick));
            bits += waiting.get(entry) ? 0 : entries.bits(entry);
        }
        Arrays.sort(ranking, 0, entries.size());
        return bits;
    }

    /** Jitters the order. Otherwise an actor may always land in snapshots that an idle client never acknowledges. */
    private float haste(Observation observation, long lastSent) {
        boolean isPassedOver = observation.progressTick() <= acks.ackedTick - patienceTicks;
        return isPassedOver ? 1 + (Causes.mix(Causes.mix(observation.actor().idValue()) + lastSent) >>> 56) / 128f : 1;
    }

    /** Whether the actor's events have waited too long, or are about to be pushed out of their log. */
    private boolean isOverdue(Observation observation, long lastSent, long tick) {
        backlog.events = 0;
        observation.forEachUnacknowledged(tick, backlog);
        return backlog.events >= Limits.OBSERVED_ONE_SHOTS / 2
                || (backlog.events > 0 && Math.max(lastSent, backlog.firstDue) <= tick - patienceTicks);
    }

    /**
     * Admits waiting entries in order of urgency, and returns the bits used. The first is admitted even if it is too
     * large, so that no actor is starved by its size.
     */
    private int admit(Entries entries, BitSet among, int budgetBits, int usedBefore) {
        int used = usedBefore;
        for (int rank = entries.size() - 1; rank >= 0; rank--) {
            int entry = (int) ranking[rank];
            if (waiting.get(entry) && among.get(entry) && (used == 0 || used + entries.bits(entry) <= budgetBits)) {
                waiting.clear(entry);
                if (used > 0) {
                    admitted[admittedCount++] = entry;
                }
                used += entries.bits(entry);
            }
        }
        return used;
    }
}
