package dev.precast.internal.engine.abilities;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Charges;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Reasons;
import dev.precast.ability.internal.Prices;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Operation;
import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.context.StepContext;
import dev.precast.internal.engine.effects.Attributes;
import dev.precast.internal.engine.effects.Cooldowns;
import dev.precast.internal.engine.effects.Rounding;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.AbilityInfo.Price;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.CooldownTags;
import dev.precast.internal.state.Rows;
import dev.precast.internal.state.TimeScale;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks and pays costs, upkeep, cooldowns and charges. A formula that throws does so before anything is paid. */
public final class Commits {
    private final StepContext context;
    private final Attributes attributes;
    private final Cooldowns cooldowns;
    private final Layout layout;
    private final AbilityInputs inputs;
    private final AbilityRows atRest;

    /** The prices that have been tried for one payment, and what each came to. */
    private final Price[] tried;

    private final float[] amounts;
    private final long[] cooldownTicks;

    public Commits(StepContext context, Attributes attributes, Cooldowns cooldowns) {
        this.context = context;
        this.attributes = attributes;
        this.cooldowns = cooldowns;
        layout = context.layout;
        inputs = new AbilityInputs(layout);
        atRest = new AbilityRows(layout);
        List<AbilityInfo> all = layout.abilities.all();
        amounts = new float
                [all.stream()
                        .mapToInt(one -> one.costs.length + one.upkeep.length)
                        .max()
                        .orElse(0)];
        tried = new Price[amounts.length];
        cooldownTicks = new long
                [all.stream().mapToInt(one -> one.cooldownTags.length).max().orElse(0)];
    }

    /** Adds the reasons why the commit, or the first pulse, of a drafted activation would fail. */
    void check(ActorState state, AbilityRows draft, ReasonList reasons) {
        AbilityInfo ability = draft.info(0);
        checkCooldowns(state, ability, reasons);
        if (isOnGlobalCooldown(draft)
                && state.hasFlag(requireNonNull(layout.globalCooldown).tag())) {
            reasons.add(Reasons.COOLDOWN);
        }
        boolean paysAtStart = ability.traits.commitPoint() == CommitPoint.START;
        tryPaying(state, draft, 0, ability.costs, ability.numbers.costs, 0, !paysAtStart, reasons);
        if (ability.traits.pulsesAtStart()) {
            int paidFirst = paysAtStart ? ability.costs.length : 0;
            tryPaying(state, draft, 0, ability.upkeep, ability.numbers.upkeep, paidFirst, true, reasons);
        }
    }

    private static boolean isOnGlobalCooldown(AbilityRows draft) {
        return draft.info(0).onGlobalCooldown && draft.key(0) != 0 && draft.parent(0) < 0;
    }

    /** The length of the global cooldown that this start brings; zero for none. */
    long globalCooldownTicks(ActorState state, AbilityRows draft) {
        return isOnGlobalCooldown(draft)
                ? ticks(requireNonNull(layout.globalCooldown).seconds(), state, draft, 0)
                : 0;
    }

    void startGlobalCooldown(ActorState state, AbilityInfo ability, long ticks, long lateness) {
        double length = TimeScale.real((double) ticks, TimeScale.of(state));
        long back = datedBack(null, length, lateness);
        cooldowns.add(state, requireNonNull(layout.globalCooldown).tag(), -1, back, length);
        if (back > 0) {
            context.host.toleranceUsed(state, ability, back);
        }
    }

    private void checkCooldowns(ActorState state, AbilityInfo ability, ReasonList reasons) {
        for (int tag : ability.cooldownTags) {
            if (state.hasFlag(tag) && CooldownTags.holdBack(state, ability, tag)) {
                reasons.add(Reasons.COOLDOWN);
            }
        }
        Charges charges = ability.numbers.charges;
        if (charges != null && state.abilities.chargesUsed(state.abilities.find(ability)) >= charges.count()) {
            reasons.add(Reasons.OUT_OF_CHARGES);
        }
    }

    /** All or nothing. The caller refreshes the flags afterwards. */
    boolean commit(ActorState state, AbilityRows rows, int row, boolean cost, boolean cooldown, ReasonList reasons) {
        AbilityInfo ability = rows.info(row);
        if (cooldown) {
            checkCooldowns(state, ability, reasons);
        }
        if (cost) {
            tryPaying(state, rows, row, ability.costs, ability.numbers.costs, 0, false, reasons);
        }
        if (!reasons.isEmpty()) {
            return false;
        }
        if (cooldown) {
            startCooldowns(state, rows, row, ability);
        }
        if (cost) {
            pay(state, ability.costs);
        }
        if (cost && cooldown) {
            rows.setCommitted(row, true);
        }
        return true;
    }

    /** Pays one pulse's upkeep, unless a pool is short or the caller has a reason against it already. */
    public void payUpkeep(ActorState state, int row, ReasonList reasons) {
        Price[] upkeep = state.abilities.info(row).upkeep;
        tryPaying(state, state.abilities, row, upkeep, state.abilities.info(row).numbers.upkeep, 0, false, reasons);
        if (reasons.isEmpty()) {
            pay(state, upkeep);
        }
    }

    /**
     * Tries the costs in order, and leaves their amounts for {@link #pay}.
     *
     * @param paidFirst how many prices of the call before count as paid already
     */
    private void tryPaying(
            ActorState state,
            AbilityRows rows,
            int row,
            Price[] prices,
            Magnitude[] asked,
            int paidFirst,
            boolean skipsUnset,
            ReasonList reasons) {
        for (int i = 0; i < prices.length; i++) {
            int place = paidFirst + i;
            tried[place] = prices[i];
            amounts[place] = skipsUnset && inputs.readsUnset(asked[i], rows, row)
                    ? 0
                    : inputs.evaluate(asked[i], state, rows, row);
            boolean canPay = prices[i].pool() instanceof VariableInfo purse
                    ? tryPaying(state, purse, place)
                    : tryPaying(state, (AttributeInfo) prices[i].pool(), place);
            if (!canPay) {
                reasons.add(Reasons.COST);
                reasons.addDetail(prices[i].shortTag());
            }
        }
    }

    private boolean tryPaying(ActorState state, AttributeInfo pool, int i) {
        float before = state.base(pool);
        for (int earlier = 0; earlier < i; earlier++) {
            before -= tried[earlier].pool() == pool ? amounts[earlier] : 0;
        }
        float left = Rounding.afterPaying(before, amounts[i]);
        boolean isShort = (amounts[i] > 0 && left < Attributes.floor(state, pool))
                || (amounts[i] < 0 && left > Attributes.max(state, pool));
        if (!isShort) {
            Rounding.requirePayable(pool, before, amounts[i]);
        }
        if (before - amounts[i] != left) {
            amounts[i] = before - left;
        }
        return !isShort;
    }

    private boolean tryPaying(ActorState state, VariableInfo purse, int i) {
        long balance = state.variable(purse);
        for (int earlier = 0; earlier < i; earlier++) {
            balance -= tried[earlier].pool() == purse ? Prices.whole(amounts[earlier]) : 0;
        }
        return VariableCosts.canPay(purse, balance, Prices.whole(amounts[i]));
    }

    private void pay(ActorState state, Price[] prices) {
        if (prices.length == 1 && prices[0].pool() instanceof AttributeInfo pool) {
            attributes.setBase(state, pool, state.base(pool) - amounts[0]);
            return;
        }
        attributes.beginOperation(state);
        for (Price price : prices) {
            if (price.pool() instanceof AttributeInfo pool) {
                attributes.beginWrites(state, pool);
            }
        }
        for (int i = 0; i < prices.length; i++) {
            if (prices[i].pool() instanceof VariableInfo purse) {
                state.setVariable(purse, state.variable(purse) - Prices.whole(amounts[i]), context.now);
            } else {
                attributes.write(state, (AttributeInfo) prices[i].pool(), Operation.ADD, -amounts[i]);
            }
        }
        attributes.endWrites(state);
        attributes.endOperation(state);
    }

    private void startCooldowns(ActorState state, AbilityRows rows, int row, AbilityInfo ability) {
        for (int i = 0; i < ability.cooldownTags.length; i++) {
            cooldownTicks[i] = ticks(ability.numbers.cooldowns[i], state, rows, row);
        }
        Charges charges = ability.numbers.charges;
        double refill = charges == null ? 0 : exactTicks(charges.refill(), state, rows, row);
        int own = state.abilities.find(ability);
        // Never date back to before the last cooldown ended, so that false tick stamps gain nothing over time.
        long lateness = Math.max(0, Math.min(rows.backdate(row), context.now - state.abilities.ready(own)));
        rows.setBackdate(row, 0);
        double rate = TimeScale.ofCooldowns(state, ability);
        long furthestBack = 0;
        for (int i = 0; i < ability.cooldownTags.length; i++) {
            if (cooldownTicks[i] > 0) {
                double length = TimeScale.real((double) cooldownTicks[i], rate);
                long back = datedBack(ability.numbers.tolerance, length, lateness);
                cooldowns.add(state, ability.cooldownTags[i], ability.index, back, length);
                furthestBack = Math.max(furthestBack, back);
            }
        }
        if (charges != null) {
            if (state.abilities.chargesUsed(own) == 0) {
                double length = TimeScale.real(refill, rate);
                long back = datedBack(ability.numbers.tolerance, length, lateness);
                state.abilities.setRefill(own, context.now, (double) back, length);
                state.wakeAt(state.abilities.refillEnd(own));
                furthestBack = Math.max(furthestBack, back);
            }
            state.abilities.setChargesUsed(own, state.abilities.chargesUsed(own) + 1);
        }
        if (furthestBack > 0) {
            context.host.toleranceUsed(state, ability, furthestBack);
        }
    }

    /** Returns how many ticks to date a cooldown or refill back by. */
    private long datedBack(@Nullable Duration chosen, double length, long lateness) {
        long whole = (long) Math.ceil(length);
        long tolerance = chosen == null
                ? Math.min(layout.ticks(Limits.DEFAULT_TOLERANCE), whole / 2)
                : Math.min(layout.ticks(chosen), whole - 1);
        return Math.min(tolerance, lateness);
    }

    long ticks(Magnitude seconds, ActorState state, AbilityRows rows, int row) {
        return layout.ticks(inputs.evaluate(seconds, state, rows, row));
    }

    /** Keeps the fraction of a tick, for repeating times whose rounding errors would add up. */
    private double exactTicks(Magnitude seconds, ActorState state, AbilityRows rows, int row) {
        return (double) layout.pulseUnits(inputs.evaluate(seconds, state, rows, row)) / Rows.PARTS_PER_TICK;
    }

    /** The refill time of an ability that may not be running, or -1 if the time reads an activation's variable. */
    double refillTicksAtRest(ActorState state, int row) {
        Magnitude seconds =
                requireNonNull(state.abilities.info(row).numbers.charges).refill();
        atRest.draft(state.abilities.info(row), Math.max(1, state.abilities.grantedLevel(row)), 0);
        return inputs.readsUnset(seconds, atRest, 0) ? -1 : exactTicks(seconds, state, atRest, 0);
    }

    public long pulseUnits(ActorState state, int row) {
        Magnitude interval = requireNonNull(state.abilities.info(row).numbers.pulseInterval);
        double own = exactTicks(interval, state, state.abilities, row);
        return (long) (TimeScale.interval(own, TimeScale.of(state)) * Rows.PARTS_PER_TICK);
    }
}
