package dev.precast.effect.internal;

import dev.precast.effect.Inputs;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.FormulaSink;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** The structure of a magnitude, for the fingerprint and for messages. Its compiled formula does not show that. */
public interface Form {
    void writeTo(SettingsWriter out);

    /** For messages. */
    String describe();

    private static String plain(float value) {
        return Float.compare(value, (float) (int) value) == 0 ? Integer.toString((int) value) : Float.toString(value);
    }

    record Constant(float value) implements Form {
        @Override
        public void writeTo(SettingsWriter out) {
            out.numbers().put("constant", value);
        }

        @Override
        public String describe() {
            return plain(value);
        }
    }

    final class Curve implements Form {
        private final float[] values;

        public Curve(float[] values) {
            this.values = values;
        }

        @Override
        public void writeTo(SettingsWriter out) {
            out.numbers().put("levels", values.length);
            for (float value : values) {
                out.numbers().put("level", value);
            }
        }

        @Override
        public String describe() {
            return IntStream.range(0, values.length)
                    .mapToObj(i -> plain(values[i]))
                    .toList()
                    .toString();
        }
    }

    record Reading(Read read) implements Form {
        @Override
        public void writeTo(SettingsWriter out) {
            read.writeTo(out.numbers());
        }

        @Override
        public String describe() {
            return read.toString();
        }
    }

    /** The library cannot look into the formula, so its name is schema too. */
    record Custom(String name, ToDoubleFunction<Inputs> formula, List<Read> reads) implements Form {
        @Override
        public void writeTo(SettingsWriter out) {
            if (out instanceof FormulaSink sink) {
                sink.accept(formula);
            }
            out.put("formula named", name);
            out.numbers().put("custom", name).put("reading", reads.size());
            reads.forEach(read -> read.writeTo(out.numbers()));
        }

        @Override
        public String describe() {
            return name + reads;
        }
    }

    record Live(Form inner) implements Form {
        @Override
        public void writeTo(SettingsWriter out) {
            inner.writeTo(out);
        }

        @Override
        public String describe() {
            return "live " + inner.describe();
        }
    }

    record Combined(Form left, String operator, Form right) implements Form {
        @Override
        public void writeTo(SettingsWriter out) {
            out.numbers().put("operator", operator.strip());
            left.writeTo(out);
            right.writeTo(out);
        }

        @Override
        public String describe() {
            return "(" + left.describe() + operator + right.describe() + ")";
        }
    }
}
