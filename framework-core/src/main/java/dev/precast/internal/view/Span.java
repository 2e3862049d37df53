package dev.precast.internal.view;

import dev.precast.actor.Progress;
import dev.precast.internal.state.ActorState;

/** Progress between two ticks, which a subclass finds in the state at each read. */
public abstract class Span implements Progress {
    /** The kind of timer. */
    public enum Kind {
        COOLDOWN,
        EFFECT,
        ACTIVATION,
        REFILL
    }

    public final Kind kind;
    public final StateView view;

    Span(StateView view, Kind kind) {
        this.view = view;
        this.kind = kind;
    }

    /** For a cooldown: whether an edit reaches the one in this row. */
    public boolean covers(ActorState state, int row) {
        return false;
    }

    /** The row that holds the times, or -1 if nothing is running. */
    public abstract int row(ActorState state);

    abstract long start(ActorState state, int row);

    abstract long end(ActorState state, int row);

    @Override
    public final boolean isRunning() {
        return row(view.state()) >= 0;
    }

    @Override
    public final long startTick() {
        int row = row(view.state());
        return row < 0 ? 0 : start(view.state(), row);
    }

    @Override
    public final long endTick() {
        int row = row(view.state());
        return row < 0 ? 0 : end(view.state(), row);
    }

    @Override
    public final float fraction() {
        long start = startTick();
        long end = endTick();
        if (end == NEVER) {
            return 0;
        }
        return end <= start ? 1 : (float) Math.max(0, Math.min(1, (view.now() - start) / (end - start)));
    }

    @Override
    public final float remainingSeconds() {
        long end = endTick();
        return end == NEVER
                ? Float.POSITIVE_INFINITY
                : (float) Math.max(0, (end - view.now()) / view.state().layout.tickRate);
    }
}
