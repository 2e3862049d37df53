package dev.precast.internal.engine;

import dev.precast.ability.Moment;
import dev.precast.ability.Signal;
import dev.precast.actor.Progress;
import dev.precast.internal.engine.abilities.Activations;
import dev.precast.internal.engine.abilities.Commits;
import dev.precast.internal.engine.abilities.Gate;
import dev.precast.internal.engine.abilities.Refills;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.facade.Hooks;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;

/** Runs the timers of abilities: refills, signals, timed commits, pulses and ends. */
final class AbilityTimers {
    private final StepContext context;
    private final Commits commits;
    private final Refills refills;
    private final Gate gate;
    private final Activations activations;
    private final Hooks hooks;
    private final ReasonList reasons;

    AbilityTimers(
            StepContext context, Commits commits, Refills refills, Gate gate, Activations activations, Hooks hooks) {
        this.context = context;
        this.commits = commits;
        this.refills = refills;
        this.gate = gate;
        this.activations = activations;
        this.hooks = hooks;
        reasons = new ReasonList(context.layout);
    }

    void run(ActorState state) {
        AbilityRows rows = state.abilities;
        for (int row = rows.count() - 1; row >= 0; row--) {
            if (rows.chargesUsed(row) > 0) {
                refills.run(state, row);
            }
        }
        for (int row = rows.count() - 1; row >= 0; row--) {
            if (rows.isActive(row) && rows.parent(row) < 0) {
                runChain(state, row);
            }
        }
    }

    /** Runs a chained ability before its parent, so that the child gets its last pulse and the parent sees it end. */
    private void runChain(ActorState state, int row) {
        AbilityRows rows = state.abilities;
        int child = rows.child(row);
        if (child >= 0) {
            runChain(state, child);
        }
        if (rows.isActive(row) && rows.start(row) < context.now) {
            long cause = rows.cause(row);
            if (rows.info(row).ticks) {
                hooks.runTimed(state, row, Signal.TICK);
            }
            advance(state, row, cause);
        } else if (rows.isActive(row)) {
            // The activation began earlier in this tick, and the step has since reset state.due. Set it again.
            state.wakeAt(context.now + 1);
        }
    }

    /** Runs the rest of the tick in which an activation starts. */
    void begin(ActorState state, int row, long cause) {
        AbilityRows rows = state.abilities;
        if (rows.isRunning(row, cause) && rows.info(row).numbers.pulseInterval != null) {
            // A restart in the tick of a due pulse keeps the pulse's fraction, so tapping fires as fast as holding.
            boolean atStart = rows.info(row).traits.pulsesAtStart();
            if (!atStart || rows.nextPulseTick(row) != context.now) {
                rows.setNextPulse(row, context.now << Layout.PULSE_FRACTION_BITS);
            }
            if (!atStart) {
                schedulePulse(state, row, false);
            }
        }
        // A start hook may have skipped the first phase with an edit.
        if (rows.isRunning(row, cause) && rows.info(row).hasPhases && rows.phaseIndex(row) == 0) {
            hooks.enterPhase(state, row, 0);
        }
        advance(state, row, cause);
    }

    private void advance(ActorState state, int row, long cause) {
        AbilityRows rows = state.abilities;
        if (!rows.isRunning(row, cause)) {
            return;
        }
        AbilityInfo ability = rows.info(row);
        if (commitTick(state, row, ability) <= context.now) {
            activations.commitIfDue(state, row);
        }
        enterDuePhases(state, row, cause);
        while (rows.isRunning(row, cause) && isPulseDue(rows, row, ability)) {
            pulse(state, row, cause, ability);
        }
        if (rows.isRunning(row, cause) && timerTick(rows, row) <= context.now) {
            rows.setTimer(row, 0);
            hooks.runTimed(state, row, Signal.TIMER);
        }
        if (rows.isRunning(row, cause) && endTick(rows, row, ability) <= context.now) {
            activations.complete(state, row);
        }
        if (rows.isRunning(row, cause)) {
            state.wakeAt(phaseTick(state, row, ability));
            state.wakeAt(ability.ticks ? context.now + 1 : endTick(rows, row, ability));
            state.wakeAt(Math.min(
                    commitTick(state, row, ability), Math.min(pulseTick(rows, row, ability), timerTick(rows, row))));
        }
    }

    void enterDuePhases(ActorState state, int row, long cause) {
        AbilityRows rows = state.abilities;
        while (rows.isRunning(row, cause) && phaseTick(state, row, rows.info(row)) <= context.now) {
            hooks.enterPhase(state, row, rows.phaseIndex(row) + 1);
        }
    }

    private long commitTick(ActorState state, int row, AbilityInfo ability) {
        return ability.numbers.commitDelay < 0 || state.abilities.isCommitted(row)
                ? Progress.NEVER
                : tickAfter(state, row, AbilityRows.START, ability.numbers.commitDelay);
    }

    // When the next phase starts. It is counted back from the end, so an edit of the activation's time changes the
    // current phase.
    private long phaseTick(ActorState state, int row, AbilityInfo ability) {
        int next = state.abilities.phaseIndex(row) + 1;
        return next == ability.phases.length
                ? Progress.NEVER
                : tickAfter(state, row, AbilityRows.END, -ability.numbers.ticksFromPhase[next]);
    }

    private long tickAfter(ActorState state, int row, int column, long ownTicks) {
        double real = state.abilities.ticksUntil(row, column, context.now)
                + TimeScale.real((double) ownTicks, TimeScale.of(state));
        return context.now + TimeScale.ticksUntil(real);
    }

    private boolean isPulseDue(AbilityRows rows, int row, AbilityInfo ability) {
        return ability.numbers.pulseInterval != null
                && TimeScale.isBeatDue(
                        context.layout,
                        rows.ticksUntilPulse(row, context.now),
                        ability.traits.waitsAtEnd()
                                ? Double.POSITIVE_INFINITY
                                : rows.ticksUntil(row, AbilityRows.END, context.now));
    }

    private static long pulseTick(AbilityRows rows, int row, AbilityInfo ability) {
        return ability.numbers.pulseInterval == null ? Progress.NEVER : rows.nextPulseTick(row);
    }

    private static long timerTick(AbilityRows rows, int row) {
        return rows.timer(row) == 0 ? Progress.NEVER : rows.timer(row);
    }

    private static long endTick(AbilityRows rows, int row, AbilityInfo ability) {
        return ability.traits.waitsAtEnd() ? Progress.NEVER : rows.end(row);
    }

    private void pulse(ActorState state, int row, long cause, AbilityInfo ability) {
        if (schedulePulse(state, row, true)) {
            long count = state.abilities.countPulse(row);
            hooks.runMoment(state, row, Moment.PULSE, -1);
            if (count == ability.numbers.pulseLimit && state.abilities.isRunning(row, cause)) {
                activations.complete(state, row);
            }
        }
    }

    /**
     * Pays for this pulse if {@code pays}, and schedules the next. If that fails, interrupts the ability and returns
     * false.
     */
    private boolean schedulePulse(ActorState state, int row, boolean pays) {
        reasons.clear();
        try {
            long interval = commits.pulseUnits(state, row);
            if (pays) {
                gate.askGame(state, state.abilities, row, reasons);
                commits.payUpkeep(state, row, reasons);
            }
            if (reasons.isEmpty()) {
                state.abilities.setNextPulse(row, state.abilities.nextPulse(row) + interval);
                return true;
            }
        } catch (Throwable e) {
            gate.refuseForFault(state, state.abilities.info(row), e, reasons);
        }
        activations.interrupt(state, row, reasons.get(0));
        return false;
    }
}
