package dev.precast.rules;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.id.Definition;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.Printable;
import dev.precast.internal.text.SharedLimits;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the definition that a save or a recording means by a name which the rules no longer use. */
final class FormerNames {
    private static final Set<String> STORED_KINDS =
            Set.of("tag", "cue", "attribute", "variable", "effect", "ability", "archetype");
    private static final String COOLDOWN = "Cooldown.";

    private final Map<Definition, Definition> definitions;
    private final Set<String> present = new HashSet<>();
    private final Map<String, Definition> renamed = new HashMap<>();

    FormerNames(Map<Definition, List<String>> declared, Map<Definition, Definition> definitions, Problems problems) {
        this.definitions = definitions;
        if (!declared.isEmpty()) {
            definitions.keySet().forEach(definition -> present.add(key(definition, definition.name())));
            declared.forEach(
                    (reference, names) -> declare(requireNonNull(definitions.get(reference)), names, problems));
            renameCooldownTags(declared);
            renameTagsUnderRenamedTags();
        }
    }

    /** The renamed definition if the argument has a former name; otherwise the argument itself. */
    Definition follow(Definition stored) {
        return renamed.isEmpty() ? stored : renamed.getOrDefault(key(stored, stored.name()), stored);
    }

    private static String key(Definition ofKind, String name) {
        return ofKind.kind() + " " + name;
    }

    private void declare(Definition definition, List<String> names, Problems problems) {
        // An array or a vector is stored as its variables.
        List<Definition> stored = STORED_KINDS.contains(definition.kind())
                ? List.of(definition)
                : definition.dependencies().stream()
                        .filter(part -> part instanceof Variable && part.name().startsWith(definition.name() + "."))
                        .toList();
        problems.require(
                !stored.isEmpty(),
                definition,
                "is never stored by name, so it has no use for former names. Drop them.");
        problems.require(
                names.size() <= SharedLimits.FORMER_NAMES,
                definition,
                "has more than " + SharedLimits.FORMER_NAMES + " former names. Drop the oldest.");
        for (String name : names) {
            problems.require(
                    Letters.isName(name, Definition.MAX_NAME_LENGTH) && !("." + name + ".").contains(".."),
                    definition,
                    "has the former name " + Printable.quoted(name) + ", which is not a valid name.");
            for (Definition part : stored) {
                String key =
                        key(part, name + part.name().substring(definition.name().length()));
                Definition rival = renamed.putIfAbsent(key, part);
                problems.require(
                        !present.contains(key) && (rival == null || rival.equals(part)),
                        definition,
                        "has the former name " + Printable.quoted(name)
                                + ", but that is a present or former name of another " + part.kind()
                                + ". A save could mean either, so keep it for one.");
            }
        }
    }

    private void renameCooldownTags(Map<Definition, List<String>> declared) {
        declared.forEach((reference, names) -> {
            if (definitions.get(reference) instanceof Ability ability) {
                names.forEach(name -> imply(ability.cooldownTag(), COOLDOWN + name));
            }
        });
    }

    private void renameTagsUnderRenamedTags() {
        Map<Definition, List<String>> namesOfTags = new HashMap<>();
        new TreeMap<>(renamed).forEach((key, definition) -> {
            if (definition instanceof Tag) {
                namesOfTags
                        .computeIfAbsent(definition, tag -> new ArrayList<>())
                        .add(key.substring(key.indexOf(' ') + 1));
            }
        });
        for (Definition definition : definitions.keySet()) {
            for (Tag above = definition instanceof Tag tag ? tag.parent() : null;
                    above != null;
                    above = above.parent()) {
                String rest = definition.name().substring(above.name().length());
                namesOfTags.getOrDefault(above, List.of()).forEach(name -> imply(definition, name + rest));
            }
        }
    }

    /** A name that is still in use, or was declared as a former name, takes priority over an implied one. */
    private void imply(Definition definition, String name) {
        if (!present.contains(key(definition, name))) {
            renamed.putIfAbsent(key(definition, name), definition);
        }
    }
}
