package dev.precast.examples.tools.soak;

import dev.precast.ability.Ability;
import dev.precast.actor.AbilityView;
import dev.precast.actor.ActorView;
import dev.precast.actor.EffectView;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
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
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** Reads all that a view tells of an actor, as a row of numbers, so that two views can be compared cheaply. */
final class Readings {
    private static final long HIDDEN = Long.MIN_VALUE;

    /** For worlds that start at tick zero. */
    private static final long FAR_FUTURE = 1 << 12;

    private final List<Column> columns = new ArrayList<>();

    /** The columns of effects, which come last and are filled in one pass. */
    private final List<Effect> effects;

    private record Column(String aspect, Object subject, ToLongFunction<ActorView> read) {}

    Readings(Rules rules) {
        add("the", "team", ActorView::team);
        add("the", "spawner", actor -> actor.spawner().value());
        for (Attribute attribute : rules.all(Attribute.class)) {
            add(
                    "the bits of",
                    attribute,
                    actor -> actor.canRead(attribute) ? Float.floatToIntBits(actor.get(attribute)) : HIDDEN);
        }
        for (Variable variable : rules.all(Variable.class)) {
            // A restored actor gives out other handles than the original would.
            if (variable.scope() == Scope.ACTOR && !variable.equals(Vocabulary.EFFECT_HANDLE)) {
                add("the bits of", variable, actor -> actor.canRead(variable) ? bitsOf(actor, variable) : HIDDEN);
            }
        }
        add("the end of the effect under", Vocabulary.EFFECT_HANDLE, Readings::endOfHeldEffect);
        rules.all(Tag.class).stream()
                .filter(tag -> !tag.name().startsWith("Ability."))
                .forEach(tag -> add("having", tag, actor -> actor.has(tag) ? 1 : 0));
        rules.all(Cue.class).stream()
                .filter(cue -> Vocabulary.GLOWS.contains(cue) || cue.equals(Teams.SCHEME))
                .forEach(cue -> add("having", cue, actor -> actor.has(cue) ? 1 : 0));
        rules.all(Ability.class).forEach(this::addColumnsOf);
        effects = Stream.concat(Stream.of(Effect.COOLDOWN), rules.all(Effect.class).stream())
                .distinct()
                .toList();
    }

    private void add(String aspect, Object subject, ToLongFunction<ActorView> read) {
        columns.add(new Column(aspect, subject, read));
    }

    private void addColumnsOf(Ability ability) {
        add("the end of", ability, actor -> endOf(actor.ability(ability).activation()));
        add(
                "the phase of",
                ability,
                actor -> Objects.hashCode(actor.ability(ability).phase()));
        add("a digest of the level, charges and cooldown of", ability, actor -> {
            if (!actor.canRead(ability)) {
                return HIDDEN;
            }
            AbilityView view = actor.ability(ability);
            return ((endOf(view.cooldown()) * 1000 + endOf(view.refill())) * 10 + view.charges()) * 10 + view.level();
        });
    }

    /** While time stands still for an actor, its timers end in a far future whose exact tick means nothing. */
    private static long endOf(Progress timer) {
        return Math.min(timer.endTick(), FAR_FUTURE);
    }

    private static long bitsOf(ActorView actor, Variable variable) {
        if (variable instanceof FloatVariable number) {
            return Float.floatToIntBits(actor.get(number));
        } else if (variable instanceof IntVariable whole) {
            return actor.get(whole);
        }
        if (variable instanceof BooleanVariable flag) {
            return actor.get(flag) ? 1 : 0;
        }
        return variable instanceof ActorVariable id ? actor.get(id).value() : actor.get((LongVariable) variable);
    }

    private static long endOfHeldEffect(ActorView actor) {
        EffectView held =
                actor.canRead(Vocabulary.EFFECT_HANDLE) ? actor.findEffect(actor.get(Vocabulary.EFFECT_HANDLE)) : null;
        return held == null ? 0 : endOf(held.duration());
    }

    long[] of(ActorView actor) {
        long[] row = new long[columns.size() + effects.size()];
        for (int i = 0; i < columns.size(); i++) {
            row[i] = columns.get(i).read.applyAsLong(actor);
        }
        for (int i = 0; i < actor.effectCount(); i++) {
            EffectView one = actor.effect(i);
            long digest =
                    ((endOf(one.duration()) * 1000 + one.source().value()) * 10 + one.level()) * 10 + one.stacks();
            row[columns.size() + effects.indexOf(one.effect())] += one.isInhibited() ? -digest : digest;
        }
        return row;
    }

    /** Names the first column in which two rows differ. */
    String difference(long[] expected, long[] actual) {
        int at = Arrays.mismatch(expected, actual);
        String name = at < columns.size()
                ? columns.get(at).aspect + " " + columns.get(at).subject
                : "a digest of " + effects.get(at - columns.size());
        return name + " is " + text(actual[at]) + ", not " + text(expected[at]);
    }

    private static String text(long value) {
        return value == HIDDEN ? "hidden" : Long.toString(value);
    }
}
