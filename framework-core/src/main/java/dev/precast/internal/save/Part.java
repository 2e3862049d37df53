package dev.precast.internal.save;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.effect.Operation;
import dev.precast.id.Definition;
import dev.precast.internal.text.JsonTape;
import dev.precast.internal.text.JsonTape.Kind;
import dev.precast.internal.text.LazyList;
import dev.precast.internal.text.Printable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** A JSON value in a save, with its path. Reading it as the wrong type throws, which refuses the save. */
final class Part {
    private static final Pattern LONG = Pattern.compile("-?[0-9]{1,19}");

    private static final int ABSENT = -1;

    private final JsonTape tape;
    private final int at;
    private final String path;

    /** Leads from a former name to its definition. */
    private final UnaryOperator<Definition> renaming;

    Part(JsonTape tape, int at, String path, UnaryOperator<Definition> renaming) {
        this.renaming = renaming;
        this.tape = tape;
        this.at = at;
        this.path = path;
    }

    IllegalArgumentException damaged(String problem) {
        return SaveText.refusal((path.isEmpty() ? "it" : path) + " " + problem);
    }

    private IllegalArgumentException expected(String wanted) {
        if (!isPresent()) {
            return damaged("is missing.");
        }
        String found = isText() ? Printable.quoted(tape.text(at)) : Printable.line(tape.text(at), 40);
        return damaged("must be " + wanted + ", but is " + found + ".");
    }

    /** The error for a number or boolean that has quotes. "1" looks like 1, so the message names the quotes. */
    private IllegalArgumentException expectedBare(String wanted) {
        return isText()
                ? damaged("must be " + wanted + " without quotes, but is the text " + Printable.quoted(tape.text(at))
                        + ".")
                : expected(wanted);
    }

    boolean isPresent() {
        return at != ABSENT;
    }

    private boolean is(Kind kind) {
        return isPresent() && tape.kind(at) == kind;
    }

    boolean isNumber() {
        return isPresent() && tape.isNumber(at);
    }

    boolean isText() {
        return is(Kind.TEXT);
    }

    boolean isFlag() {
        return is(Kind.TRUE) || is(Kind.FALSE);
    }

    /** Whether its text is this, with or without quotes. */
    boolean isSpelt(String text) {
        return isPresent() && tape.text(at).equals(text);
    }

    Part get(String key) {
        if (is(Kind.OBJECT)) {
            for (int candidate : tape.children(at)) {
                if (tape.text(candidate).equals(key)) {
                    return member(key, tape.after(candidate));
                }
            }
        }
        return member(key, ABSENT);
    }

    /** Stands for a value that the save does not have. */
    Part absent() {
        return new Part(tape, ABSENT, path, renaming);
    }

    private Part member(String key, int value) {
        return new Part(
                tape,
                value,
                (path.isEmpty() ? "" : path + ".") + Printable.line(key, Definition.MAX_NAME_LENGTH),
                renaming);
    }

    /** Requires an object with no other keys than these. The save itself may also have its checksum. */
    Part withKeys(String... keys) {
        if (!is(Kind.OBJECT)) {
            throw expected("an object");
        }
        for (int child : tape.children(at)) {
            String key = tape.text(child);
            if (!Arrays.asList(keys).contains(key) && !(at == SaveText.ROOT && key.equals(Checksum.KEY))) {
                throw damaged("has the unknown key " + Printable.quoted(key) + ".");
            }
        }
        return this;
    }

    /** The items of a list; none if it is absent. */
    List<Part> items() {
        int[] items = children(Kind.LIST, "a list");
        return new LazyList<>(items.length, i -> new Part(tape, items[i], path + "[" + i + "]", renaming));
    }

    /**
     * The items of a list in which each names a definition under this key. A save that older rules have restored and
     * saved again can have one definition under both its former and its present name. The present name then counts, and
     * the former is treated as unknown.
     */
    <D extends Definition> List<Part> itemsNamedBy(String key, Function<String, D> reference) {
        List<Part> items = items();
        Map<String, String> spellings = new HashMap<>();
        for (Part item : items) {
            Part name = item.get(key);
            if (name.isText()) {
                String present = name.name(reference).name();
                spellings.merge(present, tape.text(name.at), (first, next) -> next.equals(present) ? next : first);
            }
        }
        return new LazyList<>(items.size(), i -> {
            Part item = items.get(i);
            Part name = item.get(key);
            boolean counts = !name.isText()
                    || tape.text(name.at)
                            .equals(spellings.get(name.name(reference).name()));
            return counts ? item : new Part(tape, item.at, item.path, UnaryOperator.identity());
        });
    }

    /** The members of an object whose keys are names, in the order of those names; none if it is absent. */
    <D extends Definition> Map<D, Part> byName(Function<String, D> reference) {
        Map<D, Part> members = new TreeMap<>(Comparator.comparing(Definition::name));
        int[] keys = children(Kind.OBJECT, "an object");
        Set<D> taken = new HashSet<>();
        Arrays.stream(keys).forEach(key -> taken.add(spelt(tape.text(key), reference)));
        for (int child : keys) {
            String key = tape.text(child);
            D renamed = named(key, reference);
            members.put(taken.add(renamed) ? renamed : spelt(key, reference), member(key, tape.after(child)));
        }
        return members;
    }

    private int[] children(Kind kind, String wanted) {
        if (!isPresent()) {
            return new int[0];
        }
        if (!is(kind)) {
            throw expected(wanted);
        }
        if (tape.size(at) > SaveText.MAX_ITEMS) {
            throw damaged("has more than " + SaveText.MAX_ITEMS + " entries.");
        }
        return tape.children(at);
    }

    <D extends Definition> D name(Function<String, D> reference) {
        if (!isText()) {
            throw expected("a name");
        }
        return named(tape.text(at), reference);
    }

    /** Each name is checked as it is taken from the list, since a tag with all its parents can take kilobytes. */
    <D extends Definition> List<D> names(Function<String, D> reference) {
        List<Part> items = items();
        return new LazyList<>(items.size(), i -> items.get(i).name(reference));
    }

    private <D extends Definition> D named(String name, Function<String, D> reference) {
        D spelt = spelt(name, reference);
        Definition renamed = renaming.apply(spelt);
        return renamed.equals(spelt) ? spelt : reference.apply(renamed.name());
    }

    private <D extends Definition> D spelt(String name, Function<String, D> reference) {
        try {
            return reference.apply(name);
        } catch (IllegalArgumentException e) {
            throw damaged("holds " + Printable.quoted(name) + ", which is not a valid name.");
        }
    }

    long whole(long min, long max) {
        if (is(Kind.INT) || is(Kind.LONG) || (is(Kind.DOUBLE) && fitsLong(tape.number(at)))) {
            long whole = is(Kind.DOUBLE) ? (long) tape.number(at) : tape.whole(at);
            if (whole >= min && whole <= max) {
                return whole;
            }
        }
        throw expectedBare("a whole number from " + min + " to " + max);
    }

    private static boolean fitsLong(double number) {
        return number == Math.rint(number) && Math.abs(number) <= 0x1p63;
    }

    /** A whole number, which is {@code min} if it is absent. */
    int count(int min, int max) {
        return isPresent() ? (int) whole(min, max) : min;
    }

    /** All 64 bits, as text, since many tools would round such a number. */
    long wide() {
        if (!isText()
                || !LONG.matcher(tape.text(at)).matches()
                || new BigInteger(tape.text(at)).bitLength() >= Long.SIZE) {
            throw expected("a 64-bit whole number in quotes");
        }
        return Long.parseLong(tape.text(at));
    }

    double number(double min, double max) {
        if (!isNumber() || tape.number(at) < min || tape.number(at) > max) {
            throw expectedBare("a number from " + min + " to " + max);
        }
        return tape.number(at);
    }

    /** A number that a {@code float} can hold, not yet rounded to one. */
    double number() {
        if (!isNumber() || !Float.isFinite((float) tape.number(at))) {
            throw expectedBare("a number between -3.4e38 and 3.4e38");
        }
        return tape.number(at);
    }

    /** False if absent. */
    boolean flag() {
        if (isPresent() && !isFlag()) {
            throw expectedBare("true or false");
        }
        return is(Kind.TRUE);
    }

    boolean isObject() {
        return is(Kind.OBJECT);
    }

    /** Counts this value and all values nested in it. */
    int countValues() {
        return countValues(at);
    }

    private int countValues(int value) {
        int count = 1;
        Kind kind = tape.kind(value);
        if (kind == Kind.OBJECT || kind == Kind.LIST) {
            for (int child : tape.children(value)) {
                count += countValues(kind == Kind.OBJECT ? tape.after(child) : child);
            }
        }
        return count;
    }

    JsonNode toTree() {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (tape.kind(at)) {
            case OBJECT -> {
                ObjectNode object = nodes.objectNode();
                for (int key : children(Kind.OBJECT, "an object")) {
                    object.set(
                            tape.text(key),
                            member(tape.text(key), tape.after(key)).toTree());
                }
                yield object;
            }
            case LIST ->
                nodes.arrayNode().addAll(items().stream().map(Part::toTree).toList());
            case TEXT -> nodes.textNode(tape.text(at));
            case INT, LONG -> nodes.numberNode(tape.whole(at));
            case DOUBLE, HUGE -> nodes.numberNode(number());
            case TRUE, FALSE -> nodes.booleanNode(flag());
            case NULL -> throw expected("a value");
        };
    }

    Operation operation() {
        return Arrays.stream(Operation.values())
                .filter(operation -> isSpelt(SaveFields.word(operation)))
                .findFirst()
                .orElseThrow(() -> expected("add, percent, multiply, finalAdd or override"));
    }
}
