package dev.precast.internal.engine;

import dev.precast.effect.EffectTraits;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Stacking;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import org.jspecify.annotations.Nullable;

/** Applies, stacks and removes effects. */
public final class Effects {
    private final Engine engine;
    private final Layout layout;
    private final TagsOf tags;
    private final EffectInputs inputs;
    private final boolean anyImmunity;

    Effects(Engine engine) {
        this.engine = engine;
        layout = engine.layout;
        tags = new TagsOf(layout);
        inputs = new EffectInputs(layout);
        anyImmunity = layout.effects.all().stream().anyMatch(effect -> effect.traits.immunity() != TagQuery.NEVER);
    }

    /** Applies the spec in row 0, and writes its magnitudes there. If a formula throws, nothing has changed. */
    public boolean apply(ActorState state, EffectRows spec) {
        EffectInfo effect = spec.info(0);
        if (effect == layout.cooldown) {
            throw new IllegalArgumentException(
                    "Only a commit applies " + effect + ". Give the ability a cooldown(...).");
        }
        if (engine.restricted && (effect.appliesOnServer || spec.source(0) != EffectRows.SELF)) {
            engine.outbox.defer(state, Happening.Kind.APPLICATION, spec, 0);
            return true;
        }
        if (!admits(state, spec, effect) || !engine.chain.enter(state, effect)) {
            return false;
        }
        boolean raises = effect.cues.length > 0 || effect.hasFollowUps;
        if (raises) {
            engine.causes.enterNext(state, effect);
        }
        try {
            evaluate(state, spec, effect);
            if (effect.traits.dispel() != TagQuery.NEVER) {
                dispel(state, effect.traits.dispel());
            }
            boolean applied = effect.instant ? engine.executions.execute(state, spec, 0) : last(state, spec, effect);
            if (applied && effect.hasFollowUps) {
                engine.specs.applyFollowUps(state, spec, FollowUp.ON_APPLICATION);
            }
            return applied;
        } finally {
            if (raises) {
                engine.causes.exit();
            }
            engine.chain.exit();
        }
    }

    private boolean admits(ActorState state, EffectRows spec, EffectInfo effect) {
        EffectTraits traits = effect.traits;
        if ((traits.requirement() != TagQuery.ALWAYS && !traits.requirement().matches(tags.actor(state)))
                || (effect.reactsToTags && traits.removal().matches(tags.actor(state)))) {
            return false;
        }
        for (int row = 0; anyImmunity && row < state.effects.count(); row++) {
            if (state.effects.isInForce(row)
                    && state.effects.info(row).traits.immunity().matches(tags.effect(spec, 0))) {
                return false;
            }
        }
        return true;
    }

    /** Whether anything on the actor gives immunity to any effect. */
    boolean mayBeImmune(ActorState state) {
        for (int row = 0; anyImmunity && row < state.effects.count(); row++) {
            if (state.effects.isUsed(row) && state.effects.info(row).traits.immunity() != TagQuery.NEVER) {
                return true;
            }
        }
        return false;
    }

    void evaluate(ActorState state, EffectRows spec, EffectInfo effect) {
        inputs.bind(state, spec, 0);
        for (int i = 0; i < effect.modifiers.length; i++) {
            Magnitude magnitude = effect.modifiers[i].magnitude();
            if (!magnitude.isLive()) {
                spec.setMagnitude(0, i, inputs.evaluate(magnitude));
            }
        }
        if (!effect.instant) {
            spec.setLengths(0, ticksOf(effect.traits.duration()), ticksOf(effect.traits.period()));
        }
    }

    /** One number for the spec in row 0. */
    public float evaluate(Magnitude magnitude, ActorState state, EffectRows spec) {
        inputs.bind(state, spec, 0);
        return inputs.evaluate(magnitude);
    }

    private long ticksOf(@Nullable Magnitude seconds) {
        return seconds == null ? 0 : Math.max(1, layout.ticks(inputs.evaluate(seconds)));
    }

    private boolean last(ActorState state, EffectRows spec, EffectInfo effect) {
        Stacking stacking = effect.traits.stacking();
        for (int row = 0; stacking != null && row < state.effects.count(); row++) {
            if (state.effects.holds(row, effect)
                    && (!stacking.isPerSource() || state.effects.source(row) == spec.source(0))) {
                return stack(state, row, spec, stacking);
            }
        }
        return add(state, spec, effect, stacking == null ? 1 : stacking.initial());
    }

    boolean add(ActorState state, EffectRows spec, EffectInfo effect, int stacks) {
        EffectRows rows = state.effects;
        int row = rows.firstFree();
        if (row >= layout.rules.maxEffectsPerActor()) {
            engine.host.fault(
                    effect,
                    state,
                    new IllegalStateException("The actor already has its limit of " + layout.rules.maxEffectsPerActor()
                            + " effects. Make this one stack, or raise maxEffectsPerActor."));
            return false;
        }
        boolean raisesLater = effect.hasFollowUps || (effect.executes && effect.cues.length > 0);
        long serial = state.nextSerial();
        rows.copyRow(row, spec, 0);
        rows.setIdentity(row, serial, raisesLater ? engine.causes.current() : 0);
        rows.setStacks(row, stacks);
        rows.setInhibited(row, effect.reactsToTags && !effect.traits.ongoing().matches(tags.actor(state)));
        engine.effectTimers.restartDuration(state, row);
        engine.effectTimers.restartPeriod(state, row);
        playCuesOfApplication(state, spec);
        changed(state, effect);
        if (effect.traits.executesOnApplication() && rows.serial(row) == serial && rows.isInForce(row)) {
            engine.executions.executeInstance(state, row);
        }
        return true;
    }

    private boolean stack(ActorState state, int row, EffectRows spec, Stacking stacking) {
        EffectRows rows = state.effects;
        boolean full = rows.stacks(row) >= stacking.limit();
        if (!full || stacking.overflow() == Stacking.Overflow.ACCEPT) {
            rows.adopt(row, spec);
            rows.setStacks(row, Math.min(stacking.limit(), rows.stacks(row) + 1));
            engine.effectTimers.reapply(state, row, stacking);
            playCuesOfApplication(state, spec);
            engine.attributes.refresh(state, spec.info(0).modified);
        } else if (stacking.overflow() == Stacking.Overflow.CLEAR) {
            remove(state, row, FollowUp.ON_EARLY_REMOVAL);
        }
        if (full) {
            engine.specs.applyFollowUps(state, spec, FollowUp.ON_OVERFLOW);
        }
        return !full || stacking.overflow() != Stacking.Overflow.DENY;
    }

    private void playCuesOfApplication(ActorState state, EffectRows spec) {
        if (!spec.info(0).executes) {
            engine.executions.playCues(state, spec, 0, 0);
        }
    }

    /** Follows an effect's coming, going or inhibition. */
    void changed(ActorState state, EffectInfo effect) {
        engine.attributes.refresh(state, effect.modified);
        if (effect.flags.length > 0 || effect == layout.cooldown) {
            engine.flags.refresh(state);
        }
    }

    public void remove(ActorState state, int row, FollowUp why) {
        EffectInfo effect = state.effects.info(row);
        if (effect == layout.cooldown) {
            engine.cooldowns.noteEnd(state, state.effects.tag(row, 0));
        }
        if (!effect.hasFollowUps) {
            drop(state, row, effect);
            return;
        }
        EffectRows gone = engine.specs.borrowCopy(state.effects, row);
        engine.causes.enterMark(gone.cause(0), Marks.END, why == FollowUp.ON_EXPIRY ? 0 : 1);
        try {
            drop(state, row, effect);
            engine.specs.applyFollowUps(state, gone, why);
        } finally {
            engine.causes.exit();
            engine.specs.giveBack();
        }
    }

    private void drop(ActorState state, int row, EffectInfo effect) {
        state.effects.clearRow(row);
        state.effects.trim();
        changed(state, effect);
    }

    /** Takes the effects that are not saved off a spare state. Attributes follow, and nothing else reacts. */
    public void forgetUnsaved(ActorState copy) {
        for (int row = 0; row < copy.effects.count(); row++) {
            if (copy.effects.isUsed(row) && !copy.effects.info(row).traits.isSaved()) {
                EffectInfo effect = copy.effects.info(row);
                copy.effects.clearRow(row);
                engine.attributes.refresh(copy, effect.modified);
            }
        }
    }

    /** Returns how many instances it removed. What their follow-ups apply meanwhile stays. */
    int removeAll(ActorState state, EffectInfo effect) {
        long newest = state.head[layout.head.serial];
        int removed = 0;
        for (int row = 0; row < state.effects.count(); row++) {
            if (state.effects.holds(row, effect) && state.effects.serial(row) <= newest) {
                remove(state, row, FollowUp.ON_EARLY_REMOVAL);
                removed++;
            }
        }
        return removed;
    }

    int dispel(ActorState state, TagQuery labels) {
        EffectRows rows = state.effects;
        long newest = state.head[layout.head.serial];
        int removed = 0;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.isUsed(row)
                    && rows.serial(row) <= newest
                    && !rows.holds(row, layout.cooldown)
                    && labels.matches(tags.effect(rows, row))) {
                remove(state, row, FollowUp.ON_EARLY_REMOVAL);
                removed++;
            }
        }
        return removed;
    }

    /** Takes stacks from the oldest instance first, and returns how many it took. */
    int removeStacks(ActorState state, EffectInfo effect, int count) {
        EffectRows rows = state.effects;
        long newest = state.head[layout.head.serial];
        int taken = 0;
        for (int row; taken < count && (row = oldestAfter(rows, effect, 0)) >= 0 && rows.serial(row) <= newest; ) {
            int share = Math.min(count - taken, rows.stacks(row));
            taken += share;
            if (share == rows.stacks(row)) {
                remove(state, row, FollowUp.ON_EARLY_REMOVAL);
            } else {
                rows.setStacks(row, rows.stacks(row) - share);
                engine.attributes.refresh(state, effect.modified);
            }
        }
        return taken;
    }

    /** Takes up to an amount out of a variable of an effect's instances, oldest first, and returns how much. */
    public float consume(ActorState state, EffectInfo holder, FloatVariable variable, float amount) {
        EffectRows rows = state.effects;
        int input = holder.input(variable, false);
        long newest = state.head[layout.head.serial];
        float left = FormulaInputs.finite(amount, variable);
        long serial = 0;
        for (int row; left > 0 && (row = oldestAfter(rows, holder, serial)) >= 0 && rows.serial(row) <= newest; ) {
            serial = rows.serial(row);
            if (!rows.isInhibited(row)) {
                float held = Math.max(0, VariableInfo.asFloat(rows.input(row, input)));
                rows.setInput(row, input, VariableInfo.bits(Math.max(0, held - left)));
                if (held <= left) {
                    remove(state, row, FollowUp.ON_EARLY_REMOVAL);
                } else {
                    engine.attributes.refresh(state, holder.modified);
                }
                left = Math.max(0, left - held);
            }
        }
        return amount - left;
    }

    private static int oldestAfter(EffectRows rows, EffectInfo effect, long serial) {
        int oldest = -1;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.holds(row, effect)
                    && rows.serial(row) > serial
                    && (oldest < 0 || rows.serial(row) < rows.serial(oldest))) {
                oldest = row;
            }
        }
        return oldest;
    }
}
