package dev.precast.internal.engine.effects;

import dev.precast.actor.Progress;
import dev.precast.effect.FollowUp;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectIndex;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.TimeScale;

/** The periods and durations of lasting effects. */
public final class EffectTimers {
    /** A remainder shorter than this is only rounding error from many periods. */
    private static final double LEAST_REMAINDER = 1.0 / 16;

    private static final int REMAINDER_STEPS = 64;

    private final StepContext context;
    private final Attributes attributes;
    private final Executions executions;
    private final Removals removals;
    private final SourcePeriods sourcePeriods;

    public EffectTimers(StepContext context, Attributes attributes, Executions executions, Removals removals) {
        this.context = context;
        this.attributes = attributes;
        this.executions = executions;
        this.removals = removals;
        sourcePeriods = new SourcePeriods(context);
    }

    /** Runs the due periods and then the due expiries, and records the next due tick in the state. */
    public void run(ActorState state) {
        EffectIndex index = state.effects.index();
        if (index != null && runIndexedPeriods(state, index)) {
            state.wakeAt(Math.min(index.firstPeriod(), index.firstEnd()));
            return;
        }
        if (runPeriods(state)) {
            runExpiries(state);
        }
    }

    /**
     * The fast path for plain periods. It returns false at the first timer that needs more, and leaves that and the
     * later timers untouched.
     */
    private boolean runIndexedPeriods(ActorState state, EffectIndex index) {
        EffectRows rows = state.effects;
        if (!index.isInOrder()) {
            index.putInOrder();
        }
        if (index.firstEnd() <= context.now) {
            return false;
        }
        while (index.isInOrder() && index.firstPeriod() <= context.now) {
            int row = index.firstRow();
            if (index.firstPeriod() < context.now) {
                return false;
            }
            sourcePeriods.follow(state, row);
            schedulePeriod(state, row, rows.ticksUntil(row, EffectRows.NEXT_PERIOD, context.now));
            index.firstHasMovedOn();
            if (!rows.isInhibited(row)) {
                executions.executeInstance(state, row);
            }
        }
        return index.isInOrder();
    }

    /**
     * Returns whether an effect may have expired. If not, each effect's next due tick has been recorded in the state.
     */
    private boolean runPeriods(ActorState state) {
        EffectRows rows = state.effects;
        boolean anyEnds = false;
        for (int row = 0; row < rows.count(); row++) {
            if (rows.period(row) > 0 && rows.due(row) <= context.now) {
                runPeriodsOf(state, row);
                if (rows.isUsed(row) && rows.end(row) <= context.now) {
                    executeRemainder(state, row);
                }
            }
            if (rows.isUsed(row)) {
                anyEnds |= rows.end(row) <= context.now;
                state.wakeAt(rows.end(row) <= context.now ? Progress.NEVER : rows.due(row));
            }
        }
        return anyEnds;
    }

    private void runPeriodsOf(ActorState state, int row) {
        EffectRows rows = state.effects;
        for (long serial = rows.serial(row); rows.serial(row) == serial; ) {
            double due = Math.max(-1, rows.ticksUntil(row, EffectRows.NEXT_PERIOD, context.now));
            if (!TimeScale.isBeatDue(context.layout, due, rows.ticksUntil(row, EffectRows.END, context.now))) {
                return;
            }
            sourcePeriods.follow(state, row);
            schedulePeriod(state, row, due);
            if (!rows.isInhibited(row)) {
                executions.executeInstance(state, row);
            }
        }
    }

    /** The expiries of one tick are one operation. Also records the next due tick of each remaining effect. */
    public void runExpiries(ActorState state) {
        EffectRows rows = state.effects;
        int first = removals.begin(state);
        try {
            for (int row = 0; row < rows.count(); row++) {
                if (rows.isUsed(row) && rows.end(row) <= context.now) {
                    expire(state, row);
                }
                if (rows.isUsed(row)) {
                    state.wakeAt(rows.due(row));
                }
            }
        } finally {
            removals.finish(state, first);
        }
    }

    /** For an effect whose time is up: executes it for the share of a period that has passed, if it asks for that. */
    private void executeRemainder(ActorState state, int row) {
        EffectRows rows = state.effects;
        if (!rows.info(row).traits.executesOnExpiry() || rows.isInhibited(row) || rows.losesOneStack(row)) {
            return;
        }
        double end = Math.min(0, rows.ticksUntil(row, EffectRows.END, context.now));
        double rate = TimeScale.ofEffect(state, row);
        double interval = TimeScale.interval(rows.periodTicks(row), rate);
        double share = 1 - (rows.ticksUntil(row, EffectRows.NEXT_PERIOD, context.now) - end) / interval;
        // Rounded, so that the last bits of a time that a save or a change of rate has converted make no difference.
        double ownTicks = Math.rint(share * rows.periodTicks(row) * REMAINDER_STEPS) / REMAINDER_STEPS;
        if (ownTicks > LEAST_REMAINDER) {
            // A hook may renew the effect, and this share must not count again.
            schedulePeriod(state, row, end);
            executions.executeInstance(state, row, Math.min(1, ownTicks / rows.periodTicks(row)));
        }
    }

    public void expireNow(ActorState state, int row) {
        long serial = state.effects.serial(row);
        executeRemainder(state, row);
        if (state.effects.serial(row) != serial) {
            return;
        }
        int first = removals.begin(state);
        try {
            expire(state, row);
        } finally {
            removals.finish(state, first);
        }
    }

    private void expire(ActorState state, int row) {
        EffectInfo effect = state.effects.info(row);
        if (state.effects.losesOneStack(row)) {
            state.effects.setStacks(row, state.effects.stacks(row) - 1);
            restartDuration(state, row);
            attributes.refresh(state, effect.modified);
        } else {
            removals.take(state, row, FollowUp.ON_EXPIRY);
        }
    }

    void restartDuration(ActorState state, int row) {
        state.effects.setTime(row, context.now, Progress.NEVER);
        if (state.effects.duration(row) > 0) {
            endAfter(state, row, 0);
        }
    }

    /** Sets the effect to end one duration after {@code from}, which is in real ticks from now. */
    private void endAfter(ActorState state, int row, double from) {
        double length = (double) state.effects.duration(row);
        if (context.layout.timeScale != null) {
            length = TimeScale.real(length, TimeScale.ofEffect(state, row));
        }
        state.effects.setTicksUntil(
                row, EffectRows.END, context.now, from == 0 ? length : TimeScale.tidy(from + length));
        state.wakeAt(state.effects.end(row));
    }

    void restartPeriod(ActorState state, int row) {
        if (state.effects.period(row) > 0) {
            schedulePeriod(state, row, 0);
        }
    }

    private void schedulePeriod(ActorState state, int row, double from) {
        double interval = TimeScale.interval(state.effects.periodTicks(row), TimeScale.ofEffect(state, row));
        state.effects.schedulePeriod(row, context.now, from + interval);
        state.wakeAt(state.effects.nextPeriod(row));
    }
}
