package dev.precast.internal.engine.abilities;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.TimeScale;

/** Brings charges back, as time passes or as the game gives them. */
public final class Refills {
    private final StepContext context;
    private final Commits commits;

    public Refills(StepContext context, Commits commits) {
        this.context = context;
        this.commits = commits;
    }

    public void run(ActorState state, int row) {
        if (state.abilities.refillEnd(row) <= context.now) {
            finish(state, row, -state.abilities.ticksUntil(row, AbilityRows.REFILL_END, context.now));
        } else {
            state.wakeAt(state.abilities.refillEnd(row));
        }
    }

    /** Ends the refill that is under way. The spare real ticks count towards the refills after it. */
    public void finish(ActorState state, int row, double spare) {
        AbilityRows rows = state.abilities;
        boolean allAtOnce = requireNonNull(rows.info(row).numbers.charges).refillsAllAtOnce();
        int used = allAtOnce ? 0 : rows.chargesUsed(row) - 1;
        if (used > 0) {
            double last = rows.ticksUntil(row, AbilityRows.REFILL_END, context.now)
                    - rows.ticksUntil(row, AbilityRows.REFILL_START, context.now);
            double length = nextLength(state, row, last);
            used -= (int) Math.min(used, spare / length);
            rows.setRefill(row, context.now, spare % length, length);
        }
        setUsed(state, row, used);
    }

    /** Returns how many charges were really added. */
    public int add(ActorState state, AbilityInfo ability, int count) {
        AbilityRows rows = state.abilities;
        int before = rows.chargesUsed(rows.find(ability));
        int used = (int)
                Math.max(0, Math.min(requireNonNull(ability.numbers.charges).count(), (long) before - count));
        if (used != before) {
            int row = rows.findOrAdd(ability, context.now);
            if (before == 0) {
                rows.setRefill(row, context.now, 0, nextLength(state, row, 1));
            }
            setUsed(state, row, used);
        }
        return before - used;
    }

    private void setUsed(ActorState state, int row, int used) {
        state.abilities.setChargesUsed(row, used);
        state.abilities.setReady(row, context.now);
        if (used == 0) {
            state.abilities.clearRefill(row);
        } else {
            state.wakeAt(state.abilities.refillEnd(row));
        }
    }

    // Activation variables are gone between activations, so a refill time that reads one keeps its last value.
    private double nextLength(ActorState state, int row, double last) {
        AbilityInfo ability = state.abilities.info(row);
        try {
            double ticks = commits.refillTicksAtRest(state, row);
            return ticks < 0 ? last : TimeScale.real(ticks, TimeScale.ofCooldowns(state, ability));
        } catch (Throwable e) {
            context.host.fault(ability, state, e);
            return last;
        }
    }
}
