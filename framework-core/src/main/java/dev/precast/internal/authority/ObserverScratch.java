package dev.precast.internal.authority;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.wire.OneShotCodec;
import dev.precast.internal.wire.StateCodec;

/** What all of a world's publications work with. */
record ObserverScratch(ActorState empty, ActorState projected, StateCodec states, OneShotCodec shots) {
    ObserverScratch(Layout layout) {
        this(
                new ActorState(layout),
                new ActorState(layout),
                StateCodec.forObservers(layout),
                new OneShotCodec(layout, false));
    }
}
