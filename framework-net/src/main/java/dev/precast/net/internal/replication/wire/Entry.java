package dev.precast.net.internal.replication.wire;

import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.Pool;

/** What one snapshot says of one observed actor, decoded. */
public final class Entry {
    /** A cue or a moment, with the first tick whose snapshot could carry it. */
    public static final class Event {
        public long dueTick;
        public final OneShot shot;

        Event(Layout layout) {
            shot = new OneShot(layout);
        }
    }

    public long id;
    public boolean hasState;

    /** Whether the actor has despawned or left sight. */
    public boolean gone;

    /** Whether it has left sight. A state is then only for its last events to play on. */
    public boolean left;

    /** The state as observers receive it, with rounded values stored as counts of steps. */
    public final ActorState state;

    /** Every event that the client has not acknowledged, oldest first. */
    public final Pool<Event> events;

    public Entry(Layout layout) {
        state = new ActorState(layout);
        events = new Pool<>(() -> new Event(layout));
    }
}
