package dev.precast.internal.state;

import dev.precast.actor.Progress;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.text.SharedLimits;

/**
 * Converts an actor's own ticks, which haste or slow motion scale, into real ticks. A state stores every timer in real
 * ticks at the actor's current rate, so only a change of rate costs work: each timer is then rescaled around the
 * current tick.
 */
public final class TimeScale {
    /**
     * Replaces a rate of zero, so that a stopped timer keeps a finite end and can resume. At 60 Hz, one tick takes 77
     * hours.
     */
    private static final double STOPPED = 0x1p-24;

    private static final double FURTHEST = 0x1p60;
    private static final double FURTHEST_BEAT = 0x1p44;
    private static final double SHORTEST_BEAT = 1.0 / 16;

    /** The most error that rounding can add up to. A time this close to a whole tick is snapped to that tick. */
    private static final double NEARLY = 1.0 / 512;

    private static final double FLOAT_ERROR = 5e-7;

    private TimeScale() {}

    public static double of(ActorState state) {
        AttributeInfo rate = state.layout.timeScale;
        return rate == null ? 1 : limited(state.current(rate));
    }

    public static boolean isStopped(ActorState state) {
        return of(state) == STOPPED;
    }

    public static double limited(float rate) {
        return rate > STOPPED ? Math.min(SharedLimits.FASTEST, rate) : STOPPED;
    }

    public static double ofEffect(ActorState state, int row) {
        return state.layout.timeScale == null || isRealTime(state, row) ? 1 : of(state);
    }

    public static double ofCooldowns(ActorState state, AbilityInfo ability) {
        return ability.traits.hasRealTimeCooldowns() ? 1 : of(state);
    }

    private static boolean isRealTime(ActorState state, int row) {
        EffectRows rows = state.effects;
        return rows.holds(row, state.layout.cooldown)
                ? rows.ability(row) >= 0
                        && state.layout.abilities.at(rows.ability(row)).traits.hasRealTimeCooldowns()
                : rows.info(row).realTime;
    }

    /** The real ticks that so many of the actor's own take. */
    public static double real(double ownTicks, double rate) {
        return rate == 1 ? ownTicks : tidy(ownTicks / rate);
    }

    /** Snaps a time that is nearly a whole number of ticks to that number, but never to zero. */
    public static double tidy(double ticks) {
        return tidy(ticks, NEARLY);
    }

    private static double tidy(double ticks, double nearly) {
        double whole = Math.rint(ticks);
        boolean isWhole = whole != 0 && Math.abs(ticks - whole) <= nearly + Math.abs(ticks) * FLOAT_ERROR;
        return Math.max(-FURTHEST, Math.min(FURTHEST, isWhole ? whole : ticks));
    }

    /** Rounds a computed time up to whole ticks, allowing for rounding error. */
    public static long ticksUntil(double ticks) {
        return (long) Math.ceil(ticks - NEARLY);
    }

    /** Whether this time is so small that it may be zero plus rounding error. */
    public static boolean isRoundingError(double ownTicks) {
        return Math.abs(ownTicks) <= NEARLY;
    }

    public static long wholeOwnTicks(double realTicks, double rate) {
        return (long) Math.floor(realTicks * rate + NEARLY);
    }

    /**
     * The real ticks of a period or a pulse interval. It rounds down, because otherwise the repeats would drift late.
     */
    public static double interval(double ownTicks, double rate) {
        return rate == 1 ? ownTicks : Math.max(SHORTEST_BEAT, beat(ownTicks / rate));
    }

    private static double beat(double ticks) {
        double parts = Math.floor(Math.min(FURTHEST_BEAT, ticks) * (1 - FLOAT_ERROR) * Rows.PARTS_PER_TICK);
        return Math.max(1, parts) / Rows.PARTS_PER_TICK;
    }

    /**
     * Whether a period or a pulse is due now. In the final tick, it is due only if its exact time is not after the end.
     */
    public static boolean isBeatDue(Layout layout, double ticksUntilBeat, double ticksUntilEnd) {
        return ticksUntilBeat <= (ticksUntilEnd > 0 || layout.timeScale == null ? 0 : ticksUntilEnd + 4 * NEARLY);
    }

    /** Rescales every timer that follows the time scale, from one rate to another. */
    public static void refit(ActorState state, long now, double from, double to) {
        refit(state, now, from, to, NEARLY);
    }

    /**
     * Rescales a copy to a rate of 1, for a save. A slowed actor's timers are snapped less, since a restore scales up
     * the error.
     */
    public static void refitToOwnTicks(ActorState state, long now) {
        refit(state, now, of(state), 1, NEARLY * Math.min(1, of(state)));
    }

    private static void refit(ActorState state, long now, double from, double to, double nearly) {
        if (from == to) {
            return;
        }
        double factor = from / to;
        EffectRows effects = state.effects;
        for (int row = 0; row < effects.count(); row++) {
            if (effects.isUsed(row) && !isRealTime(state, row)) {
                stretch(effects, row, EffectRows.START, EffectRows.END, now, factor, nearly);
                if (effects.period(row) > 0 && effects.nextPeriod(row) > now) {
                    double left = effects.ticksUntil(row, EffectRows.NEXT_PERIOD, now);
                    effects.setTicksUntil(row, EffectRows.NEXT_PERIOD, now, beat(left * factor));
                }
            }
        }
        for (int row = 0; row < state.abilities.count(); row++) {
            refitAbility(state.abilities, row, now, factor, nearly);
        }
        state.wakeAt(now);
    }

    private static void refitAbility(AbilityRows rows, int row, long now, double factor, double nearly) {
        if (rows.chargesUsed(row) > 0 && !rows.info(row).traits.hasRealTimeCooldowns()) {
            stretch(rows, row, AbilityRows.REFILL_START, AbilityRows.REFILL_END, now, factor, nearly);
        }
        if (rows.nextPulseTick(row) > now) {
            double left = beat(rows.ticksUntilPulse(row, now) * factor);
            rows.setNextPulse(row, now * Rows.PARTS_PER_TICK + (long) (left * Rows.PARTS_PER_TICK));
        }
        if (rows.isActive(row)) {
            stretch(rows, row, AbilityRows.START, factor, now, nearly);
            if (rows.end(row) != Progress.NEVER) {
                stretch(rows, row, AbilityRows.END, factor, now, nearly);
            }
            if (rows.timer(row) > now) {
                stretch(rows, row, AbilityRows.TIMER, factor, now, nearly);
            }
        }
    }

    private static void stretch(Rows rows, int row, int start, int end, long now, double factor, double nearly) {
        if (rows.word(row, end) != Progress.NEVER && rows.word(row, end) > now) {
            stretch(rows, row, start, factor, now, nearly);
            stretch(rows, row, end, factor, now, nearly);
        }
    }

    private static void stretch(Rows rows, int row, int column, double factor, long now, double nearly) {
        rows.setTicksUntil(row, column, now, tidy(rows.ticksUntil(row, column, now) * factor, nearly));
    }
}
