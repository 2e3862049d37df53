package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.Sight;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Checks the values that actors read of each other, and the abilities that incoming effects trigger. */
final class SightValidator {
    private final Rules rules;
    private final Problems problems;

    SightValidator(Rules rules, Problems problems) {
        this.rules = rules;
        this.problems = problems;
    }

    void validate() {
        rules.all(GameSystem.class).forEach(system -> check(system, system.sight));
        for (Ability ability : rules.all(Ability.class)) {
            AbilitySettings traits = rules.settings(ability);
            check(ability, traits.sight());
            problems.require(
                    traits.policy() == StartPolicy.PREDICTED
                            || traits.triggers().stream().allMatch(event -> event.effect() == null),
                    ability,
                    "answers a landing, which happens in its actor's step. Drop its policy: no player can press it anyway.");
        }
        for (Effect effect : rules.all(Effect.class)) {
            for (Definition read : rules.settings(effect).seenOfSource()) {
                problems.require(
                        isPublic(read),
                        effect,
                        "has a period that follows its source's " + read
                                + ", which others cannot see. Make that a public attribute that holds a value.");
            }
        }
        for (FloatVariable axis : rules.position()) {
            problems.require(
                    isPublic(axis)
                            && rules.resolve(Variable.class, axis).scope() == Scope.ACTOR
                            && rules.resolve(Variable.class, axis) instanceof FloatVariable
                            && Collections.frequency(rules.position(), axis) == 1,
                    axis,
                    "cannot be part of the position. That takes two or three different public floats of ACTOR scope.");
        }
    }

    private void check(Definition reader, @Nullable Sight sight) {
        if (sight == null) {
            return;
        }
        for (Definition value : sight.values()) {
            problems.require(
                    isPublic(value) || value instanceof GameSystem,
                    reader,
                    "sees " + value
                            + ", which cannot be seen. Only tags, and an actor's public variables and attributes, can be;"
                            + " and no tag that is team-only, or has one under it.");
        }
    }

    private boolean isPublic(Definition value) {
        Definition declared = rules.resolve(Definition.class, value);
        if (declared instanceof Variable variable) {
            return variable.visibility() == Visibility.PUBLIC
                    && (variable.scope() == Scope.ACTOR || variable.scope() == Scope.INPUT);
        }
        if (declared instanceof Attribute attribute) {
            return attribute.visibility() == Visibility.PUBLIC
                    && attribute.route().isEmpty();
        }
        return declared instanceof Tag tag
                && !rules.isTeamOnly(declared)
                && rules.all(Tag.class).stream().noneMatch(under -> rules.isTeamOnly(under) && under.matches(tag));
    }
}
