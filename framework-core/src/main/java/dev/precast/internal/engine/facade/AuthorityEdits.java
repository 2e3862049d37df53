package dev.precast.internal.engine.facade;

import dev.precast.ability.Reasons;
import dev.precast.ability.Refusal;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.abilities.Grants;
import dev.precast.internal.engine.abilities.Landings;
import dev.precast.internal.engine.context.Delivery;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Effects;
import dev.precast.internal.engine.effects.Executions;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;

/** Carries out the changes to an actor that only the server can make. */
public final class AuthorityEdits {
    private final StepContext context;
    private final Executions executions;
    private final ExecutionHooks executionHooks;
    private final Effects effects;
    private final Activations activations;
    private final Grants grants;
    private final Edits edits;
    private final Landings landings;

    public AuthorityEdits(
            StepContext context,
            Executions executions,
            ExecutionHooks executionHooks,
            Effects effects,
            Activations activations,
            Grants grants,
            Edits edits,
            Landings landings) {
        this.landings = landings;
        this.context = context;
        this.executions = executions;
        this.executionHooks = executionHooks;
        this.effects = effects;
        this.activations = activations;
        this.grants = grants;
        this.edits = edits;
    }

    public void grant(ActorState state, AbilityInfo ability, int level) {
        grants.setLevel(state, ability, Grants.checkedLevel(level));
    }

    public void revoke(ActorState state, AbilityInfo ability) {
        grants.setLevel(state, ability, 0);
    }

    public Refusal activate(ActorState state, AbilityInfo ability, Payload payload) {
        return grants.activate(state, ability, payload);
    }

    /** Does nothing unless the row holds a running activation. */
    public void interrupt(ActorState state, int row, Tag reason) {
        activations.interrupt(state, row, context.tag(reason));
    }

    /** Interrupts held abilities when their controller has fallen silent or left. */
    public void interruptHeld(ActorState state) {
        for (int row = 0; row < state.abilities.count(); row++) {
            if (state.abilities.awaitsRelease(row)) {
                interrupt(state, row, Reasons.INPUT_LOST);
            }
        }
    }

    /** Returns a {@link Delivery}, or the serial under which the hit's effect waits. */
    public long deliver(ActorState victim, OutboxEntry hit) {
        try {
            return edits.deliver(victim, hit.effect, hit.effect.source(0), hit.actor);
        } catch (Throwable e) {
            context.host.fault(hit.effect.info(0), victim, e);
            return Delivery.REFUSED;
        }
    }
    /** Lands the effect of an {@link OutboxEntry.Kind#ARRIVAL}, and returns whether it was admitted. */
    public boolean land(ActorState victim, OutboxEntry arrival) {
        try {
            return landings.landOnServer(victim, arrival.effect);
        } catch (Throwable e) {
            context.host.fault(arrival.effect.info(0), victim, e);
            return false;
        }
    }

    /** Makes a waiting effect from a save wait again, until the end tick in its spec. */
    public void resumeWaiting(ActorState victim, EffectRows spec) {
        try {
            landings.putOff(victim, spec, spec.end(0), false);
        } catch (Throwable e) {
            context.host.fault(spec.info(0), victim, e);
        }
    }

    /** Does the work that predicted code deferred to the server. */
    public void runDeferred(ActorState state, OutboxEntry deferred) {
        boolean isStart = deferred.kind == OutboxEntry.Kind.START;
        try {
            if (isStart) {
                grants.startTriggered(state, deferred.draft);
            } else if (deferred.kind == OutboxEntry.Kind.APPLICATION) {
                effects.apply(state, deferred.effect);
            } else if (deferred.kind == OutboxEntry.Kind.ADMITTED_APPLICATION) {
                effects.applyAdmitted(state, deferred.effect, deferred.effect.info(0).evaluatesAsItLands);
            } else if (deferred.kind == OutboxEntry.Kind.AFTERMATH) {
                executionHooks.finish(state, deferred.executed(context.layout));
            } else {
                executions.execute(state, deferred.effect, 0);
            }
        } catch (Throwable e) {
            context.host.fault(isStart ? deferred.draft.info(0) : deferred.effect.info(0), state, e);
        }
    }
}
