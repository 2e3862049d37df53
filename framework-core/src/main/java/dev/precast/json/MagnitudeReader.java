package dev.precast.json;

import dev.precast.effect.Magnitude;
import dev.precast.internal.text.LazyList;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** Reads amounts and times: a constant, a list with a value for each level, or an object that works one out. */
final class MagnitudeReader {
    /** What a magnitude measures, and so which constants may stand in it. */
    enum Measure {
        NUMBER,
        DIVISOR,
        TIME,
        POSITIVE_TIME,
        SIGNED_TIME;

        boolean isTime() {
            return this != NUMBER && this != DIVISOR;
        }
    }

    private static final List<String> STARTS =
            List.of("value", "byLevel", "source", "sourceBase", "target", "targetBase", "setByCaller");

    /** Only short curves can occur often enough in a file to be worth sharing. */
    private static final int SHORT_CURVE = 8;

    private final Catalog catalog;
    private final Interner<Float, Magnitude> constants = new Interner<>(Magnitude::of);
    private final Interner<List<Float>, Magnitude> shortCurves = new Interner<>(MagnitudeReader::byLevel);

    MagnitudeReader(Catalog catalog) {
        this.catalog = catalog;
    }

    Optional<Magnitude> read(Node node, Measure measure) {
        if (node.isObject()) {
            return formula(node, measure)
                    .filter(whole -> whole.constant()
                            .map(value -> fits(node, value, measure))
                            .orElse(true));
        }
        return node.isList() ? curve(node, measure) : constant(node, measure).map(constants::get);
    }

    private Optional<Magnitude> formula(Node node, Measure measure) {
        Fields fields = new Fields(node, Keys.MAGNITUDE);
        boolean computed = fields.has("times") || fields.has("dividedBy") || fields.has("plus");
        Measure term = measure.isTime() ? Measure.SIGNED_TIME : Measure.NUMBER;
        // In "power times 100ms" the factor has the unit, so the other operand is a plain number.
        boolean unitInFactor =
                measure.isTime() && fields.get("times").filter(Node::isText).isPresent();
        Measure ofStart = unitInFactor ? Measure.NUMBER : computed ? term : measure;

        Optional<Magnitude> result =
                fields.exactlyOne(STARTS).flatMap(key -> fields.get(key).flatMap(value -> start(key, value, ofStart)));
        result = combine(result, fields.get("times"), unitInFactor ? term : Measure.NUMBER, Magnitude::times);
        result = combine(result, fields.get("dividedBy"), Measure.DIVISOR, Magnitude::dividedBy);
        result = combine(result, fields.get("plus"), term, Magnitude::plus);
        result = fields.flag("live") ? result.map(Magnitude::live) : result;
        return result.filter(whole -> fields.ignored().isEmpty());
    }

    private Optional<Magnitude> start(String key, Node value, Measure measure) {
        return switch (key) {
            case "byLevel" -> curve(value, measure);
            case "source" -> catalog.attributes.use(value).map(Magnitude::source);
            case "sourceBase" -> catalog.attributes.use(value).map(Magnitude::sourceBase);
            case "target" -> catalog.attributes.use(value).map(Magnitude::target);
            case "targetBase" -> catalog.attributes.use(value).map(Magnitude::targetBase);
            case "setByCaller" -> catalog.variables.use(value).map(Magnitude::setByCaller);
            default -> read(value, measure);
        };
    }

    private Optional<Magnitude> combine(
            Optional<Magnitude> left, Optional<Node> operand, Measure measure, BinaryOperator<Magnitude> operator) {
        if (operand.isEmpty()) {
            return left;
        }
        return read(operand.get(), measure).flatMap(right -> left.map(value -> operator.apply(value, right)));
    }

    private Optional<Magnitude> curve(Node node, Measure measure) {
        List<Node> levels = node.items();
        if (levels.isEmpty()) {
            node.problem("a level curve needs at least the value for level 1.");
            return Optional.empty();
        }
        float[] values = new float[levels.size()];
        boolean whole = true;
        for (int i = 0; i < values.length; i++) {
            Optional<Float> value = constant(levels.get(i), measure);
            values[i] = value.orElse(0f);
            whole &= value.isPresent();
        }
        if (!whole) {
            return Optional.empty();
        }
        return Optional.of(
                values.length > SHORT_CURVE
                        ? Magnitude.byLevel(values)
                        : shortCurves.get(new LazyList<>(values.length, i -> values[i])));
    }

    private static Magnitude byLevel(List<Float> levels) {
        float[] values = new float[levels.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = levels.get(i);
        }
        return Magnitude.byLevel(values);
    }

    private static Optional<Float> constant(Node node, Measure measure) {
        Optional<Float> value = measure.isTime()
                ? Times.read(node).flatMap(time -> Magnitude.of(time).constant())
                : node.number();
        return value.filter(number -> fits(node, number, measure));
    }

    private static boolean fits(Node node, float value, Measure measure) {
        String problem = null;
        if (!Float.isFinite(value)) {
            problem = "this works out to a number that is too large.";
        } else if (measure == Measure.DIVISOR && value == 0) {
            problem = "this divides by zero.";
        } else if (measure == Measure.TIME && value < 0) {
            problem = "this time must be zero or more.";
        } else if (measure == Measure.POSITIVE_TIME && value <= 0) {
            problem = "this time must be more than zero.";
        }
        if (problem != null) {
            node.problem(problem);
        }
        return problem == null;
    }
}
