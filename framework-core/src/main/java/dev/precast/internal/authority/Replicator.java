package dev.precast.internal.authority;

import dev.precast.internal.engine.context.Command;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/** Passes a world's actors on to the clients that observe them. A world with no server has none. */
public interface Replicator {
    /** The replicator's record of one actor. The actor holds it, so that a change costs no look-up. */
    interface Published {
        void changed();

        /** The actor has despawned, and its last one-shots have been raised. */
        void despawned();
    }

    /** Passes on a cue, a moment, or a spawn by a shared actor. */
    void raised(ServerActor actor, OneShot shot);

    /**
     * Called after the step of an actor that other clients predict, before its driver answers the resolved commands.
     */
    void stepped(ServerActor actor, @Nullable Pool<Command> commands);
}
