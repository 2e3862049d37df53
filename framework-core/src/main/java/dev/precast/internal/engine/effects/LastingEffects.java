package dev.precast.internal.engine.effects;

import dev.precast.effect.FollowUp;
import dev.precast.effect.Stacking;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.Flags;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.TagsOf;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.TimeScale;
import dev.precast.tag.TagQuery;

/** Puts a timed or infinite effect on an actor, as a new instance or as one more stack. */
public final class LastingEffects {
    private final StepContext context;
    private final Causes causes;
    private final Attributes attributes;
    private final Flags flags;
    private final Executions executions;
    private final Removals removals;
    private final EffectTimers effectTimers;
    private final Consequences consequences;
    private final Layout layout;
    private final TagsOf tags;

    public LastingEffects(
            StepContext context,
            Causes causes,
            Attributes attributes,
            Flags flags,
            Executions executions,
            Removals removals,
            EffectTimers effectTimers,
            Consequences consequences) {
        this.context = context;
        this.causes = causes;
        this.attributes = attributes;
        this.flags = flags;
        this.executions = executions;
        this.removals = removals;
        this.effectTimers = effectTimers;
        this.consequences = consequences;
        layout = context.layout;
        tags = new TagsOf(layout);
    }

    /** Adds the new effect before anything reacts to the removal of the effects that it dispels. */
    boolean apply(ActorState state, EffectRows spec, EffectInfo effect) {
        if (effect.traits.dispel() == TagQuery.NEVER) {
            return last(state, spec, effect);
        }
        int first = removals.begin(state);
        try {
            removals.takeMatching(state, effect.traits.dispel());
            if (state.reactionOwed) {
                flags.recompute(state);
            }
            return last(state, spec, effect);
        } finally {
            removals.finish(state, first);
        }
    }

    private boolean last(ActorState state, EffectRows spec, EffectInfo effect) {
        Stacking stacking = effect.numbers.stacking;
        int row = state.effects.findStack(effect, spec.source(0));
        if (stacking != null && row >= 0) {
            return stack(state, row, spec, stacking);
        }
        return add(
                state,
                spec,
                effect,
                stacking == null ? 1 : Math.min(stacking.limit(), stacking.initial() - 1 + spec.stacks(0)));
    }

    boolean add(ActorState state, EffectRows spec, EffectInfo effect, int stacks) {
        EffectRows rows = state.effects;
        if (isFull(rows)) {
            context.host.fault(
                    effect,
                    state,
                    new IllegalStateException("The actor already has its limit of " + layout.rules.maxEffectsPerActor()
                            + " effects. Make this one stack, or raise maxEffectsPerActor."));
            return false;
        }
        boolean raisesLater = effect.hasFollowUps || effect.raisesAsItExecutes;
        int row = rows.firstFree();
        long serial = state.nextSerial();
        rows.copyRow(row, spec, 0);
        rows.setIdentity(row, serial, raisesLater ? causes.current() : 0);
        rows.setStacks(row, stacks);
        rows.setInhibited(row, effect.reactsToTags && !effect.traits.ongoing().matches(tags.actor(state)));
        effectTimers.restartDuration(state, row);
        effectTimers.restartPeriod(state, row);
        playCuesOfApplication(state, spec);
        attributes.refresh(state, effect.modified);
        state.reactionOwed |= effect.granted.length > 0;
        if (effect.causesReactions || state.reactionOwed) {
            consequences.tagsMayHaveChanged(state);
        }
        if (effect.traits.executesOnApplication() && rows.serial(row) == serial && rows.isInForce(row)) {
            executions.executeInstance(state, row);
        }
        return true;
    }

    /**
     * Compares the count, and not the first free row, since cooldown rows may lie past the limit and a restore closes
     * gaps.
     */
    private boolean isFull(EffectRows rows) {
        int room = layout.rules.maxEffectsPerActor();
        if (rows.count() < room) {
            return false;
        }
        for (int row = 0; row < rows.count(); row++) {
            room -= rows.isUsed(row) ? 1 : 0;
        }
        return room <= 0;
    }

    private boolean stack(ActorState state, int row, EffectRows spec, Stacking stacking) {
        EffectRows rows = state.effects;
        boolean full = rows.stacks(row) >= stacking.limit();
        int life = state.life;
        if (!full || stacking.overflow() == Stacking.Overflow.ACCEPT) {
            double period = rows.periodTicks(row);
            rows.adopt(row, spec);
            state.reactionOwed |= spec.info(0).granted.length > 0;
            rows.setStacks(row, Math.min(stacking.limit(), rows.stacks(row) + spec.stacks(0)));
            renewDuration(state, row, stacking);
            if (stacking.resetsPeriod()) {
                effectTimers.restartPeriod(state, row);
            } else {
                rows.keepLastShare(row, period);
            }
            playCuesOfApplication(state, spec);
            attributes.refresh(state, spec.info(0).modified);
        } else if (stacking.overflow() == Stacking.Overflow.CLEAR) {
            int first = removals.begin(state);
            removals.take(state, row, FollowUp.ON_EARLY_REMOVAL);
            removals.finish(state, first);
        }
        if (state.reactionOwed) {
            consequences.tagsMayHaveChanged(state);
        }
        if (full && state.life == life) {
            consequences.applyFollowUps(state, spec, FollowUp.ON_OVERFLOW);
        }
        return !full || stacking.overflow() != Stacking.Overflow.DENY;
    }

    private void renewDuration(ActorState state, int row, Stacking stacking) {
        EffectRows rows = state.effects;
        Stacking.Timer policy = stacking.timer();
        if (rows.duration(row) == 0 || policy == Stacking.Timer.KEEP) {
            return;
        }
        double rate = TimeScale.ofEffect(state, row);
        double duration = (double) rows.duration(row);
        double left = Math.max(0, rows.ticksUntil(row, EffectRows.END, context.now));
        double kept = policy == Stacking.Timer.EXTEND ? left : Math.min(left, stacking.carryOver() * duration / rate);
        double renewed = TimeScale.tidy(kept + TimeScale.real(duration, rate));
        if (renewed < left && policy == Stacking.Timer.REFRESH) {
            return;
        }
        if (policy != Stacking.Timer.EXTEND) {
            rows.setTick(row, EffectRows.START, context.now);
        }
        rows.setTicksUntil(row, EffectRows.END, context.now, renewed);
        state.wakeAt(rows.end(row));
    }

    private void playCuesOfApplication(ActorState state, EffectRows spec) {
        if (!spec.info(0).executes) {
            executions.playCues(state, spec, 0, 0);
        }
    }
}
