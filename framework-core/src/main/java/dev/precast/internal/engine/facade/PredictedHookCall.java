package dev.precast.internal.engine.facade;

import dev.precast.ability.PredictedHook;
import dev.precast.actor.ActorEditor;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import org.jspecify.annotations.Nullable;

/** Calls a predicted hook as predicted code, on any machine. It is also the hook's argument. */
final class PredictedHookCall extends OpenExecution {
    private final StepContext context;
    private final SystemStep target;
    private final SystemStep source;
    private boolean isUnpredicted;

    PredictedHookCall(StepContext context, Edits edits) {
        super(context.layout, edits);
        this.context = context;
        target = new SystemStep(context, edits);
        source = new SystemStep(context, edits);
    }

    /** Calls {@code afterOnSource} if it is given a source, and otherwise {@code before} or {@code after}, whichever is due. */
    void run(PredictedHook hook, ActorState state, ExecutionChanges changes, @Nullable ActorState sourceState) {
        EffectInfo effect = changes.effect.info(0);
        open(state, changes);
        target.open(state, null);
        isUnpredicted = effect.executesOnServer || state.keepsFromClients(effect);
        if (isUnpredicted) {
            target.allowSecrets();
        }
        try {
            if (sourceState != null) {
                runOnSource(hook, sourceState);
            } else if (changes.isWritten) {
                hook.after(this);
            } else {
                hook.before(this);
            }
        } catch (Throwable e) {
            context.host.fault(hook, state, e);
        } finally {
            target.close();
            close();
        }
    }

    private void runOnSource(PredictedHook hook, ActorState sourceState) {
        target.forbidChanges();
        source.open(sourceState, null);
        if (isUnpredicted) {
            source.allowSecrets();
        }
        try {
            hook.afterOnSource(this, source);
        } finally {
            source.close();
        }
    }

    @Override
    public ActorEditor target() {
        return target;
    }

    @Override
    protected void requireWritable() {
        target.requireWritable();
    }

    @Override
    protected void requireUsable(ValueInfo<?> value) {
        target.requireReadable(value);
    }

    @Override
    protected int inputOf(VariableInfo variable) {
        int input = super.inputOf(variable);
        if (rows().source(0) != EffectRows.SELF && !Audience.OBSERVER.sees(variable)) {
            throw new IllegalStateException(variable + " may be hidden from the target of " + effect()
                    + ", so a predicted hook cannot use it. Declare it with visibility(Visibility.PUBLIC).");
        }
        return input;
    }
}
