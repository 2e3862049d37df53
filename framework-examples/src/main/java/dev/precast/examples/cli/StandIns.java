package dev.precast.examples.cli;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.Tuning;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Level;
import dev.precast.bodies.Mover;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Physics;
import dev.precast.rules.Rules;
import dev.precast.shape.CastTimeAbility;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes the place of the game's code, so that files can be built into rules alone. Each stand-in suits any use that some
 * real definition could suit, so whatever the rules then refuse is the files' own fault.
 */
final class StandIns {
    private StandIns() {}

    /** A reference for each name that these use and do not define. */
    static List<Definition> missingFrom(List<Definition> definitions) {
        Set<Definition> missing = new LinkedHashSet<>();
        for (Definition definition : definitions) {
            List<Definition> used = definition.isReference() ? List.of(definition) : definition.dependencies();
            used.stream().filter(Definition::isReference).forEach(missing::add);
        }
        definitions.stream().filter(definition -> !definition.isReference()).forEach(missing::remove);
        return List.copyOf(missing);
    }

    static Rules rulesOf(DefinitionFiles files, List<Definition> missing) {
        Set<Definition> usedByEffects = new HashSet<>();
        Map<String, Tuning> tunings = new HashMap<>();
        for (Definition definition : files.definitions()) {
            if (definition instanceof Effect) {
                usedByEffects.addAll(definition.dependencies());
            } else if (definition instanceof Tuning tuning) {
                tunings.put(tuning.name(), tuning);
            }
        }
        // Only the variables that costs are paid from are declared in a file.
        Set<Definition> declared = new HashSet<>(files.definitions());
        Rules.Builder rules =
                Rules.builder().position(Variable.ofVector2("precast.check").build());
        DefinitionFiles withClasses = files;
        for (Definition reference : missing) {
            String name = reference.name();
            if (reference.kind().equals("class")) {
                withClasses = withClasses.withClass(name, Ability::new);
            } else if (reference.equals(Physics.SIGHT)) {
                addBodies(rules, Stream.concat(files.definitions().stream(), missing.stream()));
            } else if (reference instanceof Variable) {
                rules.add(
                        declared.contains(reference)
                                ? Variable.ofLong(name).build()
                                : Variable.ofAngle(name)
                                        .scope(usedByEffects.contains(reference) ? Scope.EFFECT : Scope.ACTOR)
                                        .visibility(Visibility.PUBLIC)
                                        .build());
            } else {
                rules.add(reference instanceof Grantable ? ability(name, tunings.get(name)) : standIn(reference));
            }
        }
        return rules.add(withClasses).build();
    }

    /** Gives every archetype a mover, so that any motion in the files is valid. */
    private static void addBodies(Rules.Builder rules, Stream<Definition> definitions) {
        Bodies.Builder bodies = Bodies.in(Level.named("precast.check").build());
        Mover mover = Mover.capsule(1, 2, Attribute.named("precast.check").build());
        definitions.filter(Archetype.class::isInstance).distinct().forEach(kind -> bodies.add((Archetype) kind, mover));
        bodies.build().addTo(rules);
    }

    private static Definition standIn(Definition reference) {
        String name = reference.name();
        if (reference instanceof Attribute) {
            return Attribute.named(name).build();
        }
        if (reference instanceof Effect) {
            return Effect.instant(name).build();
        }
        if (reference instanceof Archetype) {
            return Archetype.named(name).build();
        }
        return new Calculation(name, List.of()) {
            @Override
            public void execute(Context context) {}
        };
    }

    /** A stand-in ability that declares every time and number that its tuning sets. */
    private static Ability ability(String name, @Nullable Tuning tuning) {
        AbilityBuilder ability = Ability.named(name)
                .cooldown(Magnitude.of(0))
                .pulseEvery(Magnitude.of(1))
                .waitsAtEnd()
                .owns(CastTimeAbility.CASTING);
        AbilityTraits tuned = AbilityTraits.of(new Ability(ability), tuning);
        tuned.times().forEach(ability::time);
        tuned.numbers().keySet().forEach(number -> ability.number(number, Magnitude.of(0)));
        return new Ability(ability);
    }
}
