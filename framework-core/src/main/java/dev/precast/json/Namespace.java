package dev.precast.json;

import dev.precast.id.Definition;
import dev.precast.internal.text.Names;
import dev.precast.internal.text.Printable;
import dev.precast.rules.Rules;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The names of one kind that a set of files may use, and where each was declared. */
final class Namespace<T extends Definition> {
    private final String kind;
    private final String wanted;
    private final String remedy;
    private final Function<String, T> byName;
    private final Map<Definition, String> origins;

    /** Returned for an excused name. The set of files will be refused anyway. */
    private final T standIn;

    private final Map<String, Node> declared = new HashMap<>();

    /** One reference for each name, which all its uses share. */
    private final Map<String, T> valid = new HashMap<>();

    private final Set<String> excused = new HashSet<>();
    private List<Namespace<?>> kinds = List.of();
    private int longestName = Definition.MAX_NAME_LENGTH;
    private boolean declaredByUse;
    private boolean open;
    private int letPass;
    private @Nullable Names suggestions;

    Namespace(String kind, String remedy, Function<String, T> byName, Map<Definition, String> origins) {
        this.kind = kind;
        wanted = "the name of " + withArticle(kind) + " in quotes";
        this.remedy = remedy;
        this.byName = byName;
        this.origins = origins;
        standIn = byName.apply("excused");
    }

    /** For a kind whose names must leave room for the tag that is made from them. */
    Namespace<T> withLongestName(int length) {
        longestName = length;
        return this;
    }

    /** For a kind that the game's code declares, so that a file may use any name. */
    Namespace<T> declaredByUse() {
        declaredByUse = true;
        return this;
    }

    /** Gives it the other kinds, so that a message can say that an unknown name belongs to one of them. */
    void setKinds(List<Namespace<?>> all) {
        kinds = all;
    }

    /** Stops reporting unknown names, after a problem that leaves it unclear which names are declared. */
    void open() {
        open = true;
    }

    /** Makes a name usable without a declaration. */
    void allow(T definition) {
        valid.putIfAbsent(definition.name(), definition);
    }

    int size() {
        return valid.size();
    }

    /** Accepts a name whose declaration has a problem of its own, so that one mistake is reported once. */
    void excuse(String name) {
        if (excused.size() < Node.MAX_NAMES) {
            excused.add(name);
        } else {
            open();
        }
    }

    /** Whether the limit on names has been passed and reported. No more names are declared after that. */
    boolean isOverfull() {
        return declared.size() > Rules.MAX_DEFINITIONS;
    }

    Optional<T> declare(Node name) {
        if (isOverfull()) {
            return Optional.empty();
        }
        Optional<T> made = nameIn(name).flatMap(text -> {
            excuse(text);
            return make(text, name);
        });
        made.ifPresent(definition -> {
            Node first = declared.putIfAbsent(definition.name(), name);
            if (first != null) {
                name.repeats(first);
            } else if (isOverfull()) {
                open();
                name.problem(
                        definition + " is one too many: rules hold at most " + Rules.MAX_DEFINITIONS + " of a kind.");
            } else {
                allow(definition);
                origins.put(definition, name.place());
            }
        });
        return made;
    }

    /** A reference to what the node names. */
    Optional<T> use(Node name) {
        return nameIn(name).flatMap(text -> {
            T known = valid.get(text);
            if (known == null) {
                return useUndeclared(text, name);
            }
            origins.computeIfAbsent(known, first -> name.place());
            return Optional.of(known);
        });
    }

    private Optional<T> useUndeclared(String text, Node name) {
        if (declaredByUse && !isOverfull()) {
            return declare(name);
        }
        if (excused.contains(text) || isOverfull() || (open && couldBeDeclared(text, name))) {
            return Optional.of(standIn);
        }
        if (!open) {
            if (suggestions == null) {
                suggestions = new Names(new TreeSet<>(valid.keySet()));
            }
            String suggestion = Report.suggestion(text, suggestions);
            suggestion = suggestion.isEmpty() ? withPrefix(text) : suggestion;
            name.problem("unknown " + kind + " " + name + "." + otherKind(text)
                    + (suggestion.isEmpty() ? " Add" : suggestion + " If not, add") + " it " + remedy + ".");
        }
        return Optional.empty();
    }

    /** Offers {@code State.Stunned} for {@code Stunned}. */
    private String withPrefix(String text) {
        String ending = "." + text;
        for (String known : new TreeSet<>(valid.keySet())) {
            if (known.toLowerCase(Locale.ROOT).endsWith(ending.toLowerCase(Locale.ROOT))) {
                return " Did you mean '" + known + "'?";
            }
        }
        return "";
    }

    private String otherKind(String text) {
        for (Namespace<?> other : kinds) {
            if (other.declared.containsKey(text)) {
                return " That is the name of " + withArticle(other.kind) + ", but " + withArticle(kind)
                        + " belongs here.";
            }
        }
        return "";
    }

    private static String withArticle(String kind) {
        return ("aeiou".indexOf(kind.charAt(0)) < 0 ? "a " : "an ") + kind;
    }

    // Making a tag makes all its parents, which is too slow to repeat without limit for a set that will be refused.
    private boolean couldBeDeclared(String text, Node name) {
        return ++letPass > Report.MAX_PROBLEMS || make(text, name).isPresent();
    }

    List<T> useAll(List<Node> names) {
        return names.stream().flatMap(name -> use(name).stream()).toList();
    }

    private Optional<String> nameIn(Node name) {
        return name.text(wanted);
    }

    private Optional<T> make(String text, Node name) {
        if (text.length() > longestName) {
            name.problem("the " + kind + " name " + name + " is too long. Use at most " + longestName + " characters.");
            return Optional.empty();
        }
        try {
            return Optional.of(byName.apply(text));
        } catch (IllegalArgumentException e) {
            name.problem(Printable.line(String.valueOf(e.getMessage()), 2 * Definition.MAX_NAME_LENGTH));
            return Optional.empty();
        }
    }
}
