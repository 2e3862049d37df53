package dev.precast.internal.engine.facade;

import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedHook;
import dev.precast.id.Definition;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.WrittenPools;
import dev.precast.internal.engine.effects.Attributes;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.Receipts;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import org.jspecify.annotations.Nullable;

/**
 * Runs the hooks around an execution. Predicted hooks run here, on every machine, and server hooks through the host. A
 * step changes only its own actor, so changes to other actors are deferred until all actors have stepped.
 */
public final class ExecutionHooks {
    private final StepContext context;
    private final Causes causes;
    private final Outbox outbox;
    private final Attributes attributes;
    private final Receipts receipts;
    private final Pool<PredictedHookCall> calls;

    public ExecutionHooks(
            StepContext context, Causes causes, Outbox outbox, Attributes attributes, Receipts receipts, Edits edits) {
        this.context = context;
        this.causes = causes;
        this.outbox = outbox;
        this.attributes = attributes;
        this.receipts = receipts;
        calls = new Pool<>(() -> new PredictedHookCall(context, edits));
    }

    /** Returns false if a hook vetoed the execution, or ended its target's life. */
    public boolean before(ActorState target, ExecutionChanges changes) {
        int life = target.life;
        for (Definition hook : changes.effect.info(0).hooks) {
            if (hook instanceof PredictedHook predicted) {
                call(predicted, target, changes, null);
            } else if (!context.inPredictedCode) {
                context.host.beforeExecution((ExecutionHook) hook, target, changes);
            }
            if (changes.isVetoed || target.life != life) {
                return false;
            }
        }
        return true;
    }

    public void after(ActorState target, ExecutionChanges changes) {
        EffectInfo effect = changes.effect.info(0);
        for (PredictedHook hook : effect.predictedHooks) {
            call(hook, target, changes, null);
        }
        if (!isForeign(changes)) {
            runOnSource(target, changes, target);
        }
        if (!context.inPredictedCode) {
            reachFurther(target, changes);
        } else if (isForeign(changes) || effect.serverHooks.length > 0) {
            outbox.deferAftermath(target, changes);
        }
    }

    /** Does the server's part of an execution that ran in predicted code. */
    public void finish(ActorState target, ExecutionChanges changes) {
        EffectInfo effect = changes.effect.info(0);
        if (isForeign(changes)) {
            receipts.record(target, effect, changes);
        }
        if (effect.hooks.length == 0) {
            return;
        }
        // Two wounds in one step would otherwise both look like the killing blow.
        int life = target.life;
        changes.results.rewind(target);
        causes.enterNext(target, effect);
        try {
            for (ExecutionHook hook : effect.serverHooks) {
                // If onlyReacts missed an override, as with a conditional call to super, the hook faults here when it
                // changes an amount.
                context.host.beforeExecution(hook, target, changes);
            }
            reachFurther(target, changes);
        } finally {
            causes.exit();
            if (target.life == life) {
                catchUp(target, changes.results);
            }
        }
    }

    /** Reapplies the changes that came after the execution, on top of the hooks' changes. */
    private void catchUp(ActorState target, WrittenPools results) {
        for (int i = 0; i < results.size(); i++) {
            if (results.wasRewound(i)) {
                attributes.setBase(target, results.pool(i), results.caughtUpBase(i, target));
            }
        }
    }

    private void reachFurther(ActorState target, ExecutionChanges changes) {
        EffectInfo effect = changes.effect.info(0);
        long sourceId = changes.effect.source(0);
        ActorState source =
                isForeign(changes) && sourceId != EffectRows.UNKNOWN_SOURCE && effect.predictedHooks.length > 0
                        ? context.host.beginSourceChange(sourceId)
                        : null;
        if (source != null) {
            try {
                runOnSource(target, changes, source);
            } finally {
                context.host.endSourceChange(source);
            }
        }
        for (ExecutionHook hook : effect.serverHooks) {
            context.host.afterExecution(hook, target, changes);
        }
    }

    private void runOnSource(ActorState target, ExecutionChanges changes, ActorState source) {
        for (PredictedHook hook : changes.effect.info(0).predictedHooks) {
            call(hook, target, changes, source);
        }
    }

    private void call(PredictedHook hook, ActorState target, ExecutionChanges changes, @Nullable ActorState source) {
        PredictedHookCall call = calls.add();
        try {
            call.run(hook, target, changes, source);
        } finally {
            calls.removeLast();
        }
    }

    private static boolean isForeign(ExecutionChanges changes) {
        return changes.effect.source(0) != EffectRows.SELF;
    }
}
