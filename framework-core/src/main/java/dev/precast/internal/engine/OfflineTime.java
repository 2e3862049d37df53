package dev.precast.internal.engine;

import dev.precast.internal.engine.abilities.Refills;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.EffectTimers;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Rows;
import dev.precast.internal.state.TimeScale;

/** Advances the timers that keep running while their actor is offline. That time passes at a time scale of one. */
public final class OfflineTime {
    /** Follow-ups can renew an effect for ever. Past this many rounds of expiries, the rest of the time is dropped. */
    private static final int MOST_ROUNDS = 65_536;

    private final StepContext context;
    private final EffectTimers effectTimers;
    private final Refills refills;

    OfflineTime(StepContext context, EffectTimers effectTimers, Refills refills) {
        this.context = context;
        this.effectTimers = effectTimers;
        this.refills = refills;
    }

    /** Effects expire in the order in which they would have, so a follow-up gets only the time after its start. */
    public void pass(ActorState state, long ticks) {
        int life = state.life;
        for (int row = 0; row < state.abilities.count(); row++) {
            passRefill(state, row, (double) ticks);
        }
        double left = (double) ticks;
        for (int round = 0; round < MOST_ROUNDS && left > 0 && state.life == life; round++) {
            double step = Math.min(left, ticksUntilFirstEnd(state));
            left -= step;
            passEffects(state, step);
            effectTimers.runExpiries(state);
        }
        state.wakeAt(context.now);
    }

    private void passRefill(ActorState state, int row, double ownTicks) {
        AbilityRows rows = state.abilities;
        if (rows.chargesUsed(row) > 0 && rows.info(row).traits.cooldownsRunOffline()) {
            double passed = ownTicks / TimeScale.ofCooldowns(state, rows.info(row));
            double left = rows.ticksUntil(row, AbilityRows.REFILL_END, context.now);
            if (passed >= left) {
                refills.finish(state, row, passed - left);
            } else {
                moveBack(rows, row, AbilityRows.REFILL_START, passed);
                moveBack(rows, row, AbilityRows.REFILL_END, passed);
            }
        }
    }

    private double ticksUntilFirstEnd(ActorState state) {
        double first = Double.POSITIVE_INFINITY;
        for (int row = 0; row < state.effects.count(); row++) {
            first = runsOffline(state.effects, row) ? Math.min(first, ownTicksLeft(state, row)) : first;
        }
        return first;
    }

    private void passEffects(ActorState state, double ownTicks) {
        EffectRows rows = state.effects;
        for (int row = 0; row < rows.count(); row++) {
            if (!runsOffline(rows, row)) {
                continue;
            }
            if (ownTicksLeft(state, row) <= ownTicks) {
                rows.setTick(row, EffectRows.END, context.now);
            } else {
                double passed = ownTicks / TimeScale.ofEffect(state, row);
                moveBack(rows, row, EffectRows.START, passed);
                moveBack(rows, row, EffectRows.END, passed);
            }
        }
    }

    private double ownTicksLeft(ActorState state, int row) {
        return Math.max(0, state.effects.ticksUntil(row, EffectRows.END, context.now)) * TimeScale.ofEffect(state, row);
    }

    private boolean runsOffline(EffectRows rows, int row) {
        if (rows.holds(row, context.layout.cooldown)) {
            return rows.ability(row) >= 0
                    && context.layout.abilities.at(rows.ability(row)).traits.cooldownsRunOffline();
        }
        return rows.isUsed(row) && rows.info(row).traits.runsOffline();
    }

    private void moveBack(Rows rows, int row, int column, double ticks) {
        rows.setTicksUntil(row, column, context.now, TimeScale.tidy(rows.ticksUntil(row, column, context.now) - ticks));
    }
}
