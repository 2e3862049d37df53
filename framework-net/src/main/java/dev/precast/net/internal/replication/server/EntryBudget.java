package dev.precast.net.internal.replication.server;

import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.ObjIntConsumer;

/** Chooses which entries go into a snapshot that has no room for all, by priority times the ticks that each has waited. */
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

    private final Backlog backlog = new Backlog();
    private final Observations all;
    private final Acks acks;

    private final long patienceTicks;

    /* By entry. */
    private final BitSet waiting = new BitSet();
    private final BitSet overdue = new BitSet();
    private final BitSet current = new BitSet();

    /** By place among the observations. */
    private final BitSet skipped = new BitSet();

    private long[] ranking = {};
    private long fittedTick = -1;

    EntryBudget(Layout layout, Observations all, Acks acks) {
        this.all = all;
        this.acks = acks;

        patienceTicks = layout.ticks(Limits.ONE_SHOT_PATIENCE);
    }

    /**
     * Takes out the entries that must wait. Actors whose events are overdue get up to half of the budget first. Actors
     * that despawned before they were sent get no more than that until the rest have had their turn.
     */
    void fit(Entries entries, long tick, int budgetBits) {
        int left = budgetBits - rank(entries, tick);
        left -= admit(entries, overdue, left / 2, 0);
        admit(entries, waiting, left, admit(entries, current, left, 0));
        fittedTick = tick;
        skipped.clear();
        int kept = 0;
        for (int entry = 0; entry < entries.size(); entry++) {
            int place = entries.place(entry);
            Observation observation = all.get(place);
            if (!waiting.get(entry)) {
                entries.set(kept++, place, entries.flags(entry), entries.chunk(entry));
            } else if (observation.isGone() && !observation.hasEvents(tick)) {
                // The client is at least told to take the actor off its screen.
                observation.setFeed(null, acks, tick);
                all.setPriority(place, 0);
                entries.set(kept++, place, EntryCodec.LEFT | EntryCodec.NO_STATE, Chunks.EMPTY);
            } else {
                observation.spans.close(acks.lastTick);
                all.mark(place, Observations.UNSETTLED, 0);
                skipped.set(place);
                all.starvedTick = tick;
            }
        }
        entries.truncate(kept);
    }

    boolean hasSkipped(int place, long tick) {
        return fittedTick == tick && skipped.get(place);
    }

    /** Returns the bits of the entries that cannot wait. */
    private int rank(Entries entries, long tick) {
        waiting.clear();
        ranking = ranking.length < entries.size() ? new long[2 * entries.size()] : ranking;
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
            waiting.set(entry, !observation.isHandedBack && !observation.isPredicted);
            bits += waiting.get(entry) ? 0 : entries.bits(entry);
        }
        Arrays.sort(ranking, 0, entries.size());
        return bits;
    }

    /** Jitters the order. Otherwise an actor may always land in snapshots that an idle client never acknowledges. */
    private float haste(Observation observation, long lastSent) {
        boolean isPassedOver = observation.progressTick() <= acks.ackedTick - patienceTicks;
        return isPassedOver ? 1 + (Causes.mix(Causes.mix(observation.actor.idValue()) + lastSent) >>> 56) / 128f : 1;
    }

    /** Whether its events have waited too long, or are about to be pushed out of their log. */
    private boolean isOverdue(Observation observation, long lastSent, long tick) {
        backlog.events = 0;
        observation.forEachUnacknowledged(tick, backlog);
        return backlog.events >= Limits.OBSERVED_ONE_SHOTS / 2
                || (backlog.events > 0 && Math.max(lastSent, backlog.firstDue) <= tick - patienceTicks);
    }

    /** The most urgent always goes, so that no actor is starved by its size. Returns the bits used. */
    private int admit(Entries entries, BitSet among, int budgetBits, int usedBefore) {
        int used = usedBefore;
        for (int rank = entries.size() - 1; rank >= 0; rank--) {
            int entry = (int) ranking[rank];
            if (waiting.get(entry) && among.get(entry) && (used == 0 || used + entries.bits(entry) <= budgetBits)) {
                waiting.clear(entry);
                used += entries.bits(entry);
            }
        }
        return used;
    }
}
