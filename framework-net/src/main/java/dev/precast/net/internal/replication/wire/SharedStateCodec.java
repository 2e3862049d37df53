package dev.precast.net.internal.replication.wire;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import org.jspecify.annotations.Nullable;

/** Encodes the state of a shared actor for a client that predicts it: whole, as a delta, or as unchanged. */
public final class SharedStateCodec {
    private final StateCodec forEnemies;
    private final StateCodec forAllies;
    private final ActorState expected;

    public SharedStateCodec(Layout layout) {
        forEnemies = new StateCodec(layout, Audience.PREDICTOR);
        forAllies = new StateCodec(layout, Audience.ALLIED_PREDICTOR);
        expected = new ActorState(layout);
    }

    public void write(BitWriter out, Audience audience, @Nullable ActorState base, ActorState state, long tick) {
        out.bit(base != null);
        if (base == null) {
            StateCodec codec = out.bit(audience.seesTeamSecrets()) ? forAllies : forEnemies;
            // Most whole states are those of new spawns, and each repeats for a round trip.
            if (out.bit(state.isSpawn())) {
                out.unsigned(state.owner());
                codec.writeOwned(out, state, state.owner(), tick);
            } else {
                codec.writeWhole(out, state, tick);
            }
        } else if (out.bit(base != state)) {
            expected.copyFrom(base);
            expected.effects.passPeriods(tick);
            codecOf(audience).write(out, expected, state, tick);
        }
    }

    /**
     * Reads a state and sets its audience. The base is the client's state at the snapshot's baseline, if it has one.
     */
    public void read(BitReader in, @Nullable ActorState base, ActorState state, long id, long tick) {
        if (!in.bit()) {
            state.heldBy = in.bit() ? Audience.ALLIED_PREDICTOR : Audience.PREDICTOR;
            if (in.bit()) {
                codecOf(state.heldBy).readOwned(in, state, id, in.unsigned(), tick);
            } else {
                codecOf(state.heldBy).readWhole(in, state, tick);
            }
        } else if (base == null) {
            throw new ProtocolException("a delta has no base");
        } else {
            state.copyFrom(base);
            state.heldBy = base.heldBy;
            if (in.bit()) {
                state.effects.passPeriods(tick);
                codecOf(state.heldBy).read(in, state, tick);
            }
        }
        StateCheck.requireSteppable(state, tick);
    }

    private StateCodec codecOf(Audience audience) {
        return audience.seesTeamSecrets() ? forAllies : forEnemies;
    }
}
