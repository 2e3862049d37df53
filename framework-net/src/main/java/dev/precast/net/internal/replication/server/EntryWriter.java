package dev.precast.net.internal.replication.server;

import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;
import org.jspecify.annotations.Nullable;

/** Writes the part of a client's snapshot that is about the actors which it observes: an entry for each that has changed. */
final class EntryWriter {
    private static final int TRAILER_BITS = 3;

    private final Publication publication;
    private final Chunks chunks;
    private final InterestSet interest;
    private final Observations all;
    private final Acks acks;

    /** Null until a snapshot first exceeds its budget. */
    private @Nullable EntryBudget budget;

    private long droppedTick;

    EntryWriter(Publication publication, InterestSet interest) {
        this.publication = publication;
        this.interest = interest;
        chunks = publication.chunks;
        all = interest.all;
        acks = interest.acks;
    }

    long prefetch() {
        return all.prefetch();
    }

    /**
     * Finds or builds each entry's body, on the world's thread.
     *
     * @param baseTick the snapshot that this one is a delta against, or -1
     */
    void prepare(Entries entries, long tick, long baseTick) {
        publication.publish();
        if (tick - droppedTick >= publication.layout.latenessTicks) {
            droppedTick = tick;
            all.dropRested(tick);
        }
        entries.clear(all.size());
        chunks.expect(baseTick, all.size());

        long[] built = chunks.builtSince(baseTick);
        for (int place = 0; (place = entries.addBuilt(all, place, built, baseTick)) < all.size(); place++) {
            if (!addSharedChunk(entries, place, baseTick) && !repeatLastEntry(entries, place, tick)) {
                prepareUnsettled(entries, place, tick, baseTick);
            }
        }
        interest.hasNewcomers = false;
    }

    /** Encodes a settled actor's delta, if it has changed. Returns false if the client has no baseline for the actor. */
    private boolean addSharedChunk(Entries entries, int place, long baseTick) {
        int slot = all.slot(place);
        long chunk = slot < 0 || all.tick(place) > baseTick ? Chunks.NO_BASELINE : chunks.ofSettled(baseTick, slot);
        if (chunk > 0) {
            entries.add(place, EntryCodec.PLAIN, chunk);
        }
        return chunk != Chunks.NO_BASELINE;
    }

    /**
     * Repeats that an actor has entered or left sight, while the client's ack is on its way. Returns false if the entry
     * must be built from the {@link Observation}.
     */
    private boolean repeatLastEntry(Entries entries, int place, long tick) {
        int slot = all.slot(place);
        long heardTick = all.heardTick(place);
        if (slot == Observations.UNSETTLED
                || all.tick(place) <= acks.ackedTick
                || heardTick < tick - publication.repeatTicks) {
            return false;
        } else if (all.isLeaving(place)) {
            long chunk = chunks.leaving(all.formerSlot(place), heardTick, all.tick(place));
            entries.add(place, EntryCodec.LEFT | EntryCodec.NO_STATE, chunk);
        } else if (publication.feeds.changeTick(slot) != Feeds.OUT_OF_SIGHT) {
            entries.add(place, EntryCodec.WHOLE, chunks.entering(slot, heardTick));
        } else {
            return false;
        }
        return true;
    }

    private void prepareUnsettled(Entries entries, int place, long tick, long baseTick) {
        Observation observation = all.get(place);
        if (publication.layout.concealingTags.length > 0) {
            interest.refresh(place);
            publication.publish();
        }
        observation.isNewcomer = false;
        observation.acknowledge(acks.ackedTick);
        if (observation.isOver(tick)) {
            interest.rest(place, tick + publication.keptTicks);
            return;
        }
        entries.addUnsettled(place);
        Feed feed = observation.feed();
        if (feed == null
                || observation.isGone()
                || !observation.hasBaseline()
                || feed.changeTick() > observation.ackedTick) {
            addEntry(entries, place, observation, tick, baseTick);
        }
    }

    private void addEntry(Entries entries, int place, Observation observation, long tick, long baseTick) {
        Feed feed = observation.feed();
        int presence = feed == null ? EntryCodec.LEFT : observation.isGone() ? EntryCodec.DESPAWNED : 0;
        PublishedActor.FormerOwner owner = interest.asFormerOwner(observation);
        owner = owner != null && observation.hasEvents(tick) ? owner : null;
        // A client forgets a despawned actor once the server has an ack from after the despawn.
        if (feed != null
                && owner == null
                && observation.hasBaseline()
                && (presence == 0 || observation.ackedTick == baseTick)) {
            long chunk = chunks.since(observation.ackedTick, feed.slot);
            if (chunk != Chunks.NO_BASELINE) {
                entries.add(
                        place,
                        presence | (observation.ackedTick == baseTick ? EntryCodec.PLAIN : EntryCodec.OLDER_BASE),
                        chunk);
                return;
            }
        }
        int flags = presence | observation.wholeForm() | (owner == null ? 0 : EntryCodec.IDENTIFIED);
        entries.add(place, flags, observation.encodeWhole(chunks, tick, owner));
    }

    /** May run on any thread. Returns whether any observed actor had something to send. */
    boolean write(BitWriter out, Entries entries, long tick, int budgetBits) {
        boolean hasAny = entries.size() > 0;
        if (entries.mostBits() > budgetBits - TRAILER_BITS) {
            budget = budget != null ? budget : new EntryBudget(publication.layout, all, acks);
            budget.fit(entries, tick, budgetBits - TRAILER_BITS);
        }
        entries.write(out, chunks.bits, all, tick);
        EntryCodec.writeEnd(out);
        if (publication.layout.shares) {
            out.bit(all.starvedTick == tick);
        }
        for (int i = 0; i < entries.unsettledCount(); i++) {
            if (budget == null || !budget.hasSkipped(entries.unsettled(i), tick)) {
                settle(entries.unsettled(i), tick);
            }
        }
        return hasAny;
    }

    private void settle(int place, long tick) {
        Observation observation = all.get(place);
        observation.include(tick, acks.lastTick);
        if (interest.asFormerOwner(observation) == null) {
            observation.settleIn(all, place, tick);
        } else {
            all.unsettle(place);
        }
    }
}
