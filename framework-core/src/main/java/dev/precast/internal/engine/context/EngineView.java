package dev.precast.internal.engine.context;

import dev.precast.id.ActorId;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.view.StateView;
import dev.precast.variable.FloatVariable;
import org.jspecify.annotations.Nullable;

/** A view of an actor for game logic: at a whole tick, with nothing smoothed. */
public abstract class EngineView extends StateView {
    protected final StepContext context;

    public EngineView(StepContext context) {
        super(context.layout);
        this.context = context;
    }

    @Override
    public final ActorId id() {
        return state().actorId();
    }

    @Override
    public boolean exists() {
        return true;
    }

    @Override
    protected double now() {
        return (double) context.now;
    }

    @Override
    protected float between(VariableInfo variable) {
        return VariableInfo.asFloat(state().variable(variable));
    }

    @Override
    public final float smoothed(FloatVariable variable) {
        return interpolated(variable);
    }

    @Override
    public final <T> @Nullable T entity(Class<T> type) {
        StateView holder = entityHolder();
        return holder == null ? null : type.cast(holder.entity);
    }

    @Override
    public final void setEntity(@Nullable Object entity) {
        StateView holder = entityHolder();
        if (holder != null) {
            holder.entity = entity;
        }
    }

    /** The view that holds the game's entity. Most engine views are reused for other actors, so they cannot hold it. */
    protected @Nullable StateView entityHolder() {
        return (StateView) context.host.scene().find(id());
    }
}
