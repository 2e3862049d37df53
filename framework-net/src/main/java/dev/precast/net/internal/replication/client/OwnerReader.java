package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.CauseHints;
import dev.precast.net.internal.replication.wire.Notice;
import dev.precast.net.internal.replication.wire.OneShotCodec;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.replication.wire.StateCheck;
import dev.precast.net.internal.replication.wire.StateCodec;
import dev.precast.net.internal.replication.wire.Tally;
import org.jspecify.annotations.Nullable;

/** Reads the first part of a snapshot: its tick, the notices, and the controlled actor's state. */
final class OwnerReader {
    private static final long LAST_TICK = 1L << 46;

    /** One received snapshot, kept in case a later one is a delta against it. */
    private static final class Received {
        long tick;
        long notices;
        final ActorState state;

        Received(Layout layout) {
            state = new ActorState(layout);
        }
    }

    private final Layout layout;
    private final Pool<Received> received;
    private final StateCodec states;
    private final OneShotCodec shots;
    private final ActorState decoded;
    private long acceptedTick = -1;
    private long noticesRead;

    /** The notices that no earlier snapshot carried. */
    final Pool<Notice> notices;

    final CauseHints hints = new CauseHints();

    long tick = -1;
    long baseTick;
    long firstKey;
    long rewindTicks;

    /** Null if the client controls no actor. */
    @Nullable
    ActorState state;

    OwnerReader(Layout layout) {
        this.layout = layout;
        states = new StateCodec(layout, Audience.OWNER);
        decoded = new ActorState(layout);
        shots = new OneShotCodec(layout, Audience.OWNER);
        received = new Pool<>(() -> new Received(layout));
        notices = new Pool<>(() -> new Notice(layout));
    }

    /** Returns false if the snapshot is no newer than the last. Nothing is kept for later ones until {@link #accept}. */
    boolean read(BitReader in) {
        boolean hasBase = in.bit();
        tick = hasBase ? in.near(acceptedTick) : in.unsigned(LAST_TICK, "a tick is out of range");
        if (tick <= acceptedTick) {
            return false;
        }
        Received base = hasBase ? baseAt(tick - in.unsigned()) : null;
        baseTick = base == null ? -1 : base.tick;
        if (base == null) {
            firstKey = in.unsigned(Long.MAX_VALUE / 2, "a key is out of range");
            rewindTicks =
                    layout.sight.isUsed ? in.unsigned(layout.historyTicks, "the rewind limit is out of range") : 0;
        }
        readNotices(in, base == null ? in.unsigned() : base.notices);
        decoded.clear();
        boolean isUsual = in.bit();
        boolean isDelta = isUsual || in.bit();
        boolean hasState = isDelta || in.bit();
        hints.readRare(in, !isUsual);
        hints.read(in, layout);
        in.chargeTo(Tally.NO_ACTOR, null);
        state = hasState ? readState(in, decoded, isDelta, base) : null;
        in.chargeTo(Tally.CONTROLLED, state);
        return true;
    }

    /** Keeps the snapshot that was just read as a base for later ones. */
    void accept() {
        acceptedTick = tick;
        noticesRead += notices.size();
        while (received.size() > 0 && received.get(0).tick < Math.max(baseTick, tick - layout.historyTicks)) {
            received.remove(0);
        }
        Received added = received.add();
        added.tick = tick;
        added.notices = noticesRead;
        added.state.copyFrom(decoded);
    }

    private Received baseAt(long wanted) {
        for (int i = 0; i < received.size(); i++) {
            if (received.get(i).tick == wanted && wanted >= tick - layout.historyTicks) {
                return received.get(i);
            }
        }
        throw new ProtocolException("a delta has no base");
    }

    private void readNotices(BitReader in, long first) {
        int count = in.count(Limits.NOTICES, "a snapshot has too many notices");
        BitReader.require(
                first >= 0 && first <= noticesRead && first + count >= noticesRead, "notices are out of order");
        in.chargeTo(Tally.NO_ACTOR, null);
        notices.truncate(0);
        shots.begin(tick);
        for (long number = first; number < first + count; number++) {
            notices.add().read(in, shots, states, tick);
            if (number < noticesRead) {
                notices.removeLast();
            }
        }
    }

    private ActorState readState(BitReader in, ActorState into, boolean isDelta, @Nullable Received base) {
        if (isDelta) {
            if (base == null) {
                throw new ProtocolException("a delta has no base");
            }
            into.copyFrom(base.state);
            into.effects.passPeriods(tick);
            states.read(in, into, tick);
        } else {
            states.readWhole(in, into, tick);
        }
        StateCheck.requireSteppable(into, tick);

        return into;
    }

    /** The index of the last {@code NEW_CONTROL} notice, or -1. */
    int lastControlChange() {
        int last = notices.size() - 1;
        while (last >= 0 && notices.get(last).kind != Notice.Kind.NEW_CONTROL) {
            last--;
        }
        return last;
    }
}
