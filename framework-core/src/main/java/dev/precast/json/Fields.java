package dev.precast.json;

import dev.precast.internal.text.Names;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** An object with a fixed set of keys. Making one reports its unknown and repeated keys. */
final class Fields {
    /** The keys that no entry inherits. */
    private static final List<String> OWN = List.of("extends", "without", "formerly");

    private final Node object;
    private final Keys keys;
    private final Map<String, Node.Member> given = new HashMap<>();
    private final List<Node.Member> ignored = new ArrayList<>();
    private final Set<String> misspelt = new HashSet<>();
    private final Set<String> inherited = new HashSet<>();
    private final Set<String> dropped = new HashSet<>();
    private @Nullable Fields parent;

    /** Whether it extends an entry that cannot be read, which might have given any key. */
    private boolean isOrphan;

    Fields(Node object, Keys keys) {
        this.object = object;
        this.keys = keys;
        List<String> valid = keys.all();
        for (Node.Member member : object.members(keys.owner)) {
            String key = valid.contains(member.name()) ? member.name() : otherSpelling(member.name(), valid);
            if (key == null) {
                reportUnknown(member);
                ignored.add(member);
                continue;
            }
            Node.Member first = given.putIfAbsent(key, member);
            if (first != null) {
                member.key().repeats(first.key());
                ignored.add(member);
            }
        }
    }

    private void reportUnknown(Node.Member member) {
        Names valid = new Names(keys.all());
        valid.nearest(member.name()).ifPresent(misspelt::add);
        String advice = keys.advice(member.name());
        if (advice.isEmpty()) {
            advice = Report.suggestion(member.name(), valid);
        }
        if (advice.isEmpty()) {
            advice = " Use one of " + String.join(", ", keys.all()) + ".";
        }
        member.key().problem("unknown key " + member.key() + " in " + keys.owner + "." + advice);
    }

    private static @Nullable String otherSpelling(String written, List<String> valid) {
        String folded = Keywords.folded(written);
        return valid.stream()
                .filter(key -> key.toLowerCase(Locale.ROOT).equals(folded))
                .findFirst()
                .orElse(null);
    }

    boolean has(String key) {
        return given.containsKey(key);
    }

    /**
     * Whether the key is certainly absent. A key that may be misspelt has been reported already, and must not cause a
     * second problem.
     */
    boolean lacks(String key) {
        return object.isObject() && !isOrphan && !has(key) && !misspelt.contains(key);
    }

    Optional<Node> get(String key) {
        return member(key).map(Node.Member::value);
    }

    /** Null if it is not given. */
    @Nullable
    Node find(String key) {
        return get(key).orElse(null);
    }

    /** Empty if it is not given, or is not a time of zero or more. */
    Optional<Duration> time(String key) {
        return get(key).flatMap(Times::readNotNegative);
    }

    Optional<Node.Member> member(String key) {
        return Optional.ofNullable(given.get(key));
    }

    Optional<Node> required(String key, String example) {
        if (lacks(key)) {
            object.problem(keys.owner + " needs '" + key + "', such as \"" + key + "\": " + example + ".");
        }
        return get(key);
    }

    /** The one key of these that is given. */
    Optional<String> exactlyOne(List<String> choices) {
        if (choices.stream().allMatch(this::lacks)) {
            object.problem(keys.owner + " needs one of " + String.join(", ", choices) + ".");
        }
        return atMostOne(choices);
    }

    Optional<String> atMostOne(List<String> choices) {
        List<String> chosen = choices.stream().filter(this::has).toList();
        if (chosen.size() > 1) {
            refuse(chosen.get(1), "cannot stand beside '" + chosen.get(0) + "'. Keep one of the two.");
        }
        return chosen.stream().findFirst();
    }

    boolean flag(String key) {
        return get(key).flatMap(Node::flag).orElse(false);
    }

    <E extends Enum<E>> Optional<E> keyword(String key, Class<E> type) {
        return get(key).flatMap(node -> node.keyword(type));
    }

    List<Node> items(String key) {
        return get(key).map(Node::items).orElse(List.of());
    }

    List<Node> uniqueItems(String key) {
        return get(key).map(Node::uniqueItems).orElse(List.of());
    }

    List<Node.Member> uniqueMembers(String key, String wanted) {
        return get(key).map(node -> node.uniqueMembers(wanted)).orElse(List.of());
    }

    /**
     * Takes each of the parent's keys that this entry neither gives nor lists under {@code without}. Null means that
     * the parent cannot be read.
     */
    void inherit(@Nullable Fields from) {
        parent = from;
        isOrphan = from == null || from.isOrphan || !from.object.isObject();
        for (Node name : uniqueItems("without")) {
            String key = otherSpelling(name.text("a key in quotes").orElse(""), keys.all());
            if (name.isText() && !isOrphan && (key == null || OWN.contains(key) || (from != null && from.lacks(key)))) {
                name.problem("'without' names " + name + ", but it inherits no such key.");
            } else if (key != null) {
                dropped.add(key);
            }
        }
        // Inherited times would replace the lengths that this entry has just written.
        if (given.containsKey("phases") || given.containsKey("steps")) {
            dropped.add("times");
        }
        if (from != null) {
            misspelt.addAll(from.misspelt);
            for (String key : from.given.keySet()) {
                if (!OWN.contains(key)
                        && !dropped.contains(key)
                        && given.putIfAbsent(key, from.given.get(key)) == null) {
                    inherited.add(key);
                }
            }
        }
    }

    /** False if a problem in this entry or an ancestor may have lost a key. */
    boolean isComplete() {
        return !isOrphan && misspelt.isEmpty();
    }

    /** Like {@link #uniqueMembers}, for a key whose members are inherited one by one. */
    List<Node.Member> mergedMembers(String key, String wanted) {
        if (parent == null || dropped.contains(key)) {
            return uniqueMembers(key, wanted);
        }
        List<Node.Member> members = new ArrayList<>(parent.mergedMembers(key, wanted));
        if (!inherited.contains(key)) {
            members.addAll(uniqueMembers(key, wanted));
        }
        Map<String, Node.Member> latest = new TreeMap<>();
        for (Node.Member member : members) {
            latest.put(member.name(), member);
        }
        return List.copyOf(latest.values());
    }

    /** The names that its ancestors give under a key whose members are inherited one by one. */
    Set<String> inheritedNames(String key, String wanted) {
        Set<String> names = new TreeSet<>();
        if (parent != null && !dropped.contains(key)) {
            for (Node.Member member : parent.mergedMembers(key, wanted)) {
                names.add(member.name());
            }
        }
        return names;
    }

    /** Reports the key if it is given and is not an empty list. */
    void refuseIf(boolean contradicts, String key, String reason) {
        if (contradicts && !items(key).isEmpty()) {
            refuse(key, reason);
        }
    }

    /** Reports the key, if it is given. */
    void refuse(String key, String reason) {
        Node.Member member = given.get(key);
        if (member != null && inherited.contains(key)) {
            get("extends")
                    .orElseThrow()
                    .problem("'" + key + "', which this inherits from "
                            + member.key().place() + ", " + reason + " To drop it, list it under 'without'.");
        } else if (member != null) {
            member.key().problem("'" + key + "' " + reason);
        }
    }

    /** The members under unknown and repeated keys. */
    List<Node.Member> ignored() {
        return ignored;
    }
}
