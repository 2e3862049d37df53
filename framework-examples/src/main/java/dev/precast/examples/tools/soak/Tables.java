package dev.precast.examples.tools.soak;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.Tuning;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Rules;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hands out the abilities of {@code tables.json}. It is a fixed file, since kits also run in a page, which has no parser. */
final class Tables {
    private static final DefinitionFiles FILE =
            DefinitionFiles.readResources(Tables.class, "/dev/precast/examples/tools/soak/tables.json");

    private final Dice dice;
    private final boolean fights;
    private final boolean hasMovers;

    /** The settings that the file hands to each ability's class, until the kit takes them. */
    private final Map<Ability, AbilityBuilder> unused = new LinkedHashMap<>();

    private final List<Definition> needed = new ArrayList<>();

    Tables(Dice dice, boolean fights, boolean hasMovers) {
        this.dice = dice;
        this.fights = fights;
        this.hasMovers = hasMovers;
        for (Definition definition : FILE.withClass("Drafted", this::keep).definitions()) {
            String name = definition.name();
            if (name.equals("venom")
                    || (fights && name.equals("slow-venom"))
                    || (hasMovers && (name.equals("bolt") || name.equals("flight")))) {
                needed.add(definition);
                stretch(definition);
            }
        }
    }

    private Ability keep(AbilityBuilder settings) {
        Ability ability = new Ability(settings);
        unused.put(ability, settings);
        return ability;
    }

    /** One that suits the kit, by its name; null if none is left. */
    Map.@Nullable Entry<String, AbilityBuilder> take(boolean lasts) {
        List<Ability> suitable = unused.keySet().stream()
                .filter(ability -> switch (FILE.text(ability).getOrDefault("needs", "")) {
                    case "fights" -> fights;
                    case "movers" -> hasMovers;
                    case "time to move" -> hasMovers && lasts;
                    default -> true;
                })
                .toList();
        if (suitable.isEmpty()) {
            return null;
        }
        Ability taken = dice.pick(suitable);
        stretch(taken);
        return Map.entry(taken.name(), requireNonNull(unused.remove(taken)));
    }

    private void stretch(Definition definition) {
        if (definition instanceof Ability ability) {
            Map<String, Magnitude> numbers = new HashMap<>();
            AbilityTraits.of(ability, null)
                    .numbers()
                    .forEach((name, number) -> numbers.put(name, number.times(dice.stretch)));
            needed.add(Tuning.of(ability.name()).withNumbers(numbers));
        }
    }

    void addTo(Rules.Builder rules) {
        needed.forEach(rules::add);
    }
}
