package dev.precast.json;

import dev.precast.internal.text.Printable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that knows where it was written. Asked for a type that it is not, it reports that and answers empty, so
 * reading carries on.
 */
final class Node {
    /** A key with its value. An object keeps repeated keys, so that each can be reported. */
    record Member(String name, Node key, Node value) {}

    private final Report.Page page;
    private final int line;
    private final @Nullable Object value;

    /** Takes a {@code String}, {@code Double}, {@code Boolean}, {@code Node[]}, {@code Member[]} or null. */
    Node(Report.Page page, int line, @Nullable Object value) {
        this.page = page;
        this.line = line;
        this.value = value;
    }

    String place() {
        return page.place(line);
    }

    void problem(String text) {
        page.add(line, text);
    }

    /** Reports that something else should stand here. */
    <T> Optional<T> expected(String wanted) {
        problem("expected " + wanted + ", but found " + this + ".");
        return Optional.empty();
    }

    boolean isText() {
        return value instanceof String;
    }

    boolean isNumber() {
        return value instanceof Double;
    }

    boolean isList() {
        return value instanceof Node[];
    }

    boolean isObject() {
        return value instanceof Member[];
    }

    boolean isKeyword(String keyword) {
        return value instanceof String text && Keywords.same(text, keyword);
    }

    Optional<String> text(String wanted) {
        return value instanceof String text ? Optional.of(text) : expected(wanted);
    }

    /** A look at the text that reports nothing. */
    String textOrEmpty() {
        return value instanceof String text ? text : "";
    }

    Optional<Float> number() {
        if (!(value instanceof Double number)) {
            return expected(isText() ? "a number without quotes" : "a number");
        }
        return Float.isFinite(number.floatValue())
                ? Optional.of(number.floatValue())
                : expected("a number between -3.4e38 and 3.4e38");
    }

    Optional<Integer> whole(int min, int max) {
        return value instanceof Double number && number == Math.rint(number) && number >= min && number <= max
                ? Optional.of(number.intValue())
                : expected("a whole number from " + min + " to " + max);
    }

    Optional<Boolean> flag() {
        return value instanceof Boolean flag ? Optional.of(flag) : expected("true or false without quotes");
    }

    <E extends Enum<E>> Optional<E> keyword(Class<E> type) {
        Optional<E> found = Keywords.find(type, textOrEmpty());
        if (found.isEmpty()) {
            List<String> valid = Keywords.of(type);
            problem("expected one of " + String.join(", ", valid) + ", but found " + this + "."
                    + (isText() ? Report.suggestion(textOrEmpty(), valid) : ""));
        }
        return found;
    }

    /** The items of a list. Anything else counts as a list of one. */
    List<Node> items() {
        return value instanceof Node[] items ? Arrays.asList(items) : List.of(this);
    }

    List<Member> members(String wanted) {
        if (value instanceof Member[] members) {
            return Arrays.asList(members);
        }
        expected(wanted + " in { }");
        return List.of();
    }

    /**
     * The members of an object whose keys are names, with a problem for each name that is repeated. They are sorted,
     * because a tool that reorders keys must not change the rules.
     */
    List<Member> uniqueMembers(String wanted) {
        List<Member> members = members(wanted);
        reportRepeats(members.stream().map(Member::key).toList());
        return members.stream().sorted(Comparator.comparing(Member::name)).toList();
    }

    /** The items of a list, with a problem for each name that is repeated. */
    List<Node> uniqueItems() {
        reportRepeats(items());
        return items();
    }

    private static void reportRepeats(List<Node> names) {
        Map<String, Node> seen = new HashMap<>();
        for (Node name : names) {
            Node first = name.value instanceof String text ? seen.putIfAbsent(text, name) : null;
            if (first != null) {
                name.repeats(first);
            }
        }
    }

    void repeats(Node first) {
        problem(this + " is a duplicate of the one at " + first.place() + ". Remove or rename one.");
    }

    @Override
    public String toString() {
        if (value instanceof String text) {
            return Printable.quoted(text);
        }
        if (value instanceof Double number) {
            return number.toString().replaceFirst("\\.0$", "");
        }
        return isList() ? "a list" : isObject() ? "an object" : String.valueOf(value);
    }
}
