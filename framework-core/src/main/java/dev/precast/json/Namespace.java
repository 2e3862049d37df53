package dev.precast.json;

import dev.precast.id.Definition;
import dev.precast.internal.text.Printable;
import dev.precast.rules.Rules;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** The names of one kind that a set of files may use, and where each was declared. */
final class Namespace<T extends Definition> {
    private final String kind;
    private final String remedy;
    private final Function<String, T> byName;
    private final Map<Definition, String> origins;
    private final Map<String, Node> declared = new HashMap<>();
    private final Set<String> valid = new TreeSet<>();
    private final Set<String> excused = new HashSet<>();
    private boolean open;

    Namespace(String kind, String remedy, Function<String, T> byName, Map<Definition, String> origins) {
        this.kind = kind;
        this.remedy = remedy;
        this.byName = byName;
        this.origins = origins;
    }

    /** Lets every name pass: the declarations are in the game's code, or in a file that could not be read. */
    Namespace<T> open() {
        open = true;
        return this;
    }

    /** Makes a name usable without a declaration. */
    void allow(String name) {
        valid.add(name);
    }

    /** Lets a name pass whose declaration has a problem of its own, so that one mistake is one problem. */
    void excuse(String name) {
        excused.add(name);
    }

    Optional<T> declare(Node name) {
        Optional<T> made = nameIn(name).flatMap(text -> {
            excuse(text);
            return make(text, name);
        });
        made.ifPresent(definition -> {
            Node first = declared.putIfAbsent(definition.name(), name);
            if (first != null) {
                name.repeats(first);
            } else if (declared.size() <= Rules.MAX_DEFINITIONS) {
                allow(definition.name());
                origins.put(definition, name.place());
            } else if (declared.size() == Rules.MAX_DEFINITIONS + 1) {
                name.problem(
                        definition + " is one too many: rules hold at most " + Rules.MAX_DEFINITIONS + " of a kind.");
            }
        });
        return made;
    }

    /** A reference to what the node names. */
    Optional<T> use(Node name) {
        return nameIn(name).flatMap(text -> {
            if (!valid.contains(text) && excused.contains(text)) {
                return Optional.of(byName.apply("excused"));
            }
            if (!valid.contains(text) && !open) {
                String suggestion = Report.suggestion(text, valid);
                name.problem("unknown " + kind + " " + name + "."
                        + (suggestion.isEmpty() ? " Add" : suggestion + " If not, add") + " it " + remedy + ".");
                return Optional.empty();
            }
            Optional<T> reference = make(text, name);
            reference.ifPresent(definition -> origins.putIfAbsent(definition, name.place()));
            return reference;
        });
    }

    List<T> useAll(List<Node> names) {
        return names.stream().flatMap(name -> use(name).stream()).toList();
    }

    private Optional<String> nameIn(Node name) {
        return name.text("the name of " + ("aeiou".indexOf(kind.charAt(0)) < 0 ? "a " : "an ") + kind + " in quotes");
    }

    private Optional<T> make(String text, Node name) {
        try {
            return Optional.of(byName.apply(text));
        } catch (IllegalArgumentException e) {
            name.problem(Printable.line(String.valueOf(e.getMessage()), 2 * Definition.MAX_NAME_LENGTH));
            return Optional.empty();
        }
    }
}
