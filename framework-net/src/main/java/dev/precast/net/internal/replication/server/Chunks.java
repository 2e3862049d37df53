package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Prefetch;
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
    private final Deltas deltas;

    /** The feeds that {@link #buildAhead} has yet to encode. */
    private final int[] changedSlots = new int[2 * Prefetch.BATCH];

    private int changedCount;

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
        deltas = new Deltas(layout, codec);
        handles = new long[layout.historyTicks + 1][0];
        usedTicks = new long[handles.length];
        demand = new int[handles.length];
        commonAges = new int[handles.length];
    }

    void beginTick(long now, int changedActors) {
        tick = now;
        deltas.beginTick(now);
        feeds.reuseFreedSlots();
        bits.truncate(0);
        EntryCodec.endBursts(bits); // This is the EMPTY chunk.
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

    /** Queues a feed that has just been published for {@link #buildAhead}. */
    void changed(int slot) {
        if (changedCount == changedSlots.length) {
            buildAhead();
        }
        changedSlots[changedCount++] = slot;
    }

    /**
     * Builds the chunks that the last few changed feeds will most likely be asked for, while those are in the processor's
     * cache. The chunks of one age lie side by side, so a snapshot can copy those of consecutive actors in one go.
     */
    void buildAhead() {
        for (int i = 0; i < commonCount; i++) {
            for (int changed = 0; changed < changedCount; changed++) {
                if (commonAges[i] == WHOLE) {
                    whole(changedSlots[changed]);
                } else {
                    ofSettled(tick - commonAges[i], changedSlots[changed]);
                }
            }
        }
        changedCount = 0;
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
        int start = begin();
        deltas.write(bits, feed, row, baseTick);
        return bits.pieceSince(start);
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
        // Each chunk follows the usual header, so that a run of chunks is a run of whole entries.
        EntryCodec.writeHeader(bits, 1, EntryCodec.PLAIN);
        return bits.size();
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
            wholes[slot] = bits.pieceSince(begin(feeds.at(slot).newest()));
        }
        return wholes[slot];
    }

    /** A feed's whole state, and its events that are due after a tick. */
    long entering(int slot, long heardTick) {
        int start = beginWhole(slot);
        if (feeds.eventTick(slot) > heardTick) {
            addEvents(feeds.eventsAt(slot), heardTick, tick);
        }
        return end(start);
    }

    /** No state, and a feed's events that are due after one tick and by another. */
    long leaving(int slot, long heardTick, long lastTick) {
        if (heardTick == lastTick) {
            return EMPTY;
        }
        int start = begin();
        addEvents(feeds.eventsAt(slot), heardTick, lastTick);
        return end(start);
    }

    private void addEvents(EventLog log, long heardTick, long lastTick) {
        log.writeDue(bits, log.firstOwed(0, heardTick), lastTick, tick);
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
        return bits.pieceSince(start);
    }
}
