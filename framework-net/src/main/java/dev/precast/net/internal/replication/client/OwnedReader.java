package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.BitReader;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.replication.wire.StateCheck;
import dev.precast.net.internal.replication.wire.StateCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the last part of a snapshot: the states of the actors that the client owns besides the controlled one. */
final class OwnedReader {
    /** One actor's state at one tick. */
    static final class Received implements Identified {
        long tick;
        long baseTick;
        final ActorState state;

        Received(Layout layout) {
            state = new ActorState(layout);
        }

        @Override
        public long idValue() {
            return state.id();
        }
    }

    /** The states of one actor that a later one may be a delta against, oldest first. */
    private record Bases(long idValue, Pool<Received> states) implements Identified {}

    /** The states in the snapshot that was just read, in the order of ids. */
    final Pool<Received> latest;

    private final Layout layout;
    private final StateCodec codec;
    private final List<Bases> bases = new ArrayList<>();

    OwnedReader(Layout layout) {
        this.layout = layout;
        codec = new StateCodec(layout, Audience.OWNER);
        latest = new Pool<>(() -> new Received(layout));
    }

    /** Nothing is kept for later snapshots until {@link #accept}. */
    void read(BitReader in, long controlled, long tick, long sessionAck) {
        latest.truncate(0);
        for (long id = 0; in.hasTrailer(); ) {
            long gap = in.unsigned(Long.MAX_VALUE - id, "an actor's id is out of range");
            BitReader.require(
                    gap > 0 && bases.size() + latest.size() < 2 * Limits.NOTICES, "too many actors are owned");
            id += gap;
            Received added = latest.add();
            added.tick = tick;
            added.baseTick = -1;
            if (in.bit()) {
                added.baseTick = in.bit() ? tick - in.unsigned() : sessionAck;
                added.state.copyFrom(baseOf(id, added.baseTick));
                codec.read(in, added.state, tick);
            } else {
                codec.readOwned(in, added.state, id, controlled, tick);
            }
            StateCheck.requireSteppable(added.state, tick);
            BitReader.require(added.state.id() == id, "a state is for another actor");
            in.chargeTo(id, added.state);
        }
    }

    private ActorState baseOf(long id, long tick) {
        int place = Identified.search(bases, id);
        for (int i = 0; place >= 0 && i < bases.get(place).states.size(); i++) {
            if (bases.get(place).states.get(i).tick == tick) {
                return bases.get(place).states.get(i).state;
            }
        }
        throw new ProtocolException("a delta has no base");
    }

    void accept(long tick) {
        for (int i = 0; i < latest.size(); i++) {
            Received received = latest.get(i);
            int place = Identified.search(bases, received.idValue());
            if (place < 0) {
                place = -place - 1;
                bases.add(place, new Bases(received.idValue(), new Pool<>(() -> new Received(layout))));
            }
            Pool<Received> kept = bases.get(place).states;
            while (kept.size() > 0 && kept.get(0).tick < Math.max(received.baseTick, tick - layout.historyTicks)) {
                kept.remove(0);
            }
            kept.add().tick = tick;
            kept.last().state.copyFrom(received.state);
        }
        if (!bases.isEmpty()) {
            bases.removeIf(actor -> actor.states.last().tick < tick - layout.historyTicks);
        }
    }

    /** The state that the snapshot has of an actor, or null. */
    @Nullable
    ActorState find(long id) {
        for (int low = 0, high = latest.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (latest.get(middle).idValue() == id) {
                return latest.get(middle).state;
            } else if (latest.get(middle).idValue() < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return null;
    }
}
