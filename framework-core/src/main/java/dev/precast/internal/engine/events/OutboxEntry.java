package dev.precast.internal.engine.events;

import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.Compiled;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import org.jspecify.annotations.Nullable;

/** One side effect of a step: a one-shot, or work that only the server can do. */
public final class OutboxEntry {
    /** Each kind uses only some of the entry's parts. */
    public enum Kind {
        ONE_SHOT,
        APPLICATION,

        /** An application that has already passed the checks in its victim's step. */
        ADMITTED_APPLICATION,
        /** An effect that has stopped waiting, and whose whole landing is left to the server. */
        ARRIVAL,
        EXECUTION,
        /** The server's part of an execution that predicted code has run: its receipt, its source, and server hooks. */
        AFTERMATH,
        START,
        DESPAWN,

        /** Starts the entries that a waiting effect caused as it landed. One of the next two kinds ends them. */
        LANDING,
        LANDED,
        TURNED_AWAY
    }

    public Kind kind = Kind.ONE_SHOT;
    public long actor;
    public final OneShot shot;

    /** The id of the actor to despawn, or the serial under which an effect had been waiting. */
    public long subject;

    /** For an application, an execution or a hit. */
    public final EffectRows effect;

    /** For a start. */
    public final AbilityRows draft;

    /** The view of the command that queued the entry, or {@link View#OF_TICK}. */
    public long view;

    /** The input that the command ran with. Not set with {@link View#OF_TICK}. */
    public final long[] inputs;

    private @Nullable ExecutionChanges executed;

    /** Whether the server has already processed it. */
    public boolean handled;

    /**
     * For an application or an execution: whether clients run it too. If so, the cause, anchor and mark give its
     * identity.
     */
    public boolean isPredicted;

    public long cause;
    public long anchor;
    public long mark;

    /** The length and the last link of the chain that queued the entry. */
    int depth;

    @Nullable
    Compiled<?> parent;

    OutboxEntry(Layout layout) {
        inputs = layout.neutralInput();
        shot = new OneShot(layout);
        effect = new EffectRows(layout);
        draft = new AbilityRows(layout);
    }

    /** Copies the view and input of the running command, if there is one. */
    void noteFrame(StepContext context, ActorState state) {
        view = context.view;
        if (view != View.OF_TICK) {
            state.copyInputsTo(inputs);
        }
    }

    /** The execution of an {@code AFTERMATH} entry. Most entries never need it, so it is made on demand. */
    public ExecutionChanges executed(Layout layout) {
        if (executed == null) {
            executed = new ExecutionChanges(layout);
        }
        return executed;
    }
}
