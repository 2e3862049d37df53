package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.IdMap;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.RelayedInput;
import dev.precast.net.internal.replication.wire.SharedStateCodec;
import dev.precast.net.internal.replication.wire.Spent;
import dev.precast.net.internal.replication.wire.Tally;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads what the server sends of the shared actors that this client is to predict: in a snapshot, and in a relay between two. */
final class SharedReader {
    /** What one packet says of one actor. A relay between snapshots has no state. */
    static final class Relay {
        long id;
        long rootId;
        final ActorState state;
        boolean hasInput;
        final RelayedInput input;

        /** No command is missing from this tick on. */
        long completeSince;

        Relay(Layout layout) {
            state = new ActorState(layout);
            input = new RelayedInput(layout, layout.latenessTicks);
        }
    }

    /** The states of one actor that a later one may be a delta against: one for each snapshot that changed it, oldest first. */
    private static final class Bases {
        final Pool<OwnedReader.Received> states;
        long newestTick;

        Bases(Layout layout) {
            states = new Pool<>(() -> new OwnedReader.Received(layout));
        }
    }

    /** The actors in the packet that was just read. */
    final Pool<Relay> actors;

    private final Layout layout;
    private final SharedStateCodec codec;
    private final IdMap<Bases> bases = new IdMap<>();
    private long acceptedTick;

    @SuppressWarnings("UnnecessaryLambda") // Made once, so that a steady tick allocates nothing.
    private final Predicate<Bases> isLeftOut = actor -> actor.newestTick != acceptedTick;

    SharedReader(Layout layout) {
        this.layout = layout;
        codec = new SharedStateCodec(layout);
        actors = new Pool<>(() -> new Relay(layout));
    }

    /** Nothing is kept for later snapshots until {@link #accept}. */
    void readSnapshot(BitReader in, long controlled, long tick, long baseTick) {
        actors.truncate(0);
        while (layout.shares && in.bit()) {
            Relay relay = readId(in);
            codec.read(in, baseOf(relay.id, baseTick), relay.state, relay.id, tick);
            relay.rootId = in.bit() ? relay.id : in.optional();
            relay.rootId = relay.rootId == 0 ? relay.state.owner() : relay.rootId;
            BitReader.require(
                    relay.state.id() == relay.id && relay.rootId > 0 && relay.rootId != controlled,
                    "a state is for another actor");
            relay.hasInput = false;
            in.chargeTo(relay.id, relay.state);
            if (!relay.state.isSpawn()) {
                readInput(in, relay, tick);
            }
        }
        in.chargeTo(Tally.NO_ACTOR, null);
    }

    /** Returns the server's tick. */
    long readRelay(BitReader in, long snapshotTick) {
        actors.truncate(0);
        long tick = in.near(snapshotTick);
        in.chargeTo(Tally.NO_ACTOR, null);
        while (in.bit()) {
            readInput(in, readId(in), tick);
        }
        in.requireEnd();
        return tick;
    }

    private Relay readId(BitReader in) {
        BitReader.require(actors.size() < Limits.PREDICTED_SHARED, "too many actors are predicted");
        Relay relay = actors.add();
        relay.id = in.unsigned(Long.MAX_VALUE, "an actor's id is out of range");
        return relay;
    }

    private void readInput(BitReader in, Relay relay, long tick) {
        relay.hasInput = in.bit();
        if (relay.hasInput) {
            long incomplete = in.optional();
            relay.input.read(in, relay.id, tick);
            relay.completeSince = relay.input.fromTick + incomplete;
            in.charge(Spent.INPUT, 0);
        }
        in.chargeTo(relay.id, null);
    }

    private @Nullable ActorState baseOf(long id, long tick) {
        Bases actor = bases.get(id);
        for (int i = actor == null ? -1 : actor.states.size() - 1; actor != null && i >= 0; i--) {
            if (actor.states.get(i).tick <= tick) {
                return actor.states.get(i).state;
            }
        }
        return null;
    }

    void accept(long tick, long baseTick) {
        acceptedTick = tick;
        for (int i = 0; i < actors.size(); i++) {
            Relay relay = actors.get(i);
            Bases actor = bases.get(relay.id);
            if (actor == null) {
                actor = new Bases(layout);
                bases.put(relay.id, actor);
            }
            actor.newestTick = tick;
            Pool<OwnedReader.Received> kept = actor.states;
            while (kept.size() > 1 && kept.get(1).tick <= Math.max(baseTick, tick - layout.historyTicks)) {
                kept.remove(0);
            }
            if (kept.size() == 0
                    || kept.last().state.heldBy != relay.state.heldBy
                    || !kept.last().state.sameAs(relay.state)) {
                kept.add().tick = tick;
                kept.last().state.copyFrom(relay.state);
                kept.last().state.heldBy = relay.state.heldBy;
            }
        }
        bases.removeIf(isLeftOut);
    }
}
