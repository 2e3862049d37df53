package dev.precast.internal.save;

import com.fasterxml.jackson.databind.JsonNode;
import dev.precast.effect.Operation;
import dev.precast.id.Definition;
import dev.precast.internal.text.Printable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A value in a save, with its path. Asked for a type that it is not, it refuses the save. */
final class Part {
    private static final Pattern LONG = Pattern.compile("-?[0-9]{1,19}");

    private final JsonNode node;
    private final String path;

    Part(JsonNode node, String path) {
        this.node = node;
        this.path = path;
    }

    IllegalArgumentException damaged(String problem) {
        return SaveText.refusal((path.isEmpty() ? "it" : path) + " " + problem);
    }

    private IllegalArgumentException expected(String wanted) {
        if (!isPresent()) {
            return damaged("is missing.");
        }
        String found = node.isArray()
                ? "a list"
                : node.isObject()
                        ? "an object"
                        : node.isTextual() ? Printable.quoted(node.asText()) : Printable.line(node.asText(), 40);
        return damaged("must be " + wanted + ", but is " + found + ".");
    }

    boolean isPresent() {
        return !node.isMissingNode();
    }

    boolean isNumber() {
        return node.isNumber();
    }

    boolean isText() {
        return node.isTextual();
    }

    boolean isFlag() {
        return node.isBoolean();
    }

    Part get(String key) {
        return new Part(
                node.path(key), (path.isEmpty() ? "" : path + ".") + Printable.line(key, Definition.MAX_NAME_LENGTH));
    }

    /** Requires an object with no other keys than these. */
    Part withKeys(String... keys) {
        if (!node.isObject()) {
            throw expected("an object");
        }
        node.fieldNames().forEachRemaining(key -> {
            if (!Arrays.asList(keys).contains(key)) {
                throw damaged("has the unknown key " + Printable.quoted(key) + ".");
            }
        });
        return this;
    }

    /** The items of a list; none if it is absent. */
    List<Part> items() {
        requireFew(node.isArray(), "a list");
        return IntStream.range(0, node.size())
                .mapToObj(i -> new Part(node.get(i), path + "[" + i + "]"))
                .toList();
    }

    /** The members of an object whose keys are names, in the order of those names; none if it is absent. */
    <D extends Definition> Map<D, Part> byName(Function<String, D> reference) {
        requireFew(node.isObject(), "an object");
        Map<D, Part> members = new TreeMap<>(Comparator.comparing(Definition::name));
        node.fieldNames().forEachRemaining(key -> members.put(named(key, reference), get(key)));
        return members;
    }

    private void requireFew(boolean hasType, String type) {
        if (isPresent() && !hasType) {
            throw expected(type);
        }
        if (node.size() > SaveText.MAX_ITEMS) {
            throw damaged("has more than " + SaveText.MAX_ITEMS + " entries.");
        }
    }

    <D extends Definition> D name(Function<String, D> reference) {
        if (!isText()) {
            throw expected("a name");
        }
        return named(node.asText(), reference);
    }

    <D extends Definition> List<D> names(Function<String, D> reference) {
        return items().stream().map(item -> item.name(reference)).toList();
    }

    private <D extends Definition> D named(String name, Function<String, D> reference) {
        try {
            return reference.apply(name);
        } catch (IllegalArgumentException e) {
            throw damaged("holds " + Printable.quoted(name) + ", which is not a valid name.");
        }
    }

    long whole(long min, long max) {
        if (!node.canConvertToExactIntegral()
                || !node.canConvertToLong()
                || node.longValue() < min
                || node.longValue() > max) {
            throw expected("a whole number from " + min + " to " + max);
        }
        return node.longValue();
    }

    /** A whole number that is left out when it is at its least. */
    int count(int min, int max) {
        return isPresent() ? (int) whole(min, max) : min;
    }

    /** All 64 bits, as text, since many tools would round such a number. */
    long wide() {
        if (!isText()
                || !LONG.matcher(node.asText()).matches()
                || new BigInteger(node.asText()).bitLength() >= Long.SIZE) {
            throw expected("a 64-bit whole number in quotes");
        }
        return Long.parseLong(node.asText());
    }

    double number(double min, double max) {
        if (!isNumber() || node.doubleValue() < min || node.doubleValue() > max) {
            throw expected("a number from " + min + " to " + max);
        }
        return node.doubleValue();
    }

    /** A number that a {@code float} can hold, not yet rounded to one. */
    double number() {
        if (!isNumber() || !Float.isFinite((float) node.doubleValue())) {
            throw expected("a number between -3.4e38 and 3.4e38");
        }
        return node.doubleValue();
    }

    /** False if absent. */
    boolean flag() {
        if (isPresent() && !isFlag()) {
            throw expected("true or false");
        }
        return node.booleanValue();
    }

    Operation operation() {
        return Arrays.stream(Operation.values())
                .filter(operation -> SaveWriter.word(operation).equals(node.textValue()))
                .findFirst()
                .orElseThrow(() -> expected("add, percent, multiply, finalAdd or override"));
    }
}
