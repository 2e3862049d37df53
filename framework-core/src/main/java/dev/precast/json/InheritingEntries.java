package dev.precast.json;

import dev.precast.id.Definition;
import dev.precast.internal.text.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The entries of one section, which may extend each other. */
final class InheritingEntries {
    static final int MAX_DEPTH = 8;

    /** An entry with all that it inherits, and the bytes that writing it out would take. */
    private record Resolved(Fields fields, int size) {}

    private final Keys keys;
    private final Namespace<?> names;
    private final Syntax syntax;
    private final Map<String, Node> bodies = new HashMap<>();
    private final Map<String, String> parents = new HashMap<>();
    private final Set<String> extended = new HashSet<>();
    private final Map<String, Resolved> resolved = new HashMap<>();

    InheritingEntries(Keys keys, Namespace<?> names, Syntax syntax) {
        this.keys = keys;
        this.names = names;
        this.syntax = syntax;
    }

    /** Records an entry in the first pass over the files. */
    void declare(String name, Node body) {
        if (bodies.putIfAbsent(name, body) == null && body.isObject()) {
            for (Node.Member member : body.members("keys")) {
                if (member.key().isKeyword("extends")
                        && parents.putIfAbsent(name, member.value().textOrEmpty()) == null) {
                    extended.add(member.value().textOrEmpty());
                }
            }
        }
    }

    /** Whether another entry extends it, so that its nodes are needed after it has been read. */
    boolean isExtended(String name) {
        return extended.contains(name);
    }

    Fields fieldsOf(String name, Node body) {
        return (isExtended(name) && body.equals(bodies.get(name)) ? ancestor(name, body) : resolve(name, body)).fields;
    }

    private Resolved ancestor(String name, Node body) {
        Resolved known = resolved.get(name);
        if (known == null) {
            known = resolve(name, body);
            resolved.put(name, known);
        }
        return known;
    }

    private Resolved resolve(String name, Node body) {
        Fields fields = new Fields(body, keys);
        Node link = fields.find("extends");
        fields.refuseIf(fields.lacks("extends"), "without", "needs 'extends'.");
        Resolved parent = link == null ? null : parent(name, link);
        if (link != null) {
            fields.inherit(parent == null ? null : parent.fields);
        }
        int own = isExtended(name) ? body.size() : 0;
        return new Resolved(fields, parent == null ? own : parent.size + own);
    }

    private @Nullable Resolved parent(String heir, Node link) {
        String name = link.textOrEmpty();
        Node body = bodies.get(name);
        if (body == null) {
            Definition known = names.use(link).orElse(null);
            if (known != null && known.name().equals(name)) {
                link.problem(link + " is defined in code. An entry can extend only one that these files define.");
            }
            return null;
        }
        if (!hasShortAncestry(heir, link)) {
            return null;
        }
        Resolved parent = ancestor(name, body);
        if (!syntax.take(parent.size)) {
            link.problem("with what it inherits written out, the set is larger than " + Syntax.MAX_SET_MEBIBYTES
                    + " MiB. Extend a smaller entry.");
            return null;
        }
        return parent;
    }

    private boolean hasShortAncestry(String heir, Node link) {
        List<String> line = new ArrayList<>(List.of(heir));
        for (String next = link.textOrEmpty(); next != null; next = parents.get(next)) {
            boolean repeats = line.contains(next);
            line.add(next);
            if (repeats || line.size() > MAX_DEPTH + 1) {
                link.problem("'extends' "
                        + (repeats ? "goes round in a circle" : "goes more than " + MAX_DEPTH + " levels deep") + " ("
                        + Printable.line(String.join(" -> ", line), 1000) + "). "
                        + (repeats ? "Break the loop." : "Leave out a level."));
                return false;
            }
        }
        return true;
    }
}
