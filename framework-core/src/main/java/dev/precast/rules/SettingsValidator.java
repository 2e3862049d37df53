package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.Charges;
import dev.precast.ability.Signal;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.PipelineHooks;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Operation;
import dev.precast.effect.Resume;
import dev.precast.effect.Stacking;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.internal.text.Rounded;
import dev.precast.rules.internal.Actions;
import dev.precast.shape.CastTimeAbility;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the settings that would have no effect. Each remedy is worded for code and files alike. */
final class SettingsValidator {
    private static final String UNSEEN_PRECISION =
            "has a precision, which rounds only what observers see, and they see none of it. Drop the precision.";

    private final Rules rules;
    private final Problems problems;

    SettingsValidator(Rules rules, Problems problems) {
        this.rules = rules;
        this.problems = problems;
    }

    void validate() {
        rules.all(Attribute.class).forEach(this::check);
        rules.all(Variable.class).forEach(this::check);
        rules.all(Effect.class).forEach(effect -> check(effect, rules.settings(effect)));
        rules.all(Ability.class).forEach(this::check);
        checkHooks();
    }

    private void report(boolean doesNothing, Definition subject, String problem) {
        if (doesNothing) {
            problems.addUnused(subject, subject, problem);
        }
    }

    private void check(Attribute attribute) {
        boolean meta = !attribute.route().isEmpty();
        report(attribute.precision() > 0 && (meta || !isObserved(attribute.visibility())), attribute, UNSEEN_PRECISION);
        report(
                meta
                        && (attribute.initial() != 0
                                || isBound(attribute.min(), attribute.minAttribute())
                                || isBound(attribute.max(), attribute.maxAttribute())),
                attribute,
                "is a meta attribute, so it holds no value to start or bound. Put those on its pools, or use a hook.");
        report(
                attribute.initial() != 0 && !startsFromInitial(attribute),
                attribute,
                "has an initial value, but derivedBy gives all of its base. Add that amount in the formula.");
    }

    private void check(Variable variable) {
        report(
                variable.precision() > 0
                        && !isObserved(variable.visibility())
                        && variable.scope() != Scope.INPUT
                        && variable.scope() != Scope.PAYLOAD,
                variable,
                UNSEEN_PRECISION);
    }

    private void check(Effect effect, EffectSettings traits) {
        report(
                isLive(traits.duration()) || isLive(traits.period()),
                effect,
                "has a live duration or period, but those are fixed when it is applied. Drop 'live'."
                        + (isLive(traits.period()) ? " For haste, add 'periodFollowsSource'." : ""));
        report(
                traits.modifiers().stream().map(Modifier::magnitude).anyMatch(SettingsValidator::followsOnlyTheSource),
                effect,
                "has a live modifier that reads only its source, whose values are captured once."
                        + " Drop 'live' and apply the effect again when they change, or read the target.");
        report(
                traits.modifiers().stream()
                        .anyMatch(one ->
                                one.priority() != 0 && (executes(traits) || one.operation() != Operation.OVERRIDE)),
                effect,
                "has a priority on a modifier that is no lasting override, and only those compete. Drop the priority.");
        report(
                traits.isInstant() && traits.isVisibleToAll(),
                effect,
                "is instant, so 'visibleToAll' has nothing to show. Give it a cue instead.");
        report(
                traits.resume() != Resume.KEEP_PERIOD && traits.ongoing() == TagQuery.ALWAYS,
                effect,
                "says how to resume, but is never inhibited. Add 'activeWhile', or drop 'resume'.");
        report(
                !traits.executesOnApplication()
                        && !traits.executesOnExpiry()
                        && traits.stacking() == null
                        && traits.resume() != Resume.EXECUTE_AND_RESET
                        && isLonger(traits.period(), traits.duration()),
                effect,
                "expires before its first period. Shorten the period, or add 'executeOnApplication'.");
        report(
                traits.runsOffline() && !traits.isSaved(),
                effect,
                "runs offline, but is not saved. Drop one of the two.");
        report(isTooShort(traits.period()), effect, tooShort("a period"));
        traits.modifiers().forEach(modifier -> check(effect, modifier));
        Stacking stacking = traits.stacking();
        if (stacking != null) {
            check(effect, traits, stacking);
        }
    }

    private void check(Effect effect, EffectSettings traits, Stacking stacking) {
        Stacking.Timer timer = stacking.timer();
        report(
                traits.duration() == null && (timer == Stacking.Timer.EXTEND || stacking.expiresOneByOne()),
                effect,
                "never expires, so its stacks cannot extend it or expire one by one. Give it a duration.");
        report(
                stacking.carryOver() > 0
                        && (traits.duration() == null
                                || timer == Stacking.Timer.KEEP
                                || timer == Stacking.Timer.EXTEND),
                effect,
                "carries time over, but is never refreshed. Give it a duration and the timer 'refresh', or drop the carry-over.");
        report(
                stacking.resetsPeriod() && traits.period() == null,
                effect,
                "resets its period when it stacks, but has none. Give it a period, or drop the reset.");
    }

    /** Only a warning, in code too, since a hook may give the amount a meaning. */
    private void check(Effect effect, Modifier modifier) {
        Attribute meta = rules.resolve(Attribute.class, modifier.attribute());
        Map.Entry<Integer, Float> negative =
                meta.route().isEmpty() ? null : Actions.firstMisfit(modifier.magnitude(), amount -> amount >= 0);
        if (negative != null) {
            String origin = rules.origin(effect);
            problems.warn((origin == null ? "" : origin + ": ") + effect + " adds " + Rounded.of(negative.getValue())
                    + " to the meta " + meta + (negative.getKey() == 1 ? "" : " at level " + negative.getKey())
                    + ", where a negative amount does nothing. Give the amount to "
                    + (meta.fills() ? "fill" : "drain") + " as a positive number.");
        }
    }

    /**
     * Checks the tuned settings, since only those apply. A problem that the code's own settings lack is blamed on the
     * tuning.
     */
    private void check(Ability ability) {
        for (String problem : problemsOf(rules.settings(ability))) {
            boolean isInCode = problemsOf(AbilitySettings.of(ability, null)).contains(problem);
            Definition author = isInCode ? ability : rules.resolve(Tuning.class, Tuning.of(ability.name()));
            problems.addUnused(ability, author, problem);
        }
    }

    private List<String> problemsOf(AbilitySettings traits) {
        List<String> found = new ArrayList<>();
        Charges charges = traits.charges();
        Magnitude refill = charges == null ? null : charges.refill();
        if (isLive(traits.duration())
                || isLive(refill)
                || traits.cooldownEntries().stream().map(Cooldown::seconds).anyMatch(Magnitude::isLive)) {
            found.add("has a live duration, cooldown or refill, but those are fixed when they start. Drop 'live'.");
        }
        if (!traits.pulsesAtStart() && !traits.waitsAtEnd() && isLonger(traits.pulseInterval(), traits.duration())) {
            found.add("ends before its first pulse. Shorten the interval, or call pulseAtStart().");
        }
        if (isTooShort(traits.pulseInterval()) || isTooShort(refill)) {
            found.add(tooShort("a pulse interval or refill"));
        }
        Duration tolerance = traits.cooldownTolerance();
        if (tolerance != null && !tolerance.isZero() && traits.cooldownEntries().isEmpty() && charges == null) {
            found.add("has a cooldown tolerance, but no cooldown or charges. Give it one, or drop the tolerance.");
        }
        if (traits.cooldownsRunOffline() && traits.cooldownEntries().isEmpty() && charges == null) {
            found.add("has 'cooldownsRunOffline', but no cooldown or charges. Give it one, or drop that setting.");
        }
        // A cast may be made instant without losing its cast bar's cue.
        if (traits.isInstant()
                && !traits.waitsAtEnd()
                && !traits.ownedTags().contains(CastTimeAbility.CASTING)
                && needsToLast(traits)) {
            found.add("ends as it starts, so its lasting cues and its handlers for later signals never run."
                    + " Call lasts(...), or give a 'duration' in a file.");
        }
        if (traits.restartsWhileHeld() && !traits.takesPress()) {
            found.add("restarts while held, but no player can press it. Drop restartsWhileHeld().");
        }
        return found;
    }

    private static boolean needsToLast(AbilitySettings traits) {
        return !traits.lastingCues().isEmpty()
                || Stream.of(Signal.RELEASED, Signal.PRESSED_AGAIN, Signal.TICK)
                        .anyMatch(signal -> !traits.handlers(signal).isEmpty());
    }

    private void checkHooks() {
        Set<Attribute> written = new HashSet<>();
        for (Effect effect : rules.all(Effect.class)) {
            EffectSettings traits = rules.settings(effect);
            if (executes(traits)) {
                traits.modifiers().forEach(modifier -> written.add(modifier.attribute()));
                traits.calculations()
                        .forEach(used -> written.addAll(
                                rules.resolve(Calculation.class, used).outputs()));
            }
        }
        for (Definition hook : rules.executionHooks()) {
            if (Collections.disjoint(written, PipelineHooks.watchedBy(hook))) {
                for (Attribute meta : rules.all(Attribute.class)) {
                    report(
                            !Collections.disjoint(meta.route(), PipelineHooks.watchedBy(hook)),
                            hook,
                            "never runs, since effects reach what it watches only through " + meta
                                    + ". Watch that too.");
                }
            }
        }
    }

    private static boolean executes(EffectSettings traits) {
        return traits.isInstant() || traits.period() != null;
    }

    private boolean isTooShort(@Nullable Magnitude interval) {
        return interval != null && interval.constant().orElse(1f) < shortestInterval();
    }

    private float shortestInterval() {
        return 1f / (16 * rules.tickRate());
    }

    private String tooShort(String what) {
        return "has " + what + " of less than a sixteenth of a tick, which counts as that much. Use "
                + (int) Math.ceil(shortestInterval() * 1000) + " ms or more.";
    }

    /** True of every weighted sum, and of a formula that happens to add the same amount. */
    private static boolean startsFromInitial(Attribute attribute) {
        ToDoubleFunction<float[]> derivation = attribute.derivation();
        try {
            return derivation == null
                    || (float) derivation.applyAsDouble(
                                    new float[attribute.inputs().size()])
                            == attribute.initial();
        } catch (RuntimeException undefinedAtZero) {
            return false;
        }
    }

    private static boolean isObserved(Visibility visibility) {
        return visibility == Visibility.PUBLIC || visibility == Visibility.TEAM;
    }

    private static boolean isLive(@Nullable Magnitude magnitude) {
        return magnitude != null && magnitude.isLive();
    }

    private static boolean isLonger(@Nullable Magnitude part, @Nullable Magnitude whole) {
        return part != null
                && whole != null
                && part.constant().orElse(0f) > whole.constant().orElse(Float.POSITIVE_INFINITY);
    }

    private static boolean followsOnlyTheSource(Magnitude magnitude) {
        return magnitude.isLive()
                && !magnitude.reads().isEmpty()
                && Read.of(magnitude).stream().allMatch(Read::isFromSource);
    }

    // A minimum of zero only repeats what a meta attribute does anyway.
    private static boolean isBound(float constant, @Nullable Attribute attribute) {
        return attribute != null || (Float.isFinite(constant) && constant != 0);
    }
}
