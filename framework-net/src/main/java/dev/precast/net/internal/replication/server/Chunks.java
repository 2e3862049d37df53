package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bodies of this tick's entries, called chunks, in one buffer. Clients with the same baseline for an actor share a
 * chunk, so writing a snapshot is mostly copying. A handle is a positive number that locates a chunk until the next
 * tick.
 */
final class Chunks {
    /** Returned instead of a handle if no delta can be used, as when the baseline is too old. */
    static final long NO_BASELINE = -1;

    /** Returned instead of a handle if there is nothing to send. */
    static final long UNCHANGED = -2;

    private static final long NOT_BUILT = 0;

    /** The body of an entry with no state and no events. */
    static final long EMPTY = 1;

    /** Whole states are cached under age zero, which no baseline can have. */
    private static final int WHOLE = 0;

    private static final long[] NONE = {};

    /** Each chunk is a piece of these. Several threads may copy from them, once every chunk of the tick has been built. */
    final BitWriter bits = new BitWriter();

    private final Feeds feeds;
    private final EntryCodec codec;
    private final long[] baseHead;

    /*
     * The last delta without its steps, and the slot, row and first burst that it was made from. Nearby baselines of an
     * actor mostly differ only in the steps, so the next delta can usually reuse it.
     */
    private final BitWriter rest = new BitWriter();
    private int restSlot = -1;
    private int restRow;
    private int restBurst;

    /** The handles, indexed by the baseline's age in ticks and then by the feed's slot. Zero means not built. */
    private final long[][] handles;

    private final long[] usedTicks;

    /** By age: how many chunks this tick's snapshots have asked for. */
    private final int[] demand;

    /** The baseline ages that the last tick used most. {@link #buildAhead} encodes each changed feed for these. */
    final int[] commonAges;

    int commonCount;
    private long tick;

    Chunks(Layout layout, EntryCodec codec, Feeds feeds) {
        this.feeds = feeds;
        this.codec = codec;
        baseHead = new long[layout.head.size];
        handles = new long[layout.historyTicks + 1][0];
        usedTicks = new long[handles.length];
        demand = new int[handles.length];
        commonAges = new int[handles.length];
    }

    void beginTick(long now, int changedActors) {
        tick = now;
        restSlot = -1;
        feeds.reuseFreedSlots();
        bits.truncate(0);
        end(begin());
        commonCount = 0;
        for (int age = 0; age < demand.length; age++) {
            if (demand[age] > changedActors / 2) {
                commonAges[commonCount++] = age;
            }
            demand[age] = 0;
        }
    }

    /** Notes that a snapshot is about to ask for {@code count} chunks against this baseline. */
    void expect(long baseTick, int count) {
        if (baseTick >= 0 && tick - baseTick < demand.length) {
            demand[(int) (tick - baseTick)] += count;
        }
    }

    /** Builds the chunks that a feed will most likely be asked for, while it is in the processor's cache. */
    void buildAhead(Feed feed) {
        for (int i = 0; i < commonCount; i++) {
            if (commonAges[i] == WHOLE) {
                whole(feed.slot);
            } else {
                ofSettled(tick - commonAges[i], feed.slot);
            }
        }
    }

    /**
     * The cached results of {@link #ofSettled} for this baseline, indexed by slot. A snapshot finds most of its chunks
     * here. The array is empty if the baseline is too old.
     */
    long[] builtSince(long baseTick) {
        return baseTick < 0 || tick - baseTick >= handles.length ? NONE : handlesOf((int) (tick - baseTick));
    }

    /**
     * Builds and caches a chunk, unless {@link #builtSince} has it. Unlike {@link #since}, it returns {@link #UNCHANGED}
     * for an unchanged actor, and {@link #NO_BASELINE} for a concealed or despawned one.
     */
    long ofSettled(long baseTick, int slot) {
        long changeTick = feeds.changeTick(slot);
        if (changeTick == Feeds.OUT_OF_SIGHT) {
            return NO_BASELINE;
        }
        long[] ofAge = handlesOf((int) (tick - baseTick));
        if (ofAge[slot] == NOT_BUILT) {
            ofAge[slot] = changeTick <= baseTick ? UNCHANGED : encode(feeds.at(slot), baseTick);
        }
        return ofAge[slot];
    }

    /** The actor's changes and events since a baseline. */
    long since(long baseTick, int slot) {
        if (tick - baseTick >= handles.length) {
            return NO_BASELINE;
        }
        long built = ofSettled(baseTick, slot);
        return built > 0 ? built : encode(feeds.at(slot), baseTick);
    }

    private long encode(Feed feed, long baseTick) {
        int row = feed.rowAt(baseTick);
        if (row < 0) {
            return NO_BASELINE;
        }
        int firstBurst = feed.events.firstOwed(0, baseTick);
        if (feed.slot != restSlot || firstBurst != restBurst || !feed.differOnlyInSteps(row, restRow)) {
            encodeRest(feed, row, firstBurst);
        }
        int start = begin();
        feed.readSteps(row, baseHead);
        codec.writeSteps(bits, baseHead, feed.newest().head);
        bits.append(rest);
        return bits.endPiece(start);
    }

    private void encodeRest(Feed feed, int row, int firstBurst) {
        restSlot = feed.slot;
        restRow = row;
        restBurst = firstBurst;
        rest.truncate(0);
        if (feed.differOnlyInSteps(row, feed.newestRow())) {
            EntryCodec.writeSameRest(rest);
        } else {
            codec.writeRest(rest, baseHead, feed.read(row, baseHead), feed.newest(), tick);
        }
        addEvents(rest, feed.events, firstBurst, tick);
        EntryCodec.endBursts(rest);
    }

    private long[] handlesOf(int age) {
        if (usedTicks[age] != tick) {
            usedTicks[age] = tick;
            Arrays.fill(handles[age], 0);
        }
        if (handles[age].length < feeds.capacity()) {
            handles[age] = Arrays.copyOf(handles[age], feeds.capacity());
        }
        return handles[age];
    }

    /** Starts a chunk for one client, with no state. */
    int begin() {
        return bits.beginPiece();
    }

    /** Starts a chunk for one client, with a state that only it needs. */
    int begin(ActorState state) {
        int start = begin();
        codec.writeWhole(bits, state, tick);
        return start;
    }

    /** Starts a chunk for one client, with the whole of a feed's newest state. */
    int beginWhole(int slot) {
        demand[WHOLE]++;
        long whole = whole(slot);
        int start = begin();
        bits.append(bits, whole);
        return start;
    }

    private long whole(int slot) {
        long[] wholes = handlesOf(WHOLE);
        if (wholes[slot] == 0) {
            wholes[slot] = bits.endPiece(begin(feeds.at(slot).newest()));
        }
        return wholes[slot];
    }

    /** A feed's whole state, and its events that are due after a tick. */
    long entering(int slot, long heardTick) {
        int start = beginWhole(slot);
        if (feeds.eventTick(slot) > heardTick) {
            addEvents(bits, feeds.eventsAt(slot), feeds.eventsAt(slot).firstOwed(0, heardTick), tick);
        }
        return end(start);
    }

    /** No state, and a feed's events that are due after one tick and by another. */
    long leaving(int slot, long heardTick, long lastTick) {
        if (heardTick == lastTick) {
            return EMPTY;
        }
        int start = begin();
        addEvents(bits, feeds.eventsAt(slot), feeds.eventsAt(slot).firstOwed(0, heardTick), lastTick);
        return end(start);
    }

    private void addEvents(BitWriter out, EventLog log, int firstBurst, long lastTick) {
        for (int place = firstBurst; log.isDue(place, lastTick); place++) {
            log.write(out, place, tick);
        }
    }

    /**
     * @param owner set if the client recently owned the actor. It then also gets the events' identities, so that it can
     *     skip those that it predicted.
     */
    void addEvents(EventLog log, long from, long to, long heardTick, PublishedActor.@Nullable FormerOwner owner) {
        for (int place = log.firstOwed(from, heardTick); log.isBefore(place, to) && log.isDue(place, tick); place++) {
            log.write(bits, place, tick);
            if (owner != null) {
                EntryCodec.writeIdentities(bits, log.burst(place).shots(), owner.epoch());
            }
        }
    }

    long end(int start) {
        EntryCodec.endBursts(bits);
        return bits.endPiece(start);
    }
}
