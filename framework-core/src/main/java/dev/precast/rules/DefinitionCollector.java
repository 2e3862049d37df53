package dev.precast.rules;

import dev.precast.id.Definition;
import dev.precast.internal.text.Names;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows definitions to all that they mention, and checks that each name has exactly one meaning. */
final class DefinitionCollector {
    private DefinitionCollector() {}

    /** Maps each name to its definition, in the order first met. */
    static Map<Definition, Definition> collect(List<Definition> roots, Problems problems) {
        Map<Definition, Definition> defined = new LinkedHashMap<>();
        Set<Definition> referenced = new LinkedHashSet<>();
        Set<Definition> visited = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Definition> queue = new ArrayDeque<>(roots);
        while (!queue.isEmpty()) {
            Definition next = queue.remove();
            if (next.isReference()) {
                referenced.add(next);
            } else if (visited.add(next)) {
                Definition first = defined.putIfAbsent(next, next);
                problems.require(
                        first == null
                                || (first.getClass() == next.getClass()
                                        && first.settings().equals(next.settings())),
                        next,
                        "is defined twice, differently. Rename one, or define it once and use ref(name) elsewhere.");
                queue.addAll(next.dependencies());
            }
        }
        for (Definition reference : referenced) {
            if (!defined.containsKey(reference)) {
                List<String> names = defined.keySet().stream()
                        .filter(other -> other.kind().equals(reference.kind()))
                        .map(Definition::name)
                        .toList();
                problems.add(
                        reference,
                        "is used but never defined. "
                                + Names.nearest(reference.name(), names)
                                        .map(name -> "Did you mean '" + name + "'? If not, add")
                                        .orElse("Add")
                                + " its definition to the rules.");
            }
        }
        Map<String, Integer> counts = new HashMap<>();
        for (Definition definition : defined.keySet()) {
            problems.require(
                    counts.merge(definition.kind(), 1, Integer::sum) != Rules.MAX_DEFINITIONS + 1,
                    definition,
                    "is one too many: rules hold at most " + Rules.MAX_DEFINITIONS + " of a kind.");
        }
        return defined;
    }
}
