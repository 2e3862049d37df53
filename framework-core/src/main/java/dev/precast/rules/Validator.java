package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.Charges;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.ExecutionHook;
import dev.precast.ability.PredictedHook;
import dev.precast.ability.Signal;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.AttributeSet;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Operation;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.shape.CastTimeAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The checks that need all definitions together. Each builder does the checks that need only its own definition. */
final class Validator {
    /** The kinds that games extend. */
    static final List<Class<? extends Definition>> OPEN_KINDS = List.of(
            Ability.class,
            AttributeSet.class,
            Calculation.class,
            ExecutionHook.class,
            PredictedHook.class,
            GameSystem.class);

    private static final int MAX_VALUES = 32;
    private static final int MAX_INPUTS = 32;
    private static final int MAX_ABILITY_VARIABLES = 64;

    private final Rules rules;
    private final Problems problems;

    Validator(Rules rules, Problems problems) {
        this.rules = rules;
        this.problems = problems;
    }

    void validate() {
        OPEN_KINDS.stream().flatMap(type -> rules.all(type).stream()).forEach(this::checkStateless);
        rules.all(Attribute.class).forEach(this::check);
        rules.all(Effect.class).forEach(this::check);
        rules.all(Ability.class).forEach(this::check);
        rules.all(Tuning.class).forEach(this::check);
        rules.all(PredictedHook.class).forEach(this::check);
        rules.all(Archetype.class).forEach(this::check);
        rules.all(Variable.class).stream()
                .filter(variable -> variable.scope() == Scope.INPUT)
                .skip(MAX_INPUTS)
                .findFirst()
                .ifPresent(extra ->
                        problems.add(extra, "is one too many: rules hold at most " + MAX_INPUTS + " input variables."));
    }

    private void checkStateless(Definition definition) {
        for (Class<?> type = definition.getClass(); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                problems.require(
                        field.isSynthetic() || java.lang.reflect.Modifier.isFinal(field.getModifiers()),
                        definition,
                        "has the non-final field " + type.getName() + "." + field.getName()
                                + ", which all actors would share and no rollback would restore. Make it final, and keep changing values in a Variable.");
            }
        }
    }

    private void check(Attribute attribute) {
        for (Attribute pool : attribute.route()) {
            problems.require(
                    holdsValue(pool),
                    attribute,
                    "routes to " + pool + ", which is derived or meta. Route it to an ordinary attribute.");
        }
        for (Definition used : attribute.dependencies()) {
            problems.require(
                    used instanceof Tag
                            || attribute.route().contains(used)
                            || isServerOnly(attribute)
                            || !isServerOnly(used),
                    attribute,
                    "depends on the server-only " + used
                            + ", so no client could predict it. Give both the same visibility.");
        }
    }

    private void check(PredictedHook hook) {
        for (Attribute watched : hook.attributes()) {
            problems.require(
                    !isServerOnly(watched) && resolve(watched).route().stream().noneMatch(this::isServerOnly),
                    hook,
                    "is predicted, but " + watched + " is server-only or routes to such a pool. Extend ExecutionHook.");
        }
    }

    private void check(Effect effect) {
        EffectSettings traits = rules.settings(effect);
        boolean executes = traits.isInstant() || traits.period() != null;
        problems.require(
                traits.modifiers().size() <= MAX_VALUES
                        && traits.variables().size() + traits.reads().size() <= MAX_VALUES,
                effect,
                "has more than " + MAX_VALUES + " modifiers, or more than " + MAX_VALUES
                        + " variables and reads. Split it.");
        checkSetByCaller(effect, traits.reads());
        for (Variable variable : variablesAmong(effect.dependencies())) {
            problems.require(
                    variable.scope() == Scope.EFFECT,
                    effect,
                    "uses " + variable + ", which is not of EFFECT scope. Declare it with scope(Scope.EFFECT).");
        }
        for (Modifier modifier : traits.modifiers()) {
            Attribute attribute = resolve(modifier.attribute());
            problems.require(
                    !executes || attribute.derivation() == null,
                    effect,
                    "executes on the derived " + attribute
                            + ". Change what that is derived from, or use a lasting effect.");
            problems.require(
                    attribute.route().isEmpty() || (executes && modifier.operation() == Operation.ADD),
                    effect,
                    "uses the meta " + attribute + ", which only an instant or periodic effect can add to.");
            for (Read read : Read.of(modifier.magnitude())) {
                boolean predicted = modifier.magnitude().isLive() && !executes && !isServerOnly(attribute);
                problems.require(
                        !predicted || !isServerOnly(read.subject()),
                        effect,
                        "has a live modifier that reads the server-only " + read.subject()
                                + ", so no client could predict it. Drop live().");
                problems.require(
                        !predicted
                                || !read.isFromSource()
                                || resolve(read.subject()).visibility() == Visibility.PUBLIC,
                        effect,
                        "has a live modifier that would show the source's hidden " + read.subject()
                                + " to the target. Drop live(), or make that public.");
            }
        }
        for (Calculation calculation : traits.calculations()) {
            for (Attribute output :
                    rules.resolve(Calculation.class, calculation).outputs()) {
                problems.require(
                        resolve(output).derivation() == null,
                        calculation,
                        "writes the derived " + output + ". Write what that is derived from.");
            }
            for (Read read : Read.of(rules.resolve(Calculation.class, calculation))) {
                problems.require(
                        !(read.subject() instanceof Variable variable)
                                || declared(variable).scope() == Scope.EFFECT,
                        calculation,
                        "reads " + read.subject() + ". Declare that with scope(Scope.EFFECT).");
            }
        }
    }

    private void check(Ability ability) {
        AbilitySettings traits = rules.settings(ability);
        Stream.concat(traits.costEntries().stream(), traits.upkeepEntries().stream())
                .forEach(cost -> check(ability, cost));
        for (Read read : traits.reads()) {
            problems.require(
                    !isServerOnly(read.subject()),
                    ability,
                    "has a cost, time or number that reads the server-only " + read.subject()
                            + ", so no client could predict it. Make that owner-only.");
            problems.require(
                    !(read.subject() instanceof Variable variable)
                            || declared(variable).scope() != Scope.EFFECT,
                    ability,
                    "has a cost, time or number that reads " + read.subject()
                            + ", which is of EFFECT scope. Use ACTIVATION, PAYLOAD or ACTOR.");
        }
        checkSetByCaller(ability, traits.reads());
        List<Variable> own = variablesAmong(traits.dependencies()).stream()
                .filter(variable -> variable.scope() == Scope.ACTIVATION || variable.scope() == Scope.PAYLOAD)
                .toList();
        problems.require(
                own.size() <= MAX_ABILITY_VARIABLES,
                ability,
                "has more than " + MAX_ABILITY_VARIABLES + " variables of its own. Keep some on the actor.");
        own.forEach(variable -> problems.require(
                !isServerOnly(variable),
                ability,
                "uses the server-only " + variable
                        + ", but only predicted hooks can set an activation's variables. Make it owner-only."));
        problems.require(
                traits.cooldownEntries().stream().map(Cooldown::tag).distinct().count()
                        == traits.cooldownEntries().size(),
                ability,
                "has two cooldowns with one tag. Give the second a tag of its own.");
        for (Tag owned : traits.ownedTags()) {
            problems.require(
                    traits.interruptingTags().stream().noneMatch(owned::matches),
                    ability,
                    "is interrupted by " + owned + ", which it owns, so it could never run. Drop one of the two.");
        }
        checkTimes(ability, traits);
    }

    private void check(Ability ability, Cost cost) {
        if (cost.pool() instanceof Attribute attribute) {
            problems.require(
                    holdsValue(attribute) && !isServerOnly(attribute),
                    ability,
                    "pays with " + attribute
                            + ", which is derived, meta or server-only. Pay with an ordinary attribute that its owner can see.");
            return;
        }
        Variable purse = declared(cost.pool());
        problems.require(
                (purse instanceof IntVariable || purse instanceof LongVariable)
                        && purse.scope() == Scope.ACTOR
                        && !isServerOnly(purse),
                ability,
                "pays with " + purse + ". Pay with an int or long variable of ACTOR scope that its owner can see.");
        float price = cost.amount().constant().orElse(0f);
        problems.require(
                price == Math.rint(price) && Math.abs(price) <= Cost.MAX_WHOLE_AMOUNT,
                ability,
                "takes " + price + " from " + purse + ". Use a whole number of at most " + Cost.MAX_WHOLE_AMOUNT + ".");
    }

    private void checkTimes(Ability ability, AbilitySettings traits) {
        List<Magnitude> waits = new ArrayList<>(
                traits.cooldownEntries().stream().map(Cooldown::seconds).toList());
        Stream.ofNullable(traits.charges()).map(Charges::refill).forEach(waits::add);
        Duration tolerance = traits.cooldownTolerance();
        for (float seconds :
                waits.stream().flatMap(wait -> wait.constant().stream()).toList()) {
            problems.require(seconds >= 0, ability, "has a negative cooldown. Use zero or more.");
            problems.require(
                    tolerance == null || seconds <= 0 || tolerance.toNanos() / 1e9f < seconds,
                    ability,
                    "has a cooldown tolerance as long as its cooldown or refill of " + seconds
                            + " s. Shorten the tolerance.");
        }
        problems.require(
                tolerance == null || !tolerance.isNegative(),
                ability,
                "has a negative cooldown tolerance. Use zero to turn it off.");
        Magnitude duration = traits.duration();
        Magnitude interval = traits.pulseInterval();
        float length = duration == null ? 1 : duration.constant().orElse(1f);
        problems.require(length >= 0, ability, "has a negative cast time or duration. Use zero or more.");
        problems.require(
                interval == null || interval.constant().orElse(1f) > 0,
                ability,
                "has a pulse interval that is not positive.");
        problems.require(
                interval == null || length > 0 || traits.waitsAtEnd(),
                ability,
                "pulses, but ends as it starts. Call lasts(...) or lastsUntilEnded(), or give a 'duration' in a file.");
        problems.require(traits.pulseLimit() >= 0, ability, "has a negative pulse limit. Use zero for none.");
        problems.require(
                interval != null
                        || (traits.upkeepEntries().isEmpty() && !traits.pulsesAtStart() && traits.pulseLimit() == 0),
                ability,
                "has upkeep or other settings for pulses, but no pulse interval. Call pulseEvery(...), or give a 'pulseInterval' in a file.");
        problems.require(
                traits.commitPoint() != CommitPoint.RELEASE
                        || !traits.handlers(Signal.RELEASED).isEmpty(),
                ability,
                "commits on release, but is not held. Use a charge-up or a channel, or handle Signal.RELEASED.");
    }

    private void check(Tuning tuning) {
        Ability ability = rules.resolve(Ability.class, Grantable.ref(tuning.name()));
        problems.require(
                !tuning.setsCastTime()
                        || AbilitySettings.of(ability, null).ownedTags().contains(CastTimeAbility.CASTING),
                ability,
                "is given a 'castTime', but is no CastTimeAbility and has no wind-up. For how long it lasts, give a 'duration'.");
    }

    private void check(Archetype archetype) {
        for (Attribute attribute : archetype.attributes().keySet()) {
            problems.require(
                    holdsValue(attribute),
                    archetype,
                    "sets " + attribute + ", which is derived or meta. Set an ordinary attribute.");
        }
        for (Effect effect : archetype.effects()) {
            for (Read read : rules.settings(effect).reads()) {
                problems.require(
                        read.subject() instanceof Attribute,
                        archetype,
                        "starts with " + effect + ", but nobody gives that its " + read
                                + ". Apply it from code after the spawn.");
            }
        }
    }

    private void checkSetByCaller(Definition reader, List<Read> reads) {
        for (Variable variable :
                variablesAmong(reads.stream().map(Read::subject).toList())) {
            problems.require(
                    variable instanceof FloatVariable,
                    reader,
                    "takes a magnitude from " + variable + ", which is not a float. Declare it with Variable.ofFloat.");
        }
    }

    private List<Variable> variablesAmong(List<Definition> definitions) {
        return definitions.stream()
                .filter(Variable.class::isInstance)
                .map(this::declared)
                .distinct()
                .toList();
    }

    private Variable declared(Definition variable) {
        return rules.resolve(Variable.class, variable);
    }

    private Attribute resolve(Definition attribute) {
        return rules.resolve(Attribute.class, attribute);
    }

    private boolean holdsValue(Attribute attribute) {
        return resolve(attribute).derivation() == null
                && resolve(attribute).route().isEmpty();
    }

    private boolean isServerOnly(Definition value) {
        return (value instanceof Variable variable
                        ? declared(variable).visibility()
                        : resolve(value).visibility())
                == Visibility.SERVER;
    }
}
