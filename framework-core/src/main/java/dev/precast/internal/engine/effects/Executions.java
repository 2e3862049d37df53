package dev.precast.internal.engine.effects;

import dev.precast.effect.Calculation;
import dev.precast.effect.Operation;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Marks;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.engine.events.Receipts;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ModifierInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;

/** Writes base values for instant and periodic effects, with the hooks around each execution. */
public final class Executions {
    private final StepContext context;
    private final Causes causes;
    private final Outbox outbox;
    private final Attributes attributes;
    private final Receipts receipts;
    private final Consequences consequences;
    private final Layout layout;
    private final Pool<ExecutionChanges> openExecutions;
    private final CalculationContext calculations;

    public Executions(
            StepContext context,
            Causes causes,
            Outbox outbox,
            Attributes attributes,
            Receipts receipts,
            Consequences consequences) {
        this.consequences = consequences;
        this.receipts = receipts;
        this.context = context;
        this.causes = causes;
        this.outbox = outbox;
        this.attributes = attributes;
        layout = context.layout;
        openExecutions = new Pool<>(() -> new ExecutionChanges(context.layout));
        calculations = new CalculationContext(layout);
    }

    /** Executes a periodic effect for a share of its period. A deferred execution keeps the share. */
    void executeInstance(ActorState state, int row, double share) {
        EffectRows rows = state.effects;
        long serial = rows.serial(row);
        rows.setShare(row, share);
        try {
            executeInstance(state, row);
        } finally {
            if (rows.serial(row) == serial) {
                rows.setShare(row, 1);
            }
        }
    }

    /** Executes a periodic effect that is on the actor, or leaves that to the server. */
    void executeInstance(ActorState state, int row) {
        EffectRows rows = state.effects;
        EffectInfo effect = rows.info(row);
        boolean raises = effect.raisesAsItExecutes;
        long count = raises ? rows.countExecution(row) : 0;
        boolean isForServer = effect.executesOnServer || (!effect.isOpen && state.isShared());
        if ((isForServer && context.leavesToServer()) || (isForeignInStep(rows, row) && !state.isShared())) {
            outbox.defer(state, OutboxEntry.Kind.EXECUTION, rows, row);
            return;
        }
        if (raises) {
            causes.enterMark(rows.cause(row), Marks.execution(count), 0);
        }
        try {
            if (isForeignInStep(rows, row)) {
                outbox.deferEverywhere(state, OutboxEntry.Kind.EXECUTION, rows, row, raises ? causes.current() : 0);
            } else {
                execute(state, rows, row);
            }
        } catch (Throwable e) {
            context.host.fault(effect, state, e);
        } finally {
            if (raises) {
                causes.exit();
            }
        }
    }

    private boolean isForeignInStep(EffectRows rows, int row) {
        return context.inPredictedCode && rows.source(row) != EffectRows.SELF;
    }

    /** Returns false if a hook vetoed it. If a formula throws, nothing has changed. */
    public boolean execute(ActorState state, EffectRows rows, int row) {
        EffectInfo effect = rows.info(row);
        if (effect.modifiers.length == 1
                && effect.calculations.length + effect.hooks.length + effect.cues.length == 0
                && receipts.isEmpty()
                && !isForeignInStep(rows, row)) {
            // The usual case is written directly: nothing can fail halfway, and nobody needs the applied amounts.
            ModifierInfo only = effect.modifiers[0];
            writeAlone(state, only.attribute(), only.operation(), calculations.amount(state, rows, row, only, 0));
            return true;
        }
        if (effect.predictedHooks.length > 0) {
            causes.enterNext(state, effect);
        }
        ExecutionChanges changes = openExecutions.add();
        try {
            changes.reset(rows, row);
            return executePlanned(state, effect, changes);
        } finally {
            openExecutions.removeLast();
            if (effect.predictedHooks.length > 0) {
                causes.exit();
            }
        }
    }

    private boolean executePlanned(ActorState state, EffectInfo effect, ExecutionChanges changes) {
        for (int i = 0; i < effect.modifiers.length; i++) {
            ModifierInfo modifier = effect.modifiers[i];
            changes.plan(
                    modifier.attribute(),
                    modifier.operation(),
                    calculations.amount(state, changes.effect, 0, modifier, i));
        }
        for (Calculation calculation : effect.calculations) {
            calculations.run(calculation, state, changes);
        }
        if (effect.hooks.length > 0 && !consequences.beforeExecution(state, changes)) {
            return false;
        }
        writeTogether(state, changes);
        receipts.record(state, effect, changes);
        if (effect.cues.length > 0) {
            playCues(state, changes.effect, 0, changes.publicChange(layout));
        }
        if (effect.hooks.length > 0 || isForeignInStep(changes.effect, 0)) {
            consequences.afterExecution(state, changes);
        }
        return true;
    }

    private void writeAlone(ActorState state, AttributeInfo attribute, Operation operation, double amount) {
        if (attribute.route.length > 0) {
            route(state, attribute, amount);
        } else {
            attributes.setBase(state, attribute, Attributes.operate(state.base(attribute), operation, amount));
        }
    }

    /**
     * If the execution also moves a bound, pools are drained before the bound moves and filled after, so the bound cuts
     * neither change.
     */
    private void writeTogether(ActorState state, ExecutionChanges changes) {
        boolean movesBound = false;
        for (int i = 0; i < changes.planned.size(); i++) {
            AttributeInfo attribute = layout.attributes.at(changes.planned.get(i).attribute);
            changes.noteBases(state, attribute);
            movesBound |= attribute.dependents.length > 0;
        }
        attributes.beginOperation(state);
        if (movesBound) {
            routeAll(state, changes, false);
        }
        for (int i = 0; i < changes.planned.size(); i++) {
            attributes.beginWrites(state, layout.attributes.at(changes.planned.get(i).attribute));
        }
        for (int i = 0; i < changes.planned.size(); i++) {
            ExecutionChanges.Change change = changes.planned.get(i);
            AttributeInfo attribute = layout.attributes.at(change.attribute);
            if (attribute.route.length == 0) {
                attributes.write(state, attribute, change.operation, change.amount);
            } else if (!movesBound) {
                changes.recordRouted(attribute, route(state, attribute, change.amount));
            }
        }
        attributes.endWrites(state);
        if (movesBound) {
            routeAll(state, changes, true);
        }
        attributes.endOperation(state);
        changes.recordBases(state);
    }

    private void routeAll(ActorState state, ExecutionChanges changes, boolean filling) {
        for (int i = 0; i < changes.planned.size(); i++) {
            AttributeInfo meta = layout.attributes.at(changes.planned.get(i).attribute);
            if (meta.route.length > 0 && meta.definition.fills() == filling) {
                changes.recordRouted(meta, route(state, meta, changes.planned.get(i).amount));
            }
        }
    }

    /** Returns how much of the amount the pools took. */
    private double route(ActorState state, AttributeInfo meta, double amount) {
        boolean fills = meta.definition.fills();
        double taken = 0;
        for (AttributeInfo pool : meta.route) {
            double base = state.base(pool);
            double room = fills ? Attributes.max(state, pool) - base : base - Attributes.floor(state, pool);
            double share = Math.min(amount - taken, room);
            if (share > 0) {
                attributes.setBase(state, pool, fills ? base + share : base - share);
                taken += share;
            }
        }
        return taken;
    }

    void playCues(ActorState state, EffectRows rows, int row, float magnitude) {
        for (int cue : rows.info(row).cues) {
            OneShot played = outbox.raise(state, OneShot.Kind.CUE, layout.cues.at(cue));
            played.cue.magnitude = magnitude;
            played.cue.payload = rows.payload(row);
            played.cue.source = rows.source(row) == EffectRows.SELF ? OneShot.OWN_ACTOR : Math.max(0, rows.source(row));
        }
    }
}
