package dev.precast.json;

import dev.precast.ability.Ability;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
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
            for (Archetype kind : holders()) {
                require(
                        rules.resolve(Physics.class, Physics.SIGHT).canMove(kind),
                        action.place,
                        "moves " + kind + ", which has no mover. Give it one.");
            }
        }
    }

    /**
     * An ability's magnitudes read only the actor that runs it. This refuses those that seem to read another.
     *
     * @param place where the ability gets a target or a victim
     */
    void checkReads(String place, boolean flies) {
        for (Read read : AbilitySettings.of(rules.traits(ability)).reads()) {
            if (read.subject() instanceof Attribute attribute) {
                require(
                        read.isFromSource(),
                        place,
                        "reads " + read + ", but an ability's amounts cannot read its target or victim."
                                + " Read that in the effect's own modifier. For the caster, write 'source'.");
                for (Archetype kind : flies && read.isFromSource() ? holders() : List.<Archetype>of()) {
                    require(
                            kind.attributes().containsKey(attribute),
                            place,
                            "reads " + read + ", but a flight's amounts cannot read the shooter. Read that in the"
                                    + " effect's own modifier, or pass it with 'set' beside 'spawn'. For the"
                                    + " projectile's own value, list it under the 'attributes' of " + kind + ".");
                }
            }
        }
    }

    private List<Archetype> holders() {
        return rules.all(Archetype.class).stream()
                .filter(kind -> kind.abilities().containsKey(ability))
                .toList();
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
