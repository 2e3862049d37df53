package dev.precast.internal.authority;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;

/** The two states that all of a world's publications work with. */
record ObserverScratch(ActorState empty, ActorState projected) {
    ObserverScratch(Layout layout) {
        this(new ActorState(layout), new ActorState(layout));
    }
}
