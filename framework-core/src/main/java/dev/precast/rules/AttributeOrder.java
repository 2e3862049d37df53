package dev.precast.rules;

import static java.util.Objects.requireNonNull;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Modifier;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Sorts attributes so that each comes after its bounds, its inputs and whatever its live modifiers read. */
final class AttributeOrder {
    private static final Comparator<Definition> BY_NAME = Comparator.comparing(Definition::name);

    private AttributeOrder() {}

    static List<Attribute> sort(Rules rules, Problems problems) {
        Map<Definition, Set<Definition>> waitsFor = prerequisites(rules);
        Map<Definition, List<Definition>> unlocks = new HashMap<>();
        TreeSet<Definition> ready = new TreeSet<>(rules.order());
        waitsFor.forEach((attribute, needs) -> {
            needs.forEach(need ->
                    unlocks.computeIfAbsent(need, key -> new ArrayList<>()).add(attribute));
            if (needs.isEmpty()) {
                ready.add(attribute);
            }
        });
        List<Attribute> order = new ArrayList<>();
        while (!ready.isEmpty()) {
            Definition next = requireNonNull(ready.pollFirst());
            order.add(rules.resolve(Attribute.class, next));
            waitsFor.remove(next);
            for (Definition dependent : unlocks.getOrDefault(next, List.of())) {
                Set<Definition> needs = requireNonNull(waitsFor.get(dependent));
                if (needs.remove(next) && needs.isEmpty()) {
                    ready.add(dependent);
                }
            }
        }
        if (!waitsFor.isEmpty()) {
            reportCycle(waitsFor, problems);
        }
        return order;
    }

    private static Map<Definition, Set<Definition>> prerequisites(Rules rules) {
        Map<Definition, Set<Definition>> waitsFor = new TreeMap<>(BY_NAME);
        for (Attribute attribute : rules.all(Attribute.class)) {
            Set<Definition> needs = new TreeSet<>(BY_NAME);
            attribute.dependencies().stream()
                    .filter(Attribute.class::isInstance)
                    .forEach(needs::add);
            attribute.route().forEach(needs::remove);
            waitsFor.put(attribute, needs);
        }
        for (Effect effect : rules.all(Effect.class)) {
            if (rules.settings(effect).isInstant() || rules.settings(effect).period() != null) {
                continue;
            }
            for (Modifier modifier : rules.settings(effect).modifiers()) {
                for (Read read : modifier.magnitude().isLive() ? Read.of(modifier.magnitude()) : List.<Read>of()) {
                    boolean ownBase = read.isBase() && read.subject().equals(modifier.attribute());
                    if (read.subject() instanceof Attribute && !read.isFromSource() && !ownBase) {
                        requireNonNull(waitsFor.get(modifier.attribute())).add(read.subject());
                    }
                }
            }
        }
        return waitsFor;
    }

    private static void reportCycle(Map<Definition, Set<Definition>> waitsFor, Problems problems) {
        Set<Definition> walked = new LinkedHashSet<>();
        Definition at = waitsFor.keySet().iterator().next();
        while (walked.add(at)) {
            at = requireNonNull(waitsFor.get(at)).iterator().next();
        }
        Definition start = at;
        String cycle = walked.stream()
                .skip(new ArrayList<>(walked).indexOf(start))
                .map(Definition::name)
                .collect(Collectors.joining(" -> "));
        problems.add(
                start,
                "depends on itself (" + cycle + " -> " + start.name()
                        + ") through bounds, derivations or live modifiers. Break the loop.");
    }
}
