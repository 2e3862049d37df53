package dev.precast.examples.tools.replay;

import dev.precast.ability.Ability;
import dev.precast.actor.AbilityView;
import dev.precast.actor.ActorView;
import dev.precast.actor.EffectView;
import dev.precast.actor.Grantable;
import dev.precast.actor.Progress;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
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
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The parts of an actor's state that the inspector shows, and how each is read. */
final class StateFields {
    /**
     * The description of one field, for the page.
     *
     * @param kind {@code attribute}, {@code base}, {@code variable}, or the name of a list such as {@code effects}
     * @param isPublic whether every client that sees the actor gets the field
     * @param step the precision to which other clients get the value, or zero
     * @param turn the size of a full turn if the field is an angle, and otherwise zero
     */
    record Field(
            String kind,
            String name,
            boolean isFloat,
            boolean isPublic,
            boolean isInterpolated,
            float step,
            double turn) {}

    /** Reads a field either as the bits of a float, or as a value for JSON that is null if there is nothing to show. */
    record Reader(
            Field field,
            Predicate<ActorView> isKnown,
            @Nullable ToIntFunction<ActorView> bits,
            Function<ActorView, @Nullable Object> value) {}

    final List<Reader> all = new ArrayList<>();

    /** Longest names first, so that a cooldown's first matching tag is its own and not a parent. */
    private final List<Tag> tags;

    private final List<Ability> abilities;

    /** @param flags gives an actor's tags or lasting cues, which are cheaper to follow than to read at each tick */
    StateFields(Rules rules, Flags flags) {
        tags = rules.all(Tag.class).stream()
                .sorted(Comparator.comparingInt(tag -> -tag.name().length()))
                .toList();
        abilities = rules.all(Ability.class).stream()
                .filter(ability -> rules.traits(ability).charges() != null)
                .toList();
        rules.all(Attribute.class).forEach(this::addAttribute);
        rules.all(Variable.class).stream()
                .filter(variable -> variable.scope() == Scope.ACTOR)
                .forEachOrdered(this::addVariable);
        addList("team", actor -> actor.team() == 0 ? null : actor.team());
        addList("teleports", actor -> actor.teleports() == 0 ? null : actor.teleports());
        addList("tags", flags::tagsOf);
        addList("cues", flags::cuesOf);
        addList("abilities", StateFields::running);
        addList("effects", this::effects);
        addList("charges", this::usedCharges);
    }

    private void addAttribute(Attribute attribute) {
        boolean isPublic = attribute.visibility() == Visibility.PUBLIC;
        Predicate<ActorView> isKnown = actor -> actor.canRead(attribute);
        addFloat(
                new Field("attribute", attribute.name(), true, isPublic, false, attribute.precision(), 0),
                isKnown,
                actor -> bits(actor.get(attribute)));
        // The base is given only while it differs from the current value.
        Field base = new Field("base", attribute.name(), false, isPublic, false, 0, 0);
        all.add(new Reader(
                base,
                isKnown,
                null,
                actor -> actor.base(attribute) == actor.get(attribute) ? null : actor.base(attribute)));
    }

    private void addVariable(Variable variable) {
        Field field = new Field(
                "variable",
                variable.name(),
                variable instanceof FloatVariable,
                variable.visibility() == Visibility.PUBLIC,
                variable.isInterpolated(),
                variable.precision(),
                variable.isAngle() ? variable.max() - variable.min() : 0);
        Predicate<ActorView> isKnown = actor -> actor.canRead(variable);
        if (variable instanceof FloatVariable typed) {
            addFloat(field, isKnown, actor -> bits(actor.get(typed)));
        } else {
            all.add(new Reader(field, isKnown, null, actor -> text(actor, variable)));
        }
    }

    private void addFloat(Field field, Predicate<ActorView> isKnown, ToIntFunction<ActorView> bits) {
        all.add(new Reader(field, isKnown, bits, actor -> null));
    }

    private void addList(String kind, Function<ActorView, @Nullable Object> value) {
        all.add(new Reader(new Field(kind, kind, false, true, false, 0, 0), actor -> true, null, value));
    }

    private static int bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    /** The value as text, since JavaScript's numbers cannot hold every long. */
    private static @Nullable String text(ActorView actor, Variable variable) {
        if (variable instanceof BooleanVariable typed) {
            return actor.get(typed) ? "true" : null;
        } else if (variable instanceof ActorVariable typed) {
            return actor.get(typed).isNone() ? null : actor.get(typed).toString();
        }
        long value = variable instanceof IntVariable typed ? actor.get(typed) : actor.get((LongVariable) variable);
        return value == 0 ? null : Long.toString(value);
    }

    /** Each has its name, start, end, phase and target. */
    private static @Nullable List<Object> running(ActorView actor) {
        List<Object> running = new ArrayList<>();
        for (int i = 0, count = actor.runningAbilityCount(); i < count; i++) {
            Grantable ability = actor.runningAbility(i);
            AbilityView view = actor.ability(ability);
            String phase = view.phase();
            running.add(List.of(
                    ability.name(),
                    view.activation().startTick(),
                    end(view.activation()),
                    phase == null ? "" : phase,
                    view.target().value()));
        }
        return running.isEmpty() ? null : running;
    }

    /** Each has its name, start, end, stacks, source and whether it is inhibited. A cooldown has its tag's name and no stacks. */
    private @Nullable List<Object> effects(ActorView actor) {
        List<Object> effects = new ArrayList<>();
        for (int i = 0, count = actor.effectCount(); i < count; i++) {
            EffectView effect = actor.effect(i);
            boolean isCooldown = effect.effect().equals(Effect.COOLDOWN);
            effects.add(List.of(
                    isCooldown ? tagOf(effect) : effect.effect().name(),
                    effect.duration().startTick(),
                    end(effect.duration()),
                    isCooldown ? 0 : effect.stacks(),
                    effect.source().value(),
                    effect.isInhibited()));
        }
        return effects.isEmpty() ? null : effects;
    }

    private String tagOf(EffectView cooldown) {
        for (Tag tag : tags) {
            if (cooldown.has(tag)) {
                return tag.name();
            }
        }
        return "";
    }

    /** Each ability that is short of charges has its name, the charges left, the most, and the tick of the next refill. */
    private @Nullable List<Object> usedCharges(ActorView actor) {
        List<Object> charges = new ArrayList<>();
        for (Ability ability : abilities) {
            AbilityView view = actor.ability(ability);
            if (actor.canRead(ability) && view.charges() < view.maxCharges()) {
                charges.add(List.of(ability.name(), view.charges(), view.maxCharges(), end(view.refill())));
            }
        }
        return charges.isEmpty() ? null : charges;
    }

    private static long end(Progress progress) {
        return progress.endTick() == Progress.NEVER ? -1 : progress.endTick();
    }
}
