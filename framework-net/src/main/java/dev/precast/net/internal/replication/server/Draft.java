package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.CauseHints;
import dev.precast.net.internal.replication.wire.OneShotCodec;
import dev.precast.net.internal.replication.wire.StateCodec;

/**
 * Scratch space for writing one snapshot. Sessions that write on the world's thread share one draft, so that it stays
 * in the processor's cache.
 */
final class Draft {
    final BitWriter out = new BitWriter();
    final BitWriter ownedBits = new BitWriter();
    final Entries entries = new Entries();
    final CauseHints hints = new CauseHints();
    final StateCodec states;
    final OneShotCodec shots;

    /** An owner's state, and the baseline of its delta. */
    final ActorState state;

    final ActorState base;

    /** The result of {@link #pack}. */
    long[] packed = {};

    Draft(Layout layout) {
        states = new StateCodec(layout, Audience.OWNER);
        shots = new OneShotCodec(layout, Audience.OWNER);
        state = new ActorState(layout);
        base = new ActorState(layout);
    }

    /** Packs {@link #state}, and returns the length. */
    int pack() {
        if (packed.length < state.mostPackedWords()) {
            packed = new long[2 * state.mostPackedWords()];
        }
        return state.pack(packed);
    }
}
