package dev.precast.internal.state;

import dev.precast.actor.Progress;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.PhaseInfo;
import dev.precast.internal.layout.VariableInfo;
import java.util.Arrays;

/**
 * One row for each ability that an actor has had or run; or the one row of a copied activation. A row outlives a revoke,
 * so that charges and the last cooldown's end do too.
 */
public final class AbilityRows extends Rows {
    public static final int ABILITY = 0;
    // This column and those up to {@link #PARENT} describe the running activation, and are cleared at its end.
    public static final int STATUS = 1;
    public static final int START = 2;
    public static final int END = 3;
    public static final int TARGET = 4;
    public static final int CAUSE = 5;
    public static final int KEY = 6;
    public static final int PRESS = 7;
    public static final int PULSES = 8;
    public static final int VARIABLES_SET = 9;
    public static final int DELAY = 10;
    public static final int BACKDATE = 11;
    public static final int TIMER = 12;
    public static final int SIGNALS = 13;
    public static final int PARENT = 14;
    // This column and those up to {@link #GRANT} last between activations.
    public static final int READY = 15;
    public static final int NEXT_PULSE = 16;
    public static final int CHARGES_USED = 17;
    public static final int REFILL_START = 18;
    public static final int REFILL_END = 19;
    public static final int GRANT = 20;
    public static final int VARIABLES = 21;

    private static final long ACTIVE = 1;
    private static final long COMMITTED = 2;
    private static final long HELD = 4;
    private static final int LEVEL_SHIFT = 3;
    private static final int PHASE_SHIFT = 13;
    private static final long LEVEL = (1L << PHASE_SHIFT) - (1L << LEVEL_SHIFT);
    private static final long GRANTED_BY_TAG = 1;
    private static final long RELEVELLED = 1L << 16;
    private static final int EFFECT_LEVEL_SHIFT = 17;

    private final Layout layout;

    public AbilityRows(Layout layout) {
        super(VARIABLES + layout.abilityValues, 0, layout.hasAbilityFractions ? 2 : 0);
        this.layout = layout;
    }

    // The activation's fractions are in the first fraction word. The refill's are in the second, which outlasts it.
    @Override
    int fractionOf(int column) {
        return switch (column) {
            case START -> 0;
            case END -> 1;
            case TIMER -> 2;
            case REFILL_START -> FRACTIONS_PER_WORD;
            default -> FRACTIONS_PER_WORD + 1;
        };
    }

    @Override
    boolean isStart(int column) {
        return column == START || column == REFILL_START;
    }

    private int endOfActivationColumns() {
        return Math.min(stride, firstFractionColumn + 1);
    }

    public AbilityInfo info(int row) {
        return layout.abilities.at((int) word(row, ABILITY) - 1);
    }

    /** The ability's row, or -1. */
    public int find(AbilityInfo ability) {
        for (int row = 0; row < count(); row++) {
            if (word(row, ABILITY) == ability.index + 1L) {
                return row;
            }
        }
        return -1;
    }

    /** The ability's row, added if it is missing. In a new row, no cooldown can be dated back to before {@code now}. */
    public int findOrAdd(AbilityInfo ability, long now) {
        int row = find(ability);
        if (row < 0) {
            row = firstFree();
            ensure(row + 1);
            setWord(row, ABILITY, ability.index + 1L);
            setReady(row, now);
        }
        return row;
    }

    /** Makes row 0 a draft activation, with its variables at their initial values. */
    public void draft(AbilityInfo ability, int level, long target) {
        ensure(1);
        clearRow(0);
        setWord(0, ABILITY, ability.index + 1L);
        setWord(0, STATUS, (level - 1L) << LEVEL_SHIFT);
        setWord(0, TARGET, target);
        for (int i = 0; i < ability.variables.length; i++) {
            setWord(0, VARIABLES + i, ability.variables[i].initial);
        }
    }

    public void activate(int row, AbilityRows draft, long cause, long start, long end) {
        System.arraycopy(draft.words, STATUS, words, row * stride + STATUS, READY - STATUS);
        System.arraycopy(draft.words, VARIABLES, words, row * stride + VARIABLES, endOfActivationColumns() - VARIABLES);
        setStatus(row, ACTIVE, true);
        setWord(row, CAUSE, cause);
        setTick(row, START, start);
        setTick(row, END, end);
    }

    public void deactivate(int row) {
        edits++;
        Arrays.fill(words, row * stride + STATUS, row * stride + READY, 0);
        Arrays.fill(words, row * stride + VARIABLES, row * stride + endOfActivationColumns(), 0);
    }

    public boolean isActive(int row) {
        return row >= 0 && (wordOrZero(row, STATUS) & ACTIVE) != 0;
    }

    /**
     * Whether the activation with this cause is still running. A hook may have ended it, or started the ability again.
     */
    public boolean isRunning(int row, long cause) {
        return isActive(row) && cause(row) == cause;
    }

    public boolean isCommitted(int row) {
        return (word(row, STATUS) & COMMITTED) != 0;
    }

    public void setCommitted(int row, boolean committed) {
        setStatus(row, COMMITTED, committed);
    }

    public boolean isHeld(int row) {
        return (word(row, STATUS) & HELD) != 0;
    }

    /** Whether the row is a running held ability whose press has not been released yet. */
    public boolean awaitsRelease(int row) {
        return isActive(row) && isHeld(row) && info(row).held;
    }

    public void setHeld(int row, boolean held) {
        setStatus(row, HELD, held);
    }

    private void setStatus(int row, long bit, boolean on) {
        setWord(row, STATUS, on ? word(row, STATUS) | bit : word(row, STATUS) & ~bit);
    }

    public int level(int row) {
        return (int) ((word(row, STATUS) & LEVEL) >>> LEVEL_SHIFT) + 1;
    }

    /**
     * Moves a running passive to its granted level, if it ran at the level before. It may never end, so it would
     * otherwise keep the level of a ring that was taken off.
     */
    public void relevelPassive(int row, int before) {
        boolean isRunningPassive =
                isActive(row) && parent(row) < 0 && info(row).traits.startsOnGrant();
        if (isRunningPassive && level(row) == before && grantedLevel(row) > 0) {
            setLevel(row, grantedLevel(row));
        }
    }

    public void setLevel(int row, int level) {
        setWord(row, STATUS, (word(row, STATUS) & ~LEVEL) | ((level - 1L) << LEVEL_SHIFT));
    }

    public int phaseIndex(int row) {
        return (int) (word(row, STATUS) >>> PHASE_SHIFT);
    }

    public PhaseInfo phase(int row) {
        return info(row).phases[phaseIndex(row)];
    }

    public void setPhase(int row, int phase) {
        setWord(row, STATUS, (word(row, STATUS) & ((1L << PHASE_SHIFT) - 1)) | (long) phase << PHASE_SHIFT);
    }

    /** The level at which the ability would start, or zero if the actor does not have it. */
    public int grantedLevel(int row) {
        return row < 0 ? 0 : Math.max(Math.max(explicitLevel(row), levelByEffects(row)), isGrantedByTag(row) ? 1 : 0);
    }

    /** The level of a direct grant; zero if the ability has none, even if a tag or an effect grants it. */
    public int explicitLevel(int row) {
        return (int) ((word(row, GRANT) & (RELEVELLED - 1)) >>> 1);
    }

    public boolean isGrantedByTag(int row) {
        return row >= 0 && (word(row, GRANT) & GRANTED_BY_TAG) != 0;
    }

    public void setGrant(int row, int explicitLevel, boolean byTag) {
        boolean isRelevelled = isRelevelled(row) || (explicitLevel(row) > 0 && explicitLevel(row) != explicitLevel);
        setWord(
                row,
                GRANT,
                (long) levelByEffects(row) << EFFECT_LEVEL_SHIFT
                        | (long) explicitLevel << 1
                        | (byTag ? GRANTED_BY_TAG : 0));
        setRelevelled(row, isRelevelled);
    }

    /** The highest level at which an effect grants the ability, or zero. */
    public int levelByEffects(int row) {
        return row < 0 ? 0 : (int) (word(row, GRANT) >>> EFFECT_LEVEL_SHIFT);
    }

    public void setLevelByEffects(int row, int level) {
        setWord(row, GRANT, (word(row, GRANT) & ((1L << EFFECT_LEVEL_SHIFT) - 1)) | (long) level << EFFECT_LEVEL_SHIFT);
    }

    /** Whether the level has changed since the first grant. Such a level no longer follows the archetype's. */
    public boolean isRelevelled(int row) {
        return (word(row, GRANT) & RELEVELLED) != 0;
    }

    public void setRelevelled(int row, boolean on) {
        setWord(row, GRANT, on ? word(row, GRANT) | RELEVELLED : word(row, GRANT) & ~RELEVELLED);
    }

    public long start(int row) {
        return word(row, START);
    }

    public long end(int row) {
        return word(row, END);
    }

    public float progress(int row, long now) {
        if (end(row) == Progress.NEVER) {
            return 0;
        }
        double done = 0 - ticksUntil(row, START, now);
        return now >= end(row) ? 1 : (float) done / (float) (done + ticksUntil(row, END, now));
    }

    public long target(int row) {
        return word(row, TARGET);
    }

    public void setTarget(int row, long target) {
        setWord(row, TARGET, target);
    }

    public long cause(int row) {
        return word(row, CAUSE);
    }

    /** The key of the press that started the activation. */
    public long key(int row) {
        return word(row, KEY);
    }

    public void setKey(int row, long key) {
        setWord(row, KEY, key);
    }

    /** The key of the newest press that the activation accepted. A release refers to this key. */
    public long press(int row) {
        return word(row, PRESS);
    }

    /** How many ticks late the newest press ran, counted from its tick stamp. */
    public long delay(int row) {
        return word(row, DELAY);
    }

    public void setPress(int row, long key, long delay) {
        setWord(row, PRESS, key);
        setWord(row, DELAY, delay);
        setHeld(row, key != 0);
    }

    /** How far a commit may date its cooldown back, before the tolerance is applied. */
    public long backdate(int row) {
        return word(row, BACKDATE);
    }

    public void setBackdate(int row, long ticks) {
        setWord(row, BACKDATE, ticks);
    }

    public long pulses(int row) {
        return word(row, PULSES);
    }

    public long countPulse(int row) {
        setWord(row, PULSES, pulses(row) + 1);
        return pulses(row);
    }

    /** In fixed-point ticks. */
    public long nextPulse(int row) {
        return word(row, NEXT_PULSE);
    }

    public long nextPulseTick(int row) {
        return (nextPulse(row) + (1L << Layout.PULSE_FRACTION_BITS) - 1) >> Layout.PULSE_FRACTION_BITS;
    }

    public double ticksUntilPulse(int row, long now) {
        return (double) (nextPulse(row) - now * PARTS_PER_TICK) / PARTS_PER_TICK;
    }

    public void setNextPulse(int row, long fixedPointTick) {
        setWord(row, NEXT_PULSE, fixedPointTick);
    }

    /** The tick at which the activation's timer fires; zero if none is set. */
    public long timer(int row) {
        return word(row, TIMER);
    }

    public void setTimer(int row, long tick) {
        setTick(row, TIMER, tick);
    }

    /** How many timer and tick signals have raised something. */
    public long signals(int row) {
        return word(row, SIGNALS);
    }

    public void countSignal(int row) {
        setWord(row, SIGNALS, signals(row) + 1);
    }

    /** The row of the ability that started this one as a chain, or -1. */
    public int parent(int row) {
        return (int) word(row, PARENT) - 1;
    }

    public void setParent(int row, int parentRow) {
        setWord(row, PARENT, parentRow + 1L);
    }

    /** The row of the running ability that this one chained to, or -1. */
    public int child(int row) {
        for (int other = 0; other < count(); other++) {
            if (isActive(other) && parent(other) == row) {
                return other;
            }
        }
        return -1;
    }

    /** The tick at which the ability's last cooldown or refill ended. */
    public long ready(int row) {
        return word(row, READY);
    }

    public void setReady(int row, long tick) {
        setWord(row, READY, tick);
    }

    public int chargesUsed(int row) {
        return row < 0 ? 0 : (int) word(row, CHARGES_USED);
    }

    public void setChargesUsed(int row, int used) {
        setWord(row, CHARGES_USED, used);
    }

    public long refillStart(int row) {
        return word(row, REFILL_START);
    }

    public long refillEnd(int row) {
        return word(row, REFILL_END);
    }

    /** Sets a refill that began {@code done} ticks ago, and takes {@code length} ticks in all. */
    public void setRefill(int row, long now, double done, double length) {
        setTicksUntil(row, REFILL_START, now, -done);
        setTicksUntil(row, REFILL_END, now, length - done);
    }

    public void clearRefill(int row) {
        setTick(row, REFILL_START, 0);
        setTick(row, REFILL_END, 0);
    }

    public long variable(int row, int variable) {
        return word(row, VARIABLES + variable);
    }

    public boolean isSet(int row, int variable) {
        return (word(row, VARIABLES_SET) >>> variable & 1) != 0;
    }

    public void setVariable(int row, int variable, long bits) {
        setWord(row, VARIABLES + variable, bits);
        setWord(row, VARIABLES_SET, word(row, VARIABLES_SET) | 1L << variable);
    }

    /** Copies each variable that the other activation has set, if this ability has that variable too. */
    public void copySetVariables(int row, AbilityRows from, int fromRow) {
        VariableInfo[] offered = from.info(fromRow).variables;
        for (int i = 0; i < offered.length; i++) {
            int own = from.isSet(fromRow, i) ? info(row).findVariable(offered[i]) : -1;
            if (own >= 0) {
                setVariable(row, own, from.variable(fromRow, i));
            }
        }
    }
}
