package dev.precast.internal.state;

import dev.precast.effect.EffectSpec;
import dev.precast.effect.Stacking;
import dev.precast.id.ActorId;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.layout.Ints;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.TagInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.variable.Payload;
import org.jspecify.annotations.Nullable;

/** An actor's lasting effects, one to a row; or the one row of a spec. */
public final class EffectRows extends Rows {
    /** The source of an effect that its own target applied. */
    public static final long SELF = 0;

    /** The source of an effect that came from another world. */
    public static final long UNKNOWN_SOURCE = -1;

    public static final int EFFECT = 0;
    public static final int NEXT_PERIOD = 1;
    public static final int START = 2;
    public static final int END = 3;
    public static final int SERIAL = 4;
    public static final int TAGS = 5;
    public static final int ABILITY = 6;
    public static final int CAUSE = 7;
    public static final int DURATION = 8;
    public static final int STATUS = 9;
    public static final int SOURCE = 10;
    public static final int PERIOD = 11;
    public static final int EXECUTIONS = 12;
    public static final int VALUES = 13;

    private static final int TAG_BITS = 12;

    // The ability's word also holds the instance's handle.
    private static final int HANDLE_SHIFT = 16;

    public static final long LAST_HANDLE = (1L << (Long.SIZE - HANDLE_SHIFT)) - 1;
    // The status word is zero for the usual instance: one stack, at level 1, not inhibited.
    private static final long INHIBITED = 1;
    private static final int STACKS_SHIFT = 1;
    private static final int LEVEL_SHIFT = 17;
    private static final long FIELD = 0xFFFF;
    // During a partial execution, the status word also holds the share of the period that is missing.
    private static final int SHARE_SHIFT = 33;
    private static final long WHOLE_SHARE = 1 << 30;

    private final Layout layout;
    private @Nullable EffectIndex index;

    /** How many of the {@link #edits} only scheduled a period. */
    int periodEdits;

    public EffectRows(Layout layout) {
        super(
                VALUES + layout.effectValues,
                layout.effectValues - layout.sentEffectValues,
                layout.hasEffectFractions ? 1 : 0);
        this.layout = layout;
    }

    @Override
    int fractionOf(int column) {
        return column - NEXT_PERIOD;
    }

    @Override
    boolean isStart(int column) {
        return column == START;
    }

    /** Null if there are so few effects that a scan is as fast. */
    public @Nullable EffectIndex index() {
        if (count() <= EffectIndex.FEW) {
            return null;
        }
        if (index == null) {
            index = new EffectIndex(this);
        }
        return index;
    }

    /** Makes a row a fresh instance of an effect. */
    public void reset(int row, EffectInfo effect) {
        ensure(row + 1);
        clearRow(row);
        setWord(row, EFFECT, effect.index + 1L);
    }

    public EffectInfo info(int row) {
        return layout.effects.at((int) word(row, EFFECT) - 1);
    }

    public boolean holds(int row, EffectInfo effect) {
        return wordOrZero(row, EFFECT) == effect.index + 1L;
    }

    /** Whether the row holds an effect that is not inhibited. */
    public boolean isInForce(int row) {
        return isUsed(row) && !isInhibited(row);
    }

    public boolean reactsToTags(int row) {
        return isUsed(row) && info(row).reactsToTags;
    }

    public boolean isInhibited(int row) {
        return (word(row, STATUS) & INHIBITED) != 0;
    }

    public void setInhibited(int row, boolean inhibited) {
        setWord(row, STATUS, (word(row, STATUS) & ~INHIBITED) | (inhibited ? INHIBITED : 0));
    }

    public int stacks(int row) {
        return statusField(row, STACKS_SHIFT);
    }

    public void setStacks(int row, int stacks) {
        setStatusField(row, STACKS_SHIFT, stacks);
    }

    public int level(int row) {
        return statusField(row, LEVEL_SHIFT);
    }

    public void setLevel(int row, int level) {
        setStatusField(row, LEVEL_SHIFT, level);
    }

    /** The share of a period that the current execution covers. It is 1 except in a partial execution. */
    public double share(int row) {
        return 1 - (double) (word(row, STATUS) >>> SHARE_SHIFT) / WHOLE_SHARE;
    }

    public void setShare(int row, double share) {
        long missing = (long) ((1 - share) * WHOLE_SHARE);
        setWord(row, STATUS, (word(row, STATUS) & ((1L << SHARE_SHIFT) - 1)) | missing << SHARE_SHIFT);
    }

    private int statusField(int row, int shift) {
        return (int) (word(row, STATUS) >>> shift & FIELD) + 1;
    }

    private void setStatusField(int row, int shift, int value) {
        setWord(row, STATUS, (word(row, STATUS) & ~(FIELD << shift)) | (value - 1L) << shift);
    }

    /** The index of the ability that applied the effect, or -1. */
    public int ability(int row) {
        return (int) (word(row, ABILITY) & FIELD) - 1;
    }

    public void setAbility(int row, int ability) {
        setWord(row, ABILITY, (word(row, ABILITY) & ~FIELD) | (ability + 1L));
    }

    /** The instance's handle; zero unless the game asked for one. */
    public long handle(int row) {
        return word(row, ABILITY) >>> HANDLE_SHIFT;
    }

    public void setHandle(int row, long handle) {
        setWord(row, ABILITY, (word(row, ABILITY) & FIELD) | handle << HANDLE_SHIFT);
    }

    /** The row of the instance with this handle, or -1. */
    public int findHandle(long handle) {
        for (int row = 0; row < count() && handle != 0; row++) {
            if (handle(row) == handle) {
                return row;
            }
        }
        return -1;
    }

    /** The row of the stack that an application from this source would join, or -1. */
    public int findStack(EffectInfo effect, long source) {
        Stacking stacking = effect.numbers.stacking;
        for (int row = 0; stacking != null && row < count(); row++) {
            if (holds(row, effect) && (!stacking.isPerSource() || source(row) == source)) {
                return row;
            }
        }
        return -1;
    }

    public long source(int row) {
        return word(row, SOURCE);
    }

    public void setSource(int row, long source) {
        setWord(row, SOURCE, source);
    }

    public ActorId sourceId(int row, ActorId target) {
        return source(row) == SELF ? target : source(row) == UNKNOWN_SOURCE ? ActorId.NONE : new ActorId(source(row));
    }

    /** The instance's place in the order of application; never zero in a used row. */
    public long serial(int row) {
        return wordOrZero(row, SERIAL);
    }

    public long cause(int row) {
        return word(row, CAUSE);
    }

    public void setIdentity(int row, long serial, long cause) {
        setWord(row, SERIAL, serial);
        setWord(row, CAUSE, cause);
    }

    public long start(int row) {
        return word(row, START);
    }

    public long end(int row) {
        return word(row, END);
    }

    public void setTime(int row, long start, long end) {
        setTick(row, START, start);
        setTick(row, END, end);
    }

    /** The ticks that one application lasts. */
    public long duration(int row) {
        return word(row, DURATION);
    }

    /** The period, in units of {@link #PARTS_PER_TICK} to a tick. Zero unless the effect is periodic. */
    public long period(int row) {
        return word(row, PERIOD);
    }

    /** The tick of the instance's next period or its end, whichever is first. */
    public long due(int row) {
        return period(row) > 0 ? Math.min(end(row), nextPeriod(row)) : end(row);
    }

    /** With many effects, a step reads only the index and the row that is due. */
    @Override
    public long prefetch() {
        return index != null && count() > EffectIndex.FEW ? index.prefetch() : super.prefetch();
    }

    public void schedulePeriod(int row, long now, double ticks) {
        periodEdits -= edits;
        setTicksUntil(row, NEXT_PERIOD, now, ticks);
        periodEdits += edits;
    }

    public double periodTicks(int row) {
        return (double) period(row) / PARTS_PER_TICK;
    }

    public void setLengths(int row, long duration, long period) {
        setWord(row, DURATION, duration);
        setWord(row, PERIOD, period);
    }

    public long nextPeriod(int row) {
        return word(row, NEXT_PERIOD);
    }

    /**
     * Call it after the period has changed. If the effect expires within the current period, this keeps the share of
     * its last, partial execution the same. The share depends on the period and on how far the next period lies past
     * the end, so both must scale alike.
     */
    public void keepLastShare(int row, double formerPeriodTicks) {
        if (info(row).traits.executesOnExpiry()
                && periodTicks(row) != formerPeriodTicks
                && nextPeriod(row) >= end(row)
                && !losesOneStack(row)) {
            long base = end(row);
            double end = ticksUntil(row, END, base);
            double past = ticksUntil(row, NEXT_PERIOD, base) - end;
            if (past > 0) {
                setTicksUntil(row, NEXT_PERIOD, base, end + past * periodTicks(row) / formerPeriodTicks);
            }
        }
    }

    /** Whether the instance loses only one stack when it expires. */
    public boolean losesOneStack(int row) {
        Stacking stacking = info(row).numbers.stacking;
        return stacking != null && stacking.expiresOneByOne() && stacks(row) > 1;
    }

    /** Advances each periodic effect to its first period after this tick, as a guess at its state in that tick. */
    public void passPeriods(long tick) {
        for (int row = 0; row < count(); row++) {
            if (period(row) > 0 && nextPeriod(row) <= tick) {
                // Counted in parts of a tick, since the remainder of two doubles is slow.
                long due = (long) (ticksUntil(row, NEXT_PERIOD, tick) * PARTS_PER_TICK);
                setTicksUntil(row, NEXT_PERIOD, tick, (double) (period(row) + due % period(row)) / PARTS_PER_TICK);
            }
        }
    }

    /** Counted only for an effect with cues or predicted hooks, whose identities need it. */
    public long executions(int row) {
        return word(row, EXECUTIONS);
    }

    public long countExecution(int row) {
        // Skips setWord, because the EffectIndex does not depend on this column and need not be rebuilt.
        return ++words[row * stride + EXECUTIONS];
    }

    /** One of the tags that the spec added, or -1 past the last. A cooldown's only tag is the one that it grants. */
    public int tag(int row, int position) {
        return (int) (word(row, TAGS) >>> (position * TAG_BITS) & ((1 << TAG_BITS) - 1)) - 1;
    }

    public TagInfo tagInfo(int row, int position) {
        return layout.tags.at(tag(row, position));
    }

    /** Returns false if there is no room. */
    public boolean addTag(int row, int tag) {
        for (int position = 0; position < EffectSpec.MAX_TAGS; position++) {
            if (tag(row, position) < 0 || tag(row, position) == tag) {
                setWord(row, TAGS, word(row, TAGS) | (tag + 1L) << (position * TAG_BITS));
                return true;
            }
        }
        return false;
    }

    /** Whether the effect or its spec has this label, or one under it. */
    public boolean hasLabel(int row, int tag) {
        for (int position = 0; position < EffectSpec.MAX_TAGS && tag(row, position) >= 0; position++) {
            if (layout.tags.at(tag(row, position)).matches(tag)) {
                return true;
            }
        }
        return Ints.contains(info(row).labels, tag);
    }

    public boolean isCooldown(int row, int tag) {
        return holds(row, layout.cooldown) && layout.tags.at(tag(row, 0)).matches(tag);
    }

    public float magnitude(int row, int modifier) {
        return VariableInfo.asFloat(word(row, VALUES + modifier));
    }

    public void setMagnitude(int row, int modifier, float value) {
        setWord(row, VALUES + modifier, VariableInfo.bits(value));
    }

    public long input(int row, int input) {
        return word(row, VALUES + info(row).modifiers.length + input);
    }

    public void setInput(int row, int input, long bits) {
        setWord(row, VALUES + info(row).modifiers.length + input, bits);
    }

    /** Gives a stack the source, level, tags and values of its newest application. */
    public void adopt(int row, EffectRows spec) {
        setWord(row, SOURCE, spec.source(0));
        setAbility(row, spec.ability(0));
        setHandle(row, handle(row) != 0 ? handle(row) : spec.handle(0));
        setWord(row, TAGS, spec.word(0, TAGS));
        setLevel(row, spec.level(0));
        setLengths(row, spec.duration(0), spec.period(0));
        System.arraycopy(spec.words, VALUES, words, row * stride + VALUES, firstFractionColumn - VALUES);
    }

    /** The row of the instance with this serial, or -1 if it is gone. */
    public int findSerial(long serial) {
        for (int row = 0; row < count() && serial != 0; row++) {
            if (serial(row) == serial) {
                return row;
            }
        }
        return -1;
    }

    /** The row with the earliest place in the order of application, or -1 if there is none. */
    public int oldest() {
        return oldestAfter(0);
    }

    public int oldestAfter(long serial) {
        int oldest = -1;
        for (int row = 0; row < count(); row++) {
            if (isUsed(row) && serial(row) > serial && (oldest < 0 || serial(row) < serial(oldest))) {
                oldest = row;
            }
        }
        return oldest;
    }

    public int stacksOf(EffectInfo effect) {
        int stacks = 0;
        for (int row = 0; row < count(); row++) {
            stacks += holds(row, effect) ? stacks(row) : 0;
        }
        return stacks;
    }

    /** The effect's public variables, for its cues and hits. */
    public Payload payload(int row) {
        Payload payload = Payload.EMPTY;
        for (VariableInfo variable : info(row).publicVariables) {
            payload = variable.addTo(payload, input(row, info(row).input(variable.definition, false)));
        }
        return payload;
    }
}
