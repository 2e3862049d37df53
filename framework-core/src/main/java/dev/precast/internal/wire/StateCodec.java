package dev.precast.internal.wire;

import dev.precast.actor.Progress;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.Rows;
import java.util.Arrays;

/** Encodes a state as the words in which it differs from a base: the gap to each, and then how it changed. */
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

    private StateCodec() {}

    private static long columns(int... columns) {
        return Arrays.stream(columns).mapToLong(column -> 1L << column).sum();
    }

    public static void write(BitWriter out, ActorState base, ActorState state, long tick) {
        int last = -1;
        for (int word = 0; word < state.head.length; word++) {
            if (state.head[word] != base.head[word]) {
                out.count(word - last);
                last = word;
                if (isFlags(state.layout, word)) {
                    writeToggles(out, base.head[word] ^ state.head[word]);
                } else {
                    writeWord(out, base.head[word], state.head[word]);
                }
            }
        }
        out.count(0);
        writeRows(out, base.abilities, state.abilities, ABILITY_TICKS, tick);
        writeRows(out, base.effects, state.effects, EFFECT_TICKS, tick);
    }

    /** Turns a copy of the base into the state. */
    public static void read(BitReader in, ActorState state, long tick) {
        Layout layout = state.layout;
        for (int word = -1; (word = next(in, word, state.head.length)) >= 0; ) {
            state.head[word] =
                    isFlags(layout, word) ? state.head[word] ^ readToggles(in) : readWord(in, state.head[word]);
        }
        readRows(in, state.abilities, layout.abilities.size(), ABILITY_TICKS, tick);
        readRows(in, state.effects, layout.rules.maxEffectsPerActor() + layout.tags.size(), EFFECT_TICKS, tick);
        state.due = 0;
    }

    private static void writeRows(BitWriter out, Rows base, Rows rows, long tickColumns, long tick) {
        int lastRow = -1;
        for (int row = 0; row < Math.max(base.count(), rows.count()); row++) {
            if (!rows.sameRow(row, base)) {
                out.count(row - lastRow);
                lastRow = row;
                if (out.bit(rows.isUsed(row))) {
                    writeRow(out, base, rows, row, tickColumns, tick);
                }
            }
        }
        out.count(0);
    }

    private static void readRows(BitReader in, Rows rows, int mostRows, long tickColumns, long tick) {
        for (int row = -1; (row = next(in, row, mostRows)) >= 0; ) {
            rows.ensure(row + 1);
            if (in.bit()) {
                readRow(in, rows, row, tickColumns, tick);
            } else {
                rows.clearRow(row);
            }
        }
        rows.trim();
    }

    private static void writeRow(BitWriter out, Rows base, Rows rows, int row, long tickColumns, long tick) {
        int last = -1;
        for (int column = 0; column < rows.stride; column++) {
            long before = base.wordOrZero(row, column);
            long value = rows.word(row, column);
            if (value != before) {
                out.count(column - last);
                last = column;
                if (holdsTick(tickColumns, column)) {
                    out.unsigned(value == 0 ? 0 : value == Progress.NEVER ? 1 : 2 + BitWriter.zigzag(value - tick));
                } else {
                    writeWord(out, before, value);
                }
            }
        }
        out.count(0);
    }

    private static void readRow(BitReader in, Rows rows, int row, long tickColumns, long tick) {
        for (int column = -1; (column = next(in, column, rows.stride)) >= 0; ) {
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

    /** The next place that changed, or -1. */
    private static int next(BitReader in, int last, int places) {
        int gap = in.count(places - 1 - last, OUT_OF_PLACE);
        return gap == 0 ? -1 : last + gap;
    }

    // A word that changed has a difference other than zero, which leaves that code free to mean "cleared".
    private static void writeWord(BitWriter out, long before, long value) {
        out.signed(value == 0 ? 0 : value - before);
    }

    private static long readWord(BitReader in, long before) {
        long difference = in.signed();
        return difference == 0 ? 0 : before + difference;
    }

    private static void writeToggles(BitWriter out, long toggled) {
        int last = -1;
        for (long left = toggled; left != 0; left &= left - 1) {
            out.count(Long.numberOfTrailingZeros(left) - last);
            last = Long.numberOfTrailingZeros(left);
        }
        out.count(0);
    }

    private static long readToggles(BitReader in) {
        long toggled = 0;
        for (int bit = -1; (bit = next(in, bit, 64)) >= 0; ) {
            toggled |= 1L << bit;
        }
        return toggled;
    }

    private static boolean isFlags(Layout layout, int word) {
        return word >= layout.head.flags && word < layout.head.flags + layout.head.flagWords;
    }

    private static boolean holdsTick(long tickColumns, int column) {
        return column < 64 && ((tickColumns >>> column) & 1) != 0;
    }
}
