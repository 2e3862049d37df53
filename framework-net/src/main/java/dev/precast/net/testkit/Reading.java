package dev.precast.net.testkit;

import dev.precast.ability.Ability;
import dev.precast.actor.AbilityView;
import dev.precast.actor.ActorView;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.ActorId;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of an actor that the public API gives at one moment, by name. */
final class Reading {
    /** The slack is how far an observer's copy may be off because of rounding. */
    private record Value(Object value, double slack) {}

    private static final Value ABSENT = new Value("none", 0);

    private final Map<String, Value> values = new LinkedHashMap<>();

    /** Effects and cooldowns are left out for an observer, who may not be sent them. */
    Reading(Rules rules, ActorView actor, boolean asOwner) {
        put("its archetype", actor.archetype().name());
        for (Attribute attribute : rules.all(Attribute.class)) {
            if (!rules.isServerOnly(attribute) && actor.canRead(attribute)) {
                values.put(attribute.toString(), new Value(actor.get(attribute), asOwner ? 0 : attribute.precision()));
                if (asOwner) {
                    put("the base of " + attribute, actor.base(attribute));
                }
            }
        }
        for (Variable variable : rules.all(Variable.class)) {
            if (variable.scope() == Scope.ACTOR && !rules.isServerOnly(variable) && actor.canRead(variable)) {
                values.put(variable.toString(), new Value(read(actor, variable), asOwner ? 0 : variable.precision()));
            }
        }
        put("its team", actor.team());
        // An enemy is not sent a parent tag that only a team-only tag gives.
        Set<Tag> unsure = rules.all(Tag.class).stream()
                .filter(tag -> !actor.canRead(tag))
                .flatMap(tag -> Stream.iterate(tag, Objects::nonNull, Tag::parent))
                .collect(Collectors.toSet());
        rules.all(Tag.class).stream()
                .filter(tag -> !unsure.contains(tag))
                .forEach(tag -> put(tag.toString(), actor.has(tag)));
        rules.all(Cue.class).stream().filter(actor::canRead).forEach(cue -> put(cue.toString(), actor.has(cue)));
        for (Ability ability : rules.all(Ability.class)) {
            AbilityView view = actor.ability(ability);
            put("the activation of " + ability, span(view.activation()));
            put("the phase of " + ability, String.valueOf(view.phase()));
            if (asOwner) {
                put("the level of " + ability, view.level());
                put("the cooldown of " + ability, span(view.cooldown()));
                put("the charges of " + ability, view.charges() + ", refill " + span(view.refill()));
            }
        }
        if (asOwner) {
            rules.all(Effect.class).stream()
                    .filter(effect -> !rules.isServerOnly(effect))
                    .forEach(effect -> put("the stacks of " + effect, actor.stacks(effect)));
        }
    }

    void forgetAttributes(Rules rules) {
        for (Attribute attribute : rules.all(Attribute.class)) {
            values.remove(attribute.toString());
            values.remove("the base of " + attribute);
        }
    }

    /**
     * Each of this client's values that differs from the server's reading.
     *
     * @param confirmed maps an id that the client had to the server's id
     */
    List<String> differencesFrom(Reading server, UnaryOperator<ActorId> confirmed) {
        List<String> differences = new ArrayList<>();
        values.forEach((name, own) -> {
            Object truth = server.values.getOrDefault(name, ABSENT).value();
            boolean close = own.value() instanceof Float rounded
                    && truth instanceof Float exact
                    && Math.abs(rounded - exact) <= own.slack();
            Object shown = own.value() instanceof ActorId id ? confirmed.apply(id) : own.value();
            if (!close && !shown.equals(truth)) {
                differences.add(name + " is " + own.value() + ", but " + truth + " on the server");
            }
        });
        return differences;
    }

    private void put(String name, Object value) {
        values.put(name, new Value(value, 0));
    }

    private static String span(Progress progress) {
        return progress.isRunning() ? "ticks " + progress.startTick() + " to " + progress.endTick() : "not running";
    }

    private static Object read(ActorView actor, Variable variable) {
        if (variable instanceof FloatVariable typed) {
            return actor.get(typed);
        } else if (variable instanceof IntVariable typed) {
            return actor.get(typed);
        } else if (variable instanceof LongVariable typed) {
            return actor.get(typed);
        } else if (variable instanceof BooleanVariable typed) {
            return actor.get(typed);
        }
        return actor.get((ActorVariable) variable);
    }
}
