package dev.precast.internal.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.actor.Progress;
import dev.precast.effect.Operation;
import dev.precast.id.Definition;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.state.Rows;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import java.util.Locale;
import java.util.stream.Stream;

/** Writes single values of a save. Times are written in ticks from {@code now}, and defaults are left out. */
final class SaveFields {
    private SaveFields() {}

    static void putVariable(ObjectNode holder, VariableInfo variable, long bits) {
        ObjectNode out = holder.withObjectProperty("variables");
        String name = variable.definition.name();
        if (variable.isFloat) {
            out.put(name, shortest(VariableInfo.asFloat(bits)));
        } else if (variable.definition instanceof IntVariable) {
            out.put(name, bits);
        } else if (variable.definition instanceof LongVariable) {
            out.put(name, Long.toString(bits));
        } else if (variable.definition instanceof BooleanVariable) {
            out.put(name, bits != 0);
        } else {
            out.putObject(name).put("actor", bits);
        }
    }

    static void putSpan(ObjectNode out, Rows rows, int row, int start, int end, long now) {
        putTicks(out, "start", rows.ticksUntil(row, start, now));
        if (rows.word(row, end) != Progress.NEVER) {
            putTicks(out, "end", rows.ticksUntil(row, end, now));
        }
    }

    static void putTicks(ObjectNode out, String key, double ticks) {
        double limited = Math.max((double) -SaveText.MAX_TICKS, Math.min((double) SaveText.MAX_TICKS, ticks));
        if (limited == Math.rint(limited)) {
            out.put(key, (long) limited);
        } else {
            out.put(key, limited);
        }
    }

    static long time(long tick, long now) {
        return Math.max(-SaveText.MAX_TICKS, Math.min(SaveText.MAX_TICKS, tick - now));
    }

    static void putNames(ObjectNode out, String key, Stream<? extends Definition> definitions) {
        definitions.forEachOrdered(definition -> out.withArrayProperty(key).add(definition.name()));
    }

    static void putUnless(long usual, ObjectNode out, String key, long value) {
        if (value != usual) {
            out.put(key, value);
        }
    }

    static void putFlag(ObjectNode out, String key, boolean on) {
        if (on) {
            out.put(key, true);
        }
    }

    /** Readers parse a double, so the float's shortest decimal form is used only if it reads back as the same float. */
    static double shortest(float value) {
        double spelt = Double.parseDouble(Float.toString(value));
        return (float) spelt == value ? spelt : value;
    }

    static String word(Operation operation) {
        return operation == Operation.FINAL_ADD ? "finalAdd" : operation.name().toLowerCase(Locale.ROOT);
    }
}
