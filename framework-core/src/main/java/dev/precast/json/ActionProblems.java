package dev.precast.json;

import dev.precast.ability.Ability;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.rules.Physics;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks actions against the definitions that they name. */
final class ActionProblems {
    final List<String> found = new ArrayList<>();
    private final Rules rules;
    private final Ability ability;

    ActionProblems(Rules rules, Ability ability) {
        this.rules = rules;
        this.ability = ability;
    }

    void require(boolean condition, String place, String problem) {
        if (!condition) {
            found.add(place + ": " + ability + " " + problem);
        }
    }

    void check(Action action) {
        for (FloatVariable axis : action.direction) {
            Variable variable = rules.resolve(Variable.class, axis);
            require(
                    isUsableFloat(variable)
                            && variable.scope() != Scope.EFFECT
                            && (action.direction.size() > 1 || variable.isAngle()),
                    action.place,
                    "takes a direction from " + variable
                            + ". Name one angle, or the float axes of a vector, that its step can read.");
        }
        for (FloatVariable variable : action.variables) {
            checkSet(action, rules.resolve(Variable.class, variable));
        }
        if (action.isEffectKnown && action.kind != Action.Kind.REMOVE) {
            Effect effect = (Effect) action.subject;
            require(
                    !action.amounts.containsKey("stacks")
                            || rules.traits(effect).stacking() != null,
                    action.place,
                    "gives stacks of " + effect + ", which does not stack. Give that 'stacking'.");
            checkValues(action.place, effect, action.variables);
        }
        require(
                action.kind != Action.Kind.REMOVE
                        || !action.isEffectKnown
                        || !rules.traits((Effect) action.subject).isInstant(),
                action.place,
                "removes " + action.subject + ", which is instant and so is never there.");
        if (action.thenApply != null) {
            checkValues(action.place, action.thenApply, List.of());
        }
        if (action.kind == Action.Kind.MOVE) {
            require(
                    !AbilitySettings.of(rules.traits(ability)).isInstant(),
                    action.place,
                    "moves, but ends as it starts. Give it a 'duration'.");
            for (Archetype kind : rules.all(Archetype.class)) {
                require(
                        !kind.abilities().containsKey(ability)
                                || rules.resolve(Physics.class, Physics.SIGHT).canMove(kind),
                        action.place,
                        "moves " + kind + ", which has no mover. Give it one.");
            }
        }
    }

    private void checkSet(Action action, Variable variable) {
        boolean fits = switch (action.kind) {
            case CUE ->
                variable.visibility() == Visibility.PUBLIC
                        || (variable.visibility() == Visibility.TEAM && rules.isTeamOnly(action.subject));
            case SPAWN -> variable.scope() == Scope.ACTOR;
            default -> true;
        };
        require(
                fits && isUsableFloat(variable),
                action.place,
                "cannot set " + variable + ". That takes a float that "
                        + (action.kind == Action.Kind.CUE
                                ? "is public."
                                : action.kind == Action.Kind.SPAWN
                                        ? "is of ACTOR scope, and not server-only."
                                        : "is not server-only."));
    }

    private static boolean isUsableFloat(Variable variable) {
        return variable instanceof FloatVariable && variable.visibility() != Visibility.SERVER;
    }

    /** A spec must also supply the values of the effect's follow-ups. */
    private void checkValues(String place, Effect effect, List<FloatVariable> given) {
        List<Effect> family = new ArrayList<>(List.of(effect));
        Set<Definition> kept = new HashSet<>();
        for (int i = 0; i < family.size(); i++) {
            EffectSettings member = EffectSettings.of(rules.traits(family.get(i)));
            List<Read> reads = new ArrayList<>(member.reads());
            for (Calculation used : member.calculations()) {
                reads.addAll(Read.of(rules.resolve(Calculation.class, used)));
            }
            for (Read read : reads) {
                require(
                        !(read.subject() instanceof Variable) || given.contains(read.subject()),
                        place,
                        "uses " + effect + " without its " + read + ". Give that under 'set', with 'apply' or 'hit'.");
                kept.add(read.subject());
            }
            kept.addAll(member.variables());
            // When files are checked without the game's code, a calculation's reads are unknown.
            if (!member.calculations().isEmpty()) {
                kept.addAll(given);
            }
            for (FollowUp when : FollowUp.values()) {
                for (Effect next : member.followUps(when)) {
                    if (!family.contains(next)) {
                        family.add(next);
                    }
                }
            }
        }
        for (FloatVariable variable : given) {
            require(
                    kept.contains(variable),
                    place,
                    "sets " + variable + ", which " + effect
                            + " does not use. List it under that effect's 'variables'.");
        }
    }
}
