package dev.precast.net.internal.replication.wire;

import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Encodes a snapshot's entry for one observed actor: a header with its id and flags, its state, and bursts of events. */
public final class EntryCodec {
    /* The low two flags give the form of the state. */
    /** A delta against the snapshot's own baseline. With no other flag, that is the usual entry. */
    public static final int PLAIN = 0;

    /** A delta against an earlier snapshot, whose age follows the header. */
    public static final int OLDER_BASE = 1;

    public static final int WHOLE = 2;
    public static final int NO_STATE = 3;

    public static final int DESPAWNED = 4;
    public static final int LEFT = 8;

    /** Each burst is followed by its events' identities, for a client that predicted the actor until lately. */
    public static final int IDENTIFIED = 16;

    public static final int BURST_EVENTS = 16;

    private static final int FLAG_BITS = 5;

    /** The most that one entry can carry: an ally's log and an enemy's, each with room for two extra bursts. */
    private static final int MOST_EVENTS = 2 * (Limits.OBSERVED_ONE_SHOTS + 2 * BURST_EVENTS);

    private static final String TOO_MANY = "an actor has too many one-shots";

    private static final int SHORT_GAPS = 256;

    /** A class of its own, so that a client, which writes no entries, never builds the table. */
    private static final class ShortHeaders {
        /** The encoded headers by flags and then by gap. The low byte holds the length, and the rest the bits. */
        static final int[] ALL = IntStream.range(0, SHORT_GAPS << FLAG_BITS)
                .map(place -> shortHeader(place % SHORT_GAPS, place / SHORT_GAPS))
                .toArray();
    }

    private final Layout layout;
    private final StateCodec states;
    private final OneShotCodec forEnemies;
    private final OneShotCodec forAllies;
    private final OneShotCodec forPredictingEnemies;
    private final OneShotCodec forPredictingAllies;

    public EntryCodec(Layout layout) {
        this.layout = layout;
        // An enemy's state has the shape of an ally's, with zeros for what is team-only.
        states = new StateCodec(layout, Audience.ALLY);
        forEnemies = new OneShotCodec(layout, Audience.OBSERVER);
        forAllies = new OneShotCodec(layout, Audience.ALLY);
        forPredictingEnemies = new OneShotCodec(layout, Audience.PREDICTOR);
        forPredictingAllies = new OneShotCodec(layout, Audience.ALLIED_PREDICTOR);
    }

    public static int form(int flags) {
        return flags & NO_STATE;
    }

    /** Whether {@link #writeHeader} writes just a set bit: for a plain entry of the next id. */
    public static boolean isUsual(long gap, int flags) {
        return gap == 1 && flags == PLAIN;
    }

    public static void writeHeader(BitWriter out, long gap, int flags) {
        if (gap < SHORT_GAPS) {
            int header = ShortHeaders.ALL[flags * SHORT_GAPS + (int) gap];
            out.bits(header >>> 8, header & 0xFF);
        } else {
            encodeHeader(out, gap, flags);
        }
    }

    private static int shortHeader(int gap, int flags) {
        BitWriter out = new BitWriter();
        encodeHeader(out, gap, flags);
        long[] bits = new long[1];
        out.copyTo(bits, 0);
        return (int) bits[0] << 8 | out.size();
    }

    private static void encodeHeader(BitWriter out, long gap, int flags) {
        if (!out.bit(isUsual(gap, flags))) {
            out.optional(gap);
            if (out.bit(flags != PLAIN)) {
                out.bits(flags, FLAG_BITS);
            }
        }
    }

    public static void writeEnd(BitWriter out) {
        out.bit(false);
        out.optional(0);
    }

    /** Sets the entry's id, and returns its flags; -1 after the last entry. */
    public static int readHeader(BitReader in, Entry entry, long lastId) {
        boolean usual = in.bit();
        long gap = usual ? 1 : in.optional();
        BitReader.require(gap >= 0 && gap <= Long.MAX_VALUE - lastId, "an actor's id is out of range");
        entry.id = lastId + gap;
        return gap == 0 ? -1 : usual || !in.bit() ? PLAIN : (int) in.bits(FLAG_BITS);
    }

    public void writeWhole(BitWriter out, ActorState state, long tick) {
        states.writeWhole(out, state, tick);
    }

    /** The words of the head that {@link #writeSteps} sends. */
    public int[] steppedWords() {
        return states.steppedWords();
    }

    /** The first part of a delta. Each array has the {@link #steppedWords} side by side, from the given index. */
    public void writeSteps(BitWriter out, long[] base, int baseAt, long[] state, int stateAt) {
        states.writeSteps(out, base, baseAt, state, stateAt);
    }

    /** The rest of a delta, against a baseline whose head is in {@code baseHead} and whose other parts are in {@code base}. */
    public void writeRest(BitWriter out, long[] baseHead, ActorState base, ActorState state, long tick) {
        states.writeRest(out, baseHead, base, state, tick);
    }

    /** What {@link #writeRest} writes if only the steps have changed. */
    public static void writeSameRest(BitWriter out) {
        StateCodec.writeSameRest(out);
    }

    public static void beginBurst(BitWriter out, long age) {
        out.unsignedAfter(1, 1, age);
    }

    /**
     * The part of a burst that is the same in every snapshot. Its events were raised in its due tick or the one before.
     */
    public void writeBurst(BitWriter out, Audience audience, Pool<OneShot> shots, long dueTick) {
        OneShotCodec codec = codecOf(
                layout.shares && out.bit(audience.seesSimulationState()),
                layout.hasTeamSecrets && out.bit(audience.seesTeamSecrets()));
        out.optional(dueTick - shots.get(0).tick);
        out.count(shots.size() - 1);
        codec.begin(shots.get(0).tick);
        for (int i = 0; i < shots.size(); i++) {
            codec.write(out, shots.get(i));
        }
    }

    /**
     * Writes the events' identities for a former owner. It omits those caused by a later controller's presses, whose
     * epoch is after {@code epoch}.
     */
    public static void writeIdentities(BitWriter out, List<OneShot> shots, int epoch) {
        for (int i = 0; i < shots.size(); i++) {
            long identity = shots.get(i).identity;
            if (out.bit(identity != OneShot.UNPREDICTED && !Causes.isAfterEpoch(identity, epoch))) {
                out.bits(identity, Long.SIZE);
            }
        }
    }

    public static void endBursts(BitWriter out) {
        out.bit(false);
    }

    /** Reads what follows the flags. The base is null unless the flags say that the state is a delta. */
    public void readBody(BitReader in, Entry entry, int flags, @Nullable ActorState base, long tick) {
        entry.hasState = form(flags) != NO_STATE;
        entry.left = (flags & LEFT) != 0;
        entry.gone = (flags & (LEFT | DESPAWNED)) != 0;
        BitReader.require(entry.hasState || entry.left, "an actor in sight has no state");
        if (base != null) {
            entry.state.copyFrom(base);
            states.read(in, entry.state, tick);
        } else if (entry.hasState) {
            states.readWhole(in, entry.state, tick);
        }
        if (entry.hasState) {
            StateCheck.requireReadable(entry.state);
        }
        entry.events.truncate(0);
        in.charge(Spent.ACTOR_HEADER, 0);
        while (in.bit()) {
            readBurst(in, entry.events, (flags & IDENTIFIED) != 0, tick - in.unsigned(tick, "a one-shot is malformed"));
        }
    }

    private void readBurst(BitReader in, Pool<Entry.Event> events, boolean identified, long dueTick) {
        boolean isShared = layout.shares && in.bit();
        OneShotCodec codec = codecOf(isShared, layout.hasTeamSecrets && in.bit());
        codec.begin(dueTick - (in.bit() ? in.unsigned(dueTick, "a one-shot is malformed") : 0));
        int first = events.size();
        int end = first + 1 + in.count(BURST_EVENTS - 1, TOO_MANY);
        BitReader.require(end <= MOST_EVENTS, TOO_MANY);
        while (events.size() < end) {
            events.add().dueTick = dueTick;
            codec.read(in, events.last().shot);
            BitReader.require(events.last().shot.kind != OneShot.Kind.HIT, "a one-shot is malformed");
        }
        for (int i = first; i < end; i++) {
            OneShot shot = events.get(i).shot;
            shot.identity =
                    identified && in.bit() ? in.bits(Long.SIZE) : isShared ? shot.identity : OneShot.UNPREDICTED;
            OneShotCodec.charge(in, shot);
        }
    }

    /** A shared actor's events have their identities, since any observer may have predicted them. */
    private OneShotCodec codecOf(boolean isShared, boolean forAlly) {
        return isShared ? (forAlly ? forPredictingAllies : forPredictingEnemies) : forAlly ? forAllies : forEnemies;
    }
}
