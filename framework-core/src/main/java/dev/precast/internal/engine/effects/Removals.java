package dev.precast.internal.engine.effects;

import dev.precast.effect.FollowUp;
import dev.precast.internal.engine.context.Consequences;
import dev.precast.internal.engine.context.FormulaInputs;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.context.TagsOf;
import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Marks;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Pool;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;

/** Removes several effects as one change: first all leave the actor, then tags react, and then follow-ups run. */
public final class Removals {
    /** A removed effect whose follow-ups are still to come. */
    private static final class Removed {
        final EffectRows effect;
        FollowUp why = FollowUp.ON_EXPIRY;
        int life;

        Removed(Layout layout) {
            effect = new EffectRows(layout);
        }
    }

    private final StepContext context;
    private final Causes causes;
    private final Attributes attributes;
    private final Cooldowns cooldowns;
    private final Consequences consequences;
    private final Pool<Removed> removed;
    private final TagsOf tags;

    public Removals(
            StepContext context, Causes causes, Attributes attributes, Cooldowns cooldowns, Consequences consequences) {
        this.context = context;
        this.causes = causes;
        this.attributes = attributes;
        this.cooldowns = cooldowns;
        this.consequences = consequences;
        tags = new TagsOf(context.layout);
        removed = new Pool<>(() -> new Removed(context.layout));
    }

    /** Opens an operation, and returns the argument for {@link #finish}. */
    public int begin(ActorState state) {
        attributes.beginOperation(state);
        return removed.size();
    }

    public void take(ActorState state, int row, FollowUp why) {
        EffectInfo effect = state.effects.info(row);
        if (effect == context.layout.cooldown) {
            cooldowns.noteEnd(state, state.effects.tag(row, 0));
        }
        if (effect.hasFollowUps) {
            Removed entry = removed.add();
            entry.effect.copyRow(0, state.effects, row);
            entry.why = why;
            entry.life = state.life;
        }
        state.effects.clearRow(row);
        state.effects.trim();
        state.reactionOwed |= effect.causesReactions || effect == context.layout.cooldown;
        attributes.refresh(state, effect.modified);
    }

    public void finish(ActorState state, int first) {
        try {
            if (state.reactionOwed) {
                consequences.tagsMayHaveChanged(state);
            }
            for (int i = first; i < removed.size() && removed.get(i).life == state.life; i++) {
                followUp(state, removed.get(i));
            }
        } finally {
            removed.truncate(first);
            attributes.endOperation(state);
        }
    }

    private void followUp(ActorState state, Removed entry) {
        causes.enterMark(entry.effect.cause(0), Marks.END, entry.why == FollowUp.ON_EXPIRY ? 0 : 1);
        try {
            consequences.applyFollowUps(state, entry.effect, entry.why);
        } finally {
            causes.exit();
        }
    }

    /** Returns how many instances it removed. Instances that their follow-ups apply are not removed. */
    public int removeAll(ActorState state, EffectInfo effect) {
        int count = 0;
        int first = begin(state);
        try {
            for (int row = 0; row < state.effects.count(); row++) {
                if (state.effects.holds(row, effect)) {
                    take(state, row, FollowUp.ON_EARLY_REMOVAL);
                    count++;
                }
            }
        } finally {
            finish(state, first);
        }
        return count;
    }

    public int dispel(ActorState state, TagQuery labels) {
        int first = begin(state);
        try {
            return takeMatching(state, labels);
        } finally {
            finish(state, first);
        }
    }

    int takeMatching(ActorState state, TagQuery labels) {
        EffectRows rows = state.effects;
        int count = 0;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.isUsed(row)
                    && !rows.holds(row, context.layout.cooldown)
                    && labels.matches(tags.effect(rows, row))) {
                take(state, row, FollowUp.ON_EARLY_REMOVAL);
                count++;
            }
        }
        return count;
    }

    /** Takes stacks from the oldest instance first, and returns how many it took. */
    public int removeStacks(ActorState state, EffectInfo effect, int count) {
        if (count < 0) {
            context.host.ignored(effect, state, "was given a negative count in removeStacks. To add stacks, apply it.");
        }
        EffectRows rows = state.effects;
        int taken = 0;
        int first = begin(state);
        try {
            for (int row; taken < count && (row = oldestAfter(rows, effect, 0)) >= 0; ) {
                int share = Math.min(count - taken, rows.stacks(row));
                taken += share;
                if (share == rows.stacks(row)) {
                    take(state, row, FollowUp.ON_EARLY_REMOVAL);
                } else {
                    rows.setStacks(row, rows.stacks(row) - share);
                    attributes.refresh(state, effect.modified);
                }
            }
        } finally {
            finish(state, first);
        }
        return taken;
    }

    /** Takes up to an amount out of a variable of an effect's instances, oldest first, and returns how much. */
    public float consume(ActorState state, EffectInfo holder, FloatVariable variable, float amount) {
        EffectRows rows = state.effects;
        int input = holder.input(variable, false);
        float left = FormulaInputs.finite(amount, variable);
        long serial = 0;
        int first = begin(state);
        try {
            for (int row; left > 0 && (row = oldestAfter(rows, holder, serial)) >= 0; ) {
                serial = rows.serial(row);
                if (!rows.isInhibited(row)) {
                    float held = Math.max(0, VariableInfo.asFloat(rows.input(row, input)));
                    rows.setInput(row, input, VariableInfo.bits(Math.max(0, held - left)));
                    if (held <= left) {
                        take(state, row, FollowUp.ON_EARLY_REMOVAL);
                    } else {
                        attributes.refresh(state, holder.modified);
                    }
                    left = Math.max(0, left - held);
                }
            }
        } finally {
            finish(state, first);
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

    public boolean removeByHandle(ActorState state, long handle) {
        int row = state.effects.findHandle(handle);
        if (row >= 0) {
            int first = begin(state);
            try {
                take(state, row, FollowUp.ON_EARLY_REMOVAL);
            } finally {
                finish(state, first);
            }
        }
        return row >= 0;
    }
}
