package dev.precast.internal.engine.context;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.FlagSources;
import dev.precast.internal.state.Words;

/** Recomputes an actor's flags, which are its tags and lasting cues, from their sources. */
public final class Flags {
    private final Layout layout;
    private final long[] given;

    public Flags(StepContext context) {
        layout = context.layout;
        given = new long[layout.head.flagWords];
    }

    /** Sets the flags without any reaction, and returns whether they changed. */
    public boolean recompute(ActorState state) {
        FlagSources.collect(state, Audience.SERVER, given, 0);
        int first = layout.head.flags;
        boolean changed = !Words.same(given, 0, state.head, first, given.length);
        System.arraycopy(given, 0, state.head, first, given.length);
        return changed;
    }

    /** Whether the actor would have this tag with none of its abilities running. */
    public boolean outlastsAbilities(ActorState state, int tag) {
        FlagSources.collectExceptAbilities(state, Audience.SERVER, given, 0);
        return ((given[tag >>> 6] >>> tag) & 1) != 0;
    }
}
