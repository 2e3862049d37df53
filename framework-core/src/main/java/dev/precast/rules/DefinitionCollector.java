package dev.precast.rules;

import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.Grantable;
import dev.precast.id.Definition;
import dev.precast.internal.canonical.Digests;
import dev.precast.internal.text.Names;
import dev.precast.internal.text.SharedLimits;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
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
    private final Problems problems;
    private final Map<Definition, Definition> defined = new LinkedHashMap<>();
    private final Set<Definition> referenced = new LinkedHashSet<>();
    private final Set<Definition> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Definition> unfollowed = new ArrayDeque<>();
    private int tags;

    private DefinitionCollector(Problems problems) {
        this.problems = problems;
    }

    /** Maps each name to its definition, in the order first met. */
    static Map<Definition, Definition> collect(List<Definition> roots, Problems problems) {
        DefinitionCollector collector = new DefinitionCollector(problems);
        roots.forEach(collector::meet);
        while (!collector.unfollowed.isEmpty()) {
            collector.unfollowed.remove().dependencies().forEach(collector::meet);
        }
        collector.reportUndefined();
        DefinitionCounts.check(collector.defined.keySet(), problems);
        return collector.defined;
    }

    private void meet(Definition next) {
        if (next.isReference()) {
            referenced.add(next);
        } else if (next instanceof Tag) {
            meetTag(next);
        } else if (visited.add(next)) {
            Definition first = defined.putIfAbsent(next, next);
            if (first != null) {
                compare(first, next);
            }
            unfollowed.add(next);
        }
    }

    private void compare(Definition first, Definition second) {
        problems.require(
                first.getClass() == second.getClass()
                        && digestOf(first).equals(digestOf(second))
                        && areDrawnAlike(first, second),
                second,
                "is defined twice, differently. Rename one, or define it once and use ref(name) elsewhere.");
    }

    /** The digests leave out a variable's smoothing, so it is compared here. */
    private static boolean areDrawnAlike(Definition first, Definition second) {
        return !(first instanceof Variable one && second instanceof Variable other)
                || (one.fadeTime().equals(other.fadeTime()) && one.snapDistance() == other.snapDistance());
    }

    private static String digestOf(Definition definition) {
        return Digests.of(out -> RulesDigests.write(definition, ability -> AbilitySettings.of(ability, null), out))
                .whole();
    }

    // A tag is nothing but its name, and each mention may be a new object, so only the first is kept.
    private void meetTag(Definition tag) {
        if (defined.putIfAbsent(tag, tag) == null) {
            problems.require(++tags != SharedLimits.TAGS_IN_ALL + 1, tag, SharedLimits.TOO_MANY_TAGS);
            unfollowed.add(tag);
        }
    }

    private void reportUndefined() {
        Map<String, Names> namesByKind = new HashMap<>();
        for (Definition reference : referenced) {
            if (defined.containsKey(reference)) {
                continue;
            }
            if (reference.equals(Physics.SIGHT)) {
                problems.add(
                        reference,
                        "is missing, and this needs physics. Add Bodies to the rules, or a Physics of your own.");
            } else if (reference.kind().equals("class")) {
                problems.add(
                        reference,
                        "is not registered. Call withClass(\"" + reference.name()
                                + "\", ...) on the definition files.");
            } else {
                problems.add(
                        reference,
                        "is used but never defined. "
                                + namesByKind
                                        .computeIfAbsent(reference.kind(), this::namesOf)
                                        .nearest(reference.name())
                                        .map(name -> "Did you mean '" + name + "'? If not, add")
                                        .orElse("Add")
                                + " its definition to the rules."
                                + (isOnlyTuned(reference)
                                        ? " An entry with no 'shape' only tunes an ability in code, and so does an entry that extends it."
                                        : ""));
            }
        }
    }

    private boolean isOnlyTuned(Definition reference) {
        return reference instanceof Grantable && defined.containsKey(Tuning.of(reference.name()));
    }

    private Names namesOf(String kind) {
        return new Names(defined.keySet().stream()
                .filter(definition -> definition.kind().equals(kind))
                .map(Definition::name)
                .toList());
    }
}
