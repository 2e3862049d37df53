package dev.precast.rules;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Phase;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.internal.text.Printable;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Checks the time scale, the global cooldown, phases, named times and what is team-only. */
final class KitValidator {
    private static final String OPENS = ".opens";

    private final Rules rules;
    private final Problems problems;

    KitValidator(Rules rules, Problems problems) {
        this.rules = rules;
        this.problems = problems;
    }

    void validate(List<Definition> teamOnly) {
        rules.all(Attribute.class).stream()
                .filter(Attribute::isTimeScale)
                .skip(1)
                .forEach(second ->
                        problems.add(second, "is a second time scale. Keep one, and derive it from the rest."));
        rules.all(GlobalCooldown.class).forEach(this::check);
        rules.all(Ability.class).forEach(this::check);
        teamOnly.forEach(hidden -> checkTeamOnly(rules.resolve(Definition.class, hidden)));
    }

    private void check(GlobalCooldown global) {
        for (Read read : Read.of(global.seconds())) {
            problems.require(
                    rules.resolve(Definition.class, read.subject()) instanceof Attribute attribute
                            && attribute.visibility() != Visibility.SERVER,
                    global,
                    "reads " + read.subject() + ". It can read only attributes that their owner sees.");
        }
        for (Ability ability : rules.all(Ability.class)) {
            problems.require(
                    rules.settings(ability).cooldownEntries().stream()
                            .noneMatch(own -> own.tag().equals(GlobalCooldown.TAG)),
                    ability,
                    "has a cooldown with the tag of the rules' global cooldown. Drop it, or give it another tag.");
        }
    }

    private void check(Ability ability) {
        AbilitySettings traits = rules.settings(ability);
        checkNumbers(ability, traits);
        checkOpening(ability);
        Set<String> declared = AbilitySettings.of(ability, null).times().keySet();
        traits.times().forEach((name, time) -> {
            problems.require(
                    declared.contains(name),
                    ability,
                    "is given a time '" + name + "' that it does not have. "
                            + (declared.isEmpty()
                                    ? "Declare it with time(...)."
                                    : "It has " + String.join(", ", declared) + "."));
            Duration closes = name.endsWith(OPENS)
                    ? traits.times().get(name.substring(0, name.length() - OPENS.length()) + ".closes")
                    : null;
            problems.require(
                    closes == null || closes.compareTo(time) > 0,
                    ability,
                    "has a window that closes no later than '" + name + "'. Correct the two times.");
        });
        for (Phase phase : traits.phases()) {
            problems.require(
                    Stream.concat(traits.ownedTags().stream(), phase.ownedTags().stream())
                            .noneMatch(owned -> Stream.concat(
                                            traits.interruptingTags().stream(), phase.interruptingTags().stream())
                                    .anyMatch(owned::matches)),
                    ability,
                    "is interrupted in its phase '" + phase.name() + "' by a tag that it owns. Drop one of the two.");
        }
        if (!traits.phases().isEmpty()) {
            Duration sum = traits.phases().stream()
                    .map(phase -> requireNonNull(traits.times().get(phase.name())))
                    .reduce(Duration.ZERO, Duration::plus);
            problems.require(
                    requireNonNull(traits.duration())
                            .constant()
                            .equals(Magnitude.of(sum).constant()),
                    ability,
                    "is given a 'duration', but its phases make up its length. Give their 'times' instead.");
        }
    }

    private void checkNumbers(Ability ability, AbilitySettings traits) {
        Set<String> declared = AbilitySettings.of(ability, null).numbers().keySet();
        for (String name : traits.numbers().keySet()) {
            problems.require(
                    declared.contains(name),
                    ability,
                    "is given a number " + Printable.quoted(name) + " that it does not have. "
                            + (declared.isEmpty()
                                    ? "Declare it with number(...)."
                                    : "It has " + String.join(", ", declared) + "."));
        }
    }

    /** References let abilities name each other in a ring. */
    private void checkOpening(Ability ability) {
        Set<Ability> met = new HashSet<>();
        Ability next = rules.settings(ability).opening();
        while (next != null && met.add(next)) {
            next = rules.settings(next).opening();
        }
        problems.require(
                !met.contains(ability),
                ability,
                "opens with itself, directly or through other combos. Give it another first step.");
    }

    private void checkTeamOnly(Definition hidden) {
        if (hidden instanceof Effect effect) {
            problems.require(
                    !rules.settings(effect).isInstant(),
                    effect,
                    "is instant, so there is nothing to hide. Make its cues team-only.");
            problems.require(
                    !rules.settings(effect).isVisibleToAll(),
                    effect,
                    "is both team-only and visible to all. Drop one.");
        } else {
            problems.require(
                    hidden instanceof Tag || hidden instanceof Cue,
                    hidden,
                    "cannot be team-only: that is for tags, cues and effects. Use Visibility.TEAM for a value, and concealedBy for an actor.");
        }
    }
}
