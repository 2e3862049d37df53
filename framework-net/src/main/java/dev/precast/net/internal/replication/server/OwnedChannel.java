package dev.precast.net.internal.replication.server;

import dev.precast.internal.authority.ServerActor;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.Identified;
import dev.precast.internal.state.Projection;
import dev.precast.net.internal.replication.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/** One actor that a client owns besides the controlled one, and which of its states the client is known to have. */
final class OwnedChannel implements Identified {

    final ServerActor actor;
    final boolean isSpawn;

    /** How many GAINED notices the client must have read to know that it owns this actor. */
    final long gain;

    private final Layout layout;

    private final SentStates sent;

    private long ackedTick = -1;
    private long lastSentTick;
    private @Nullable InputFrames frames;

    OwnedChannel(ServerActor actor, long gain) {
        this.actor = actor;
        this.gain = gain;
        isSpawn = actor.state().isSpawn();
        layout = actor.state().layout;
        sent = new SentStates(layout);
    }

    @Override
    public long idValue() {
        return actor.idValue();
    }

    InputFrames frames() {
        if (frames == null) {
            frames = new InputFrames(layout);
        }
        return frames;
    }

    /** False for an undisturbed spawn, whose state the client computes by stepping the last one that it received. */
    boolean needsState() {
        return !isSpawn || ackedTick < 0 || actor.wasDisturbedSince(ackedTick);
    }

    /** Projects the present state into the draft if it is to be sent, and returns whether it is. */
    boolean prepare(Draft draft, long tick, long refreshTicks) {
        if (!needsState() && tick - lastSentTick < refreshTicks) {
            return false;
        }
        lastSentTick = tick;
        Projection.forOwner(actor.state(), draft.state);
        boolean isAtRest = !needsState()
                && sent.startsAt(ackedTick)
                && sent.copyOldest(draft.base).sameAs(draft.state);
        return !isAtRest;
    }

    /** Writes the prepared state, and returns whether it may differ from the one that the client has. */
    boolean write(Draft draft, long controlled, long tick, long sessionAck) {
        BitWriter out = draft.ownedBits;
        sent.dropBefore(tick - layout.historyTicks);
        sent.add(tick, draft);
        if (!out.bit(sent.startsAt(ackedTick))) {
            draft.states.writeOwned(out, draft.state, controlled, tick);
            return true;
        }
        if (out.bit(ackedTick != sessionAck)) {
            out.unsigned(tick - ackedTick);
        }
        draft.states.write(out, sent.copyOldest(draft.base), draft.state, tick);
        return !draft.state.sameAs(draft.base);
    }

    void acknowledge(long tick) {
        int place = sent.placeOf(tick);
        if (place >= 0) {
            ackedTick = tick;
            sent.dropOldest(place);
        }
    }
}
