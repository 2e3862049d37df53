package dev.precast.json;

import dev.precast.internal.text.JsonTape;
import dev.precast.internal.text.JsonTape.Kind;
import dev.precast.internal.text.LazyList;
import dev.precast.internal.text.Names;
import dev.precast.internal.text.Printable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A JSON value that knows where it was written. Reading it as the wrong type reports a problem and returns empty, so
 * that reading carries on. It only points into the tape of its set, so nodes are made as they are needed.
 */
final class Node {
    /** A key with its value. An object keeps repeated keys, so that each can be reported. */
    record Member(String name, Node key, Node value) {}

    /** More than rules can hold of any kind, so a collection of names may stop growing here. */
    static final int MAX_NAMES = 1 << 15;

    private final Report.Page page;
    private final JsonTape tape;
    private final int at;

    Node(Report.Page page, JsonTape tape, int at) {
        this.page = page;
        this.tape = tape;
        this.at = at;
    }

    String place() {
        return page.place(tape.line(at));
    }

    void problem(String text) {
        page.add(at, tape.line(at), text);
    }

    void warning(String text) {
        page.warn(tape.line(at), text);
    }

    /** Frees this key and its value. No node within them may be used again. */
    void discardMember() {
        tape.discardMember(at);
    }

    /** The fewest bytes that a file needs for it. */
    int size() {
        return size(at);
    }

    private int size(int value) {
        int size = tape.kind(value) == Kind.TEXT ? tape.text(value).length() + 1 : 2;
        if (tape.kind(value) == Kind.OBJECT || tape.kind(value) == Kind.LIST) {
            for (int child : tape.children(value)) {
                size += size(child) + (tape.kind(value) == Kind.OBJECT ? size(tape.after(child)) : 0);
            }
        }
        return size;
    }

    /** Reports that something else should stand here. */
    <T> Optional<T> expected(String wanted) {
        problem("expected " + wanted + ", but found " + this + ".");
        return Optional.empty();
    }

    boolean isText() {
        return tape.kind(at) == Kind.TEXT;
    }

    boolean isNumber() {
        return tape.isNumber(at);
    }

    boolean isList() {
        return tape.kind(at) == Kind.LIST;
    }

    boolean isObject() {
        return tape.kind(at) == Kind.OBJECT;
    }

    boolean isKeyword(String keyword) {
        return isText() && Keywords.same(tape.text(at), keyword);
    }

    Optional<String> text(String wanted) {
        return isText() ? Optional.of(tape.text(at)) : expected(wanted);
    }

    /** The node's text, or empty if it is not text. It reports no problem. */
    String textOrEmpty() {
        return isText() ? tape.text(at) : "";
    }

    Optional<Float> number() {
        if (!isNumber()) {
            return expected(isText() ? "a number without quotes" : "a number");
        }
        float number = (float) tape.number(at);
        return Float.isFinite(number) ? Optional.of(number) : expected("a number between -3.4e38 and 3.4e38");
    }

    Optional<Integer> whole(int min, int max) {
        double number = isNumber() ? tape.number(at) : Double.NaN;
        return number == Math.rint(number) && number >= min && number <= max
                ? Optional.of((int) number)
                : expected("a whole number from " + min + " to " + max);
    }

    Optional<Boolean> flag() {
        Kind kind = tape.kind(at);
        return kind == Kind.TRUE || kind == Kind.FALSE
                ? Optional.of(kind == Kind.TRUE)
                : expected("true or false without quotes");
    }

    <E extends Enum<E>> Optional<E> keyword(Class<E> type) {
        Optional<E> found = Keywords.find(type, textOrEmpty());
        if (found.isEmpty()) {
            List<String> valid = Keywords.of(type);
            problem("expected one of " + String.join(", ", valid) + ", but found " + this + "."
                    + (isText() ? Report.suggestion(textOrEmpty(), new Names(valid)) : ""));
        }
        return found;
    }

    /** The items of a list. Anything else counts as a list of one. */
    List<Node> items() {
        if (!isList()) {
            return List.of(this);
        }
        int[] items = tape.children(at);
        return new LazyList<>(items.length, i -> new Node(page, tape, items[i]));
    }

    List<Member> members(String wanted) {
        if (!isObject()) {
            expected(wanted + " in { }");
            return List.of();
        }
        int[] keys = tape.children(at);
        return new LazyList<>(keys.length, i -> member(keys[i]));
    }

    private Member member(int key) {
        return new Member(tape.text(key), new Node(page, tape, key), new Node(page, tape, tape.after(key)));
    }

    /**
     * The members of an object whose keys are names, with a problem for each name that is repeated. They are sorted,
     * because a tool that reorders keys must not change the rules.
     */
    List<Member> uniqueMembers(String wanted) {
        List<Member> members = members(wanted);
        if (members.size() > MAX_NAMES) {
            problem("expected " + wanted + ", but found " + members.size()
                    + " entries, which no rules have names for.");
            return List.of();
        }
        reportRepeats(members.stream().map(Member::key).toList());
        return members.stream().sorted(Comparator.comparing(Member::name)).toList();
    }

    /** The items of a list, with a problem for each name that is repeated. */
    List<Node> uniqueItems() {
        List<Node> items = items();
        reportRepeats(items);
        return items;
    }

    private static void reportRepeats(List<Node> names) {
        Map<String, Node> seen = new HashMap<>();
        for (Node name : names) {
            Node first = name.isText() ? seen.putIfAbsent(name.textOrEmpty(), name) : null;
            if (first != null) {
                name.repeats(first);
            }
            if (seen.size() > MAX_NAMES) {
                // Some of this many names must be unknown, and those are reported where they are used.
                return;
            }
        }
    }

    void repeats(Node first) {
        problem(this + " is a duplicate of the one at " + first.place() + ". Remove or rename one.");
    }

    @Override
    public String toString() {
        if (isNumber()) {
            String number = Double.toString(tape.number(at));
            return number.endsWith(".0") ? number.substring(0, number.length() - 2) : number;
        }
        return isText() ? Printable.quoted(tape.text(at)) : tape.text(at);
    }
}
