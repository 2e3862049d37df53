package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.Archetype;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.Digests;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** A hash of each definition and setting of some rules, by its label. The fingerprints are hashes of these. */
final class RulesDigests {
    final SortedMap<String, String> whole = new TreeMap<>();

    /** Without the numbers that a retune may change. */
    final SortedMap<String, String> schema = new TreeMap<>();

    private final Rules rules;

    /** The rules must have passed validation. */
    RulesDigests(Rules rules) {
        this.rules = rules;
        forEachPart(false, (label, part) -> {
            Digests both = Digests.of(part, rules::isSecret);
            whole.put(label, both.whole());
            schema.put(label, both.schema());
        });
    }

    /** Visits each part that the fingerprint covers, in no set order, with its label and the code that writes its settings. */
    private void forEachPart(boolean withServerOnly, BiConsumer<String, Consumer<SettingsWriter>> visitor) {
        for (Definition definition : rules.definitions.values()) {
            if (!(definition instanceof Tuning) && (withServerOnly || !rules.isServerOnly(definition))) {
                visitor.accept(
                        definition.kind() + " '" + definition.name() + "'",
                        out -> write(definition, rules::settings, out));
            }
        }
        visitor.accept("the tick rate", out -> out.put("hertz", rules.tickRate()));
        visitor.accept("the limit on effects per actor", out -> out.put("effects", rules.maxEffectsPerActor()));
        visitor.accept("the limit on assigned actors", out -> out.put("actors", rules.maxAssignedActors()));
        visitor.accept("the position", out -> out.put("variables", rules.position()));
        visitor.accept(
                "what is hidden from enemies",
                out -> out.put(
                                "teamOnly",
                                rules.teamOnly.stream()
                                        .sorted(Comparator.comparing(Definition::kind)
                                                .thenComparing(Definition::name))
                                        .toList())
                        .put("concealedBy", rules.concealingTags()));
        List<Definition> hooks = rules.executionHooks().stream()
                .filter(hook -> withServerOnly || !rules.isServerOnly(hook))
                .toList();
        visitor.accept("the order of execution hooks", out -> out.put("hooks", hooks));
        visitor.accept("the order and reach of systems", this::writeSystems);
    }

    /** A retune cannot change the fields of a game's own class, so everything that such a class writes counts as schema. */
    static void write(Definition definition, Function<Ability, AbilitySettings> traits, SettingsWriter out) {
        if (definition instanceof Ability ability) {
            traits.apply(ability).writeTo(out);
        }
        if (Validator.OPEN_KINDS.stream().anyMatch(kind -> kind.isInstance(definition))) {
            out.put("own", Digests.of(definition::writeTo).whole());
        } else {
            definition.writeTo(out);
        }
    }

    private void writeSystems(SettingsWriter out) {
        List<Archetype> archetypes = rules.all(Archetype.class);
        for (GameSystem system : rules.all(GameSystem.class)) {
            out.put("system", system.name())
                    .put("runsOn", archetypes.stream().filter(system::runsOn).toList());
        }
    }

    /** Also covers server-only definitions and numbers, so it must never leave the server. */
    Map<String, String> withSecrets() {
        Map<String, String> all = new HashMap<>();
        forEachPart(true, (label, part) -> all.put(label, Digests.of(part).whole()));
        return all;
    }
}
