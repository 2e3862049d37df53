package dev.precast.net.internal.replication.wire;

import static java.util.Objects.requireNonNull;

import dev.precast.actor.Progress;
import dev.precast.internal.layout.ArchetypeInfo;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Defaults;
import dev.precast.internal.layout.HeadLayout;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Rows;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Encodes one audience's state as the words in which it differs from a base: the gap to each, and then how it changed. */
public final class StateCodec {
    private static final String OUT_OF_PLACE = "a state has a value out of place";
    private static final long ABILITY_TICKS = columns(
            AbilityRows.START,
            AbilityRows.END,
            AbilityRows.TIMER,
            AbilityRows.READY,
            AbilityRows.REFILL_START,
            AbilityRows.REFILL_END);
    private static final long EFFECT_TICKS = columns(EffectRows.NEXT_PERIOD, EffectRows.START, EffectRows.END);

    private static final int[] STEP_WIDTHS = {0, 5, 6, 7, 8, 9, 15, 64};

    /** For each length in bits, the index of the narrowest of the widths that holds it. */
    private static final int[] STEP_CHOICES = new int[Long.SIZE + 1];

    static {
        for (int length = 0, choice = 0; length <= Long.SIZE; length++) {
            choice += STEP_WIDTHS[choice] < length ? 1 : 0;
            STEP_CHOICES[length] = choice;
        }
    }

    /**
     * When a float changes, the difference between its bit patterns is usually this many bits long, or up to 15 more.
     */
    private static final int FEWEST_MOVED_BITS = 17;

    private static final int MOVED_LENGTHS = 16;

    private final Layout layout;
    private final FlagCodec flags;

    /** The words of the head that are counts of steps. They tend to move together, so they share one width. */
    private final int[] stepped;

    /** Scratch space for those words of a base and of a state. */
    private final long[] steps;

    /** The other words that the audience gets. */
    private final int[] words;

    /** For each page, the index of its first entry in {@link #words}. One more element marks the end. */
    private final int[] pageStarts;

    private final Audience audience;
    private final boolean isShared;
    private final ActorState defaults;

    public StateCodec(Layout layout, Audience audience) {
        this.layout = layout;
        this.audience = audience;
        isShared = audience == Audience.PREDICTOR || audience == Audience.ALLIED_PREDICTOR;
        flags = new FlagCodec(layout);
        defaults = new ActorState(layout);
        stepped = IntStream.range(0, layout.head.flags).filter(this::isStepped).toArray();
        steps = new long[2 * stepped.length];
        words = IntStream.range(0, layout.values.length)
                .filter(word -> isSent(word) && !isFlags(word) && !isStepped(word))
                .toArray();
        pageStarts = IntStream.rangeClosed(0, layout.head.pageCount)
                .map(page -> Arrays.binarySearch(words, layout.head.size + page * HeadLayout.PAGE_WORDS))
                .map(place -> place >= 0 ? place : -place - 1)
                .toArray();
    }

    private boolean isSent(int word) {
        ValueInfo<?> value = layout.values[word];
        return value != null
                ? audience.receives(value)
                : word < (audience.seesSimulationState() ? layout.head.size : layout.head.observedSize);
    }

    private boolean isStepped(int word) {
        return !audience.seesSimulationState()
                && word < layout.head.flags
                && layout.values[word] instanceof VariableInfo variable
                && variable.isQuantised()
                && audience.receives(variable);
    }

    /** For a reader that has no earlier state of the actor. The archetype's defaults stand in for one. */
    public void writeWhole(BitWriter out, ActorState state, long tick) {
        out.index(state.archetype().index, layout.archetypes.size());
        defaults.resetTo(defaultsOf(state.archetype()));
        write(out, defaults, state, tick);
    }

    public void readWhole(BitReader in, ActorState state, long tick) {
        state.resetTo(defaultsOf(layout.archetypes.at(in.index(layout.archetypes.size()))));
        read(in, state, tick);
    }

    /** Like {@link #writeWhole}, for an actor that is most likely a new spawn of the controlled one. Its id is known. */
    public void writeOwned(BitWriter out, ActorState state, long controlled, long tick) {
        out.index(state.archetype().index, layout.archetypes.size());
        resetToSpawn(defaults, state.archetype(), state.id(), controlled, tick);
        write(out, defaults, state, tick);
    }

    public void readOwned(BitReader in, ActorState state, long id, long controlled, long tick) {
        resetToSpawn(state, layout.archetypes.at(in.index(layout.archetypes.size())), id, controlled, tick);
        read(in, state, tick);
    }

    private void resetToSpawn(ActorState state, ArchetypeInfo archetype, long id, long controlled, long tick) {
        state.resetTo(defaultsOf(archetype));
        state.setId(id);
        state.setOrigin(archetype, controlled, tick, 0);
        state.setOwner(controlled, true);
    }

    private Defaults.Words defaultsOf(ArchetypeInfo archetype) {
        return archetype.defaults().sentTo(audience.seesSimulationState() ? audience : Audience.OBSERVER);
    }

    private static long columns(int... columns) {
        return Arrays.stream(columns).mapToLong(column -> 1L << column).sum();
    }

    /** The words of the head that {@link #writeSteps} sends. */
    int[] steppedWords() {
        return stepped.clone();
    }

    public void write(BitWriter out, ActorState base, ActorState state, long tick) {
        for (int i = 0; i < stepped.length; i++) {
            steps[i] = base.head[stepped[i]];
            steps[stepped.length + i] = state.head[stepped[i]];
        }
        writeSteps(out, steps, 0, steps, stepped.length);
        writeRest(out, base.head, base, state, tick);
    }

    /** The second part of a delta, against a base whose head is in {@code baseHead} and whose other parts are in {@code base}. */
    void writeRest(BitWriter out, long[] baseHead, ActorState base, ActorState state, long tick) {
        long[] head = state.head;
        int last = -1;
        for (int place = 0; place < pageStarts[0]; place++) {
            int word = words[place];
            if (head[word] != baseHead[word]) {
                last = writeNext(out, last, place);
                writeValue(out, baseHead[word], head[word]);
            }
        }
        for (int page = 0; page < layout.head.pageCount; page++) {
            if (!state.pages.shares(page, base.pages)) {
                last = writeWords(out, base, state, pageStarts[page], pageStarts[page + 1], last);
            }
        }
        out.bit(false);
        // Most deltas end here.
        if (out.bit(flags.differ(baseHead, head) || (base != state && rowsDiffer(base, state)))) {
            flags.write(out, baseHead, head);
            writeRows(out, base.abilities, state.abilities, ABILITY_TICKS, tick);
            writeRows(out, base.effects, state.effects, EFFECT_TICKS, tick);
            if (state.waiting != null && audience.seesSimulationState()) {
                writeRows(out, requireNonNull(base.waiting), state.waiting, EFFECT_TICKS, tick);
            }
        }
    }

    /** The two clear bits that {@link #writeRest} writes when it finds no change. */
    static void writeSameRest(BitWriter out) {
        out.bits(0, 2);
    }

    private static boolean rowsDiffer(ActorState base, ActorState state) {
        return !base.abilities.sameAs(state.abilities)
                || !base.effects.sameAs(state.effects)
                || (state.waiting != null && !state.waiting.sameAs(requireNonNull(base.waiting)));
    }

    /** Turns a copy of the base into the state. */
    public void read(BitReader in, ActorState state, long tick) {
        if (stepped.length > 0) {
            readSteps(in, state.head);
        }
        in.charge(Spent.ACTOR_HEADER, 0);
        for (int place = -1; (place = next(in, place, words.length)) >= 0; ) {
            int word = words[place];
            state.setWord(word, readValue(in, state.word(word)));
            in.charge(Spent.WORD, word);
        }
        if (in.bit()) {
            flags.read(in, state.head);
            readRows(in, state.abilities, layout.abilities.size(), ABILITY_TICKS, tick);
            readRows(in, state.effects, layout.rules.maxEffectsPerActor() + layout.tags.size(), EFFECT_TICKS, tick);
            if (state.waiting != null && audience.seesSimulationState()) {
                readRows(in, state.waiting, layout.rules.maxEffectsPerActor(), EFFECT_TICKS, tick);
            }
        }
        state.due = 0;
    }

    /** Returns the last place written. */
    private int writeWords(BitWriter out, ActorState base, ActorState state, int from, int to, int lastBefore) {
        int last = lastBefore;
        for (int place = from; place < to; place++) {
            int word = words[place];
            if (state.word(word) != base.word(word)) {
                last = writeNext(out, last, place);
                writeValue(out, base.word(word), state.word(word));
            }
        }
        return last;
    }

    /** The first part of a delta. */
    void writeSteps(BitWriter out, long[] base, int baseAt, long[] state, int stateAt) {
        if (stepped.length == 0) {
            return;
        }
        long all = 0;
        for (int i = 0; i < stepped.length; i++) {
            all |= BitWriter.zigzag(state[stateAt + i] - base[baseAt + i]);
        }
        int choice = STEP_CHOICES[Long.SIZE - Long.numberOfLeadingZeros(all)];
        int width = STEP_WIDTHS[choice];
        // For each word, a set bit and the change, or a zero bit. They are gathered into as few writes as possible.
        long code = choice;
        int length = BitWriter.widthOf(STEP_WIDTHS.length);
        for (int i = 0; i < stepped.length && width > 0; i++) {
            long change = BitWriter.zigzag(state[stateAt + i] - base[baseAt + i]);
            int hasChanged = (int) ((change | -change) >>> 63);
            code |= (long) hasChanged << length++;
            if (length + width >= Long.SIZE) {
                out.bits(code, length);
                out.bits(change, hasChanged * width);
                code = 0;
                length = 0;
            } else {
                code |= change << length;
                length += hasChanged * width;
            }
        }
        out.bits(code, length);
    }

    private void readSteps(BitReader in, long[] head) {
        int width = STEP_WIDTHS[in.index(STEP_WIDTHS.length)];
        in.charge(Spent.ACTOR_HEADER, 0);
        for (int i = 0; i < stepped.length && width > 0; i++) {
            head[stepped[i]] += in.bit() ? BitReader.unzigzag(in.bits(width)) : 0;
            in.charge(Spent.WORD, stepped[i]);
        }
    }

    private static void writeRows(BitWriter out, Rows base, Rows rows, long tickColumns, long tick) {
        int lastRow = -1;
        for (int row = 0; row < Math.max(base.count(), rows.count()); row++) {
            if (!rows.sameRow(row, base)) {
                lastRow = writeNext(out, lastRow, row);
                if (out.bit(rows.isUsed(row))) {
                    writeRow(out, base, rows, row, tickColumns, tick);
                }
            }
        }
        out.bit(false);
    }

    private static void readRows(BitReader in, Rows rows, int mostRows, long tickColumns, long tick) {
        for (int row = -1; (row = next(in, row, mostRows)) >= 0; ) {
            rows.ensure(row + 1);
            boolean isUsed = in.bit();
            if (isUsed) {
                readRow(in, rows, row, tickColumns, tick);
            }
            // A row's first word is one more than the index of its ability or effect.
            in.charge(rows instanceof AbilityRows ? Spent.ABILITY : Spent.EFFECT, rows.word(row, 0) - 1);
            if (!isUsed) {
                rows.clearRow(row);
            }
        }
        rows.trim();
    }

    private static void writeRow(BitWriter out, Rows base, Rows rows, int row, long tickColumns, long tick) {
        int last = -1;
        for (int column = 0; (column = rows.nextChange(row, column, base)) < rows.stride; column++) {
            int place = rows.sentPlace(column);
            long value = rows.word(row, column);
            if (place >= 0) {
                last = writeNext(out, last, place);
                if (holdsTick(tickColumns, column)) {
                    out.unsigned(value == 0 ? 0 : value == Progress.NEVER ? 1 : 2 + BitWriter.zigzag(value - tick));
                } else {
                    writeWord(out, base.wordOrZero(row, column), value);
                }
            }
        }
        out.bit(false);
    }

    private static void readRow(BitReader in, Rows rows, int row, long tickColumns, long tick) {
        for (int place = -1; (place = next(in, place, rows.sentColumns())) >= 0; ) {
            int column = rows.sentColumn(place);
            if (holdsTick(tickColumns, column)) {
                long code = in.unsigned();
                rows.setWord(
                        row, column, code == 0 ? 0 : code == 1 ? Progress.NEVER : tick + BitReader.unzigzag(code - 2));
            } else {
                rows.setWord(row, column, readWord(in, rows.word(row, column)));
            }
        }
        BitReader.require(rows.isUsed(row), OUT_OF_PLACE);
    }

    private static int writeNext(BitWriter out, int last, int place) {
        out.nextCount(place - last - 1);
        return place;
    }

    /** The next place that changed, or -1. */
    private static int next(BitReader in, int last, int places) {
        return in.bit() ? last + 1 + in.count(places - last - 2, OUT_OF_PLACE) : -1;
    }

    // A word that changed has a difference other than zero, which leaves that code free to mean "cleared".
    private static void writeWord(BitWriter out, long before, long value) {
        out.signed(value == 0 ? 0 : value - before);
    }

    private static long readWord(BitReader in, long before) {
        long difference = in.signed();
        return difference == 0 ? 0 : before + difference;
    }

    /** Most of a shared actor's delta is the exact floats of its motion, so there they have a shorter form. */
    private void writeValue(BitWriter out, long before, long value) {
        long difference = Math.abs(value - before);
        int length = Long.SIZE - Long.numberOfLeadingZeros(difference);
        boolean hasMoved = value != 0
                && length >= FEWEST_MOVED_BITS
                && length < FEWEST_MOVED_BITS + MOVED_LENGTHS
                && Long.numberOfTrailingZeros(difference) < BitWriter.FEWEST_SHIFTED;
        if (isShared && out.bit(hasMoved)) {
            out.bit(value - before < 0);
            out.index(length - FEWEST_MOVED_BITS, MOVED_LENGTHS);
            out.bits(difference, length - 1);
        } else {
            writeWord(out, before, value);
        }
    }

    private long readValue(BitReader in, long before) {
        if (!isShared || !in.bit()) {
            return readWord(in, before);
        }
        boolean isNegative = in.bit();
        int lowBits = FEWEST_MOVED_BITS + in.index(MOVED_LENGTHS) - 1;
        long difference = 1L << lowBits | in.bits(lowBits);
        return isNegative ? before - difference : before + difference;
    }

    private boolean isFlags(int word) {
        return word >= layout.head.flags && word < layout.head.flags + layout.head.flagWords;
    }

    private static boolean holdsTick(long tickColumns, int column) {
        return column < 64 && ((tickColumns >>> column) & 1) != 0;
    }
}
