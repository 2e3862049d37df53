package dev.precast.internal.layout;

import dev.precast.ability.Ability;
import dev.precast.ability.Reasons;
import dev.precast.ability.Signal;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.rules.internal.Actions;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An ability's schema, and its current numbers. */
public final class AbilityInfo extends Compiled<Ability> {
    /** One cost, with the tag that says its pool is short. */
    public record Price(ValueInfo<?> pool, int shortTag) {}

    public final AbilitySettings traits;
    public Numbers.OfAbility numbers;

    /** The variables of ACTIVATION and PAYLOAD scope, in the order in which an activation holds them. */
    public final VariableInfo[] variables;

    public final Price[] costs;
    public final Price[] upkeep;
    public final int[] cooldownTags;
    public final int[] labels;

    /** At least one. */
    public final PhaseInfo[] phases;

    public final boolean hasPhases;

    /** Whether a press waits for the global cooldown, and starts it. */
    public final boolean onGlobalCooldown;

    public final int[] requiredTags;

    /** Blocking and interrupting tags together. */
    public final int[] blockingTags;

    public final int[] grantingTags;
    public final int[] blocks;
    public final int[] cancels;
    public final int[] triggers;

    public final boolean instant;
    public final boolean held;
    public final boolean takesPressAgain;
    public final boolean ticks;

    /** Whether it, or an ability that it may chain to, is held. */
    public final boolean wantsRelease;

    /** Null if it looks at no other actor. */
    public final SightLayout.@Nullable Clearance sees;

    /** Whether a player may start it. An ability that a landing triggers cannot be pressed. */
    public final boolean takesPress;

    /**
     * Why a shared actor cannot be granted it, as the rest of a sentence after its name. Null whenever
     * {@link #secretUse} is null.
     */
    public @Nullable String refusalOfGrant;

    /** The actions that its file gives it; null if it was built in code. */
    public final @Nullable Actions actions;

    /** Whether any effect of the rules grants it. */
    public boolean isGrantedByEffects;

    AbilityInfo(Ability ability, int index, Layout layout) {
        super(ability, index);
        traits = AbilitySettings.of(layout.rules.traits(ability));
        variables = traits.dependencies().stream()
                .filter(Variable.class::isInstance)
                .map(layout.variables::get)
                .filter(variable -> variable.scope == Scope.ACTIVATION || variable.scope == Scope.PAYLOAD)
                .distinct()
                .toArray(VariableInfo[]::new);
        costs = prices(traits.costEntries(), layout);
        upkeep = prices(traits.upkeepEntries(), layout);
        cooldownTags = layout.tags.indices(
                traits.cooldownEntries().stream().map(Cooldown::tag).toList());
        labels = layout.flags(traits.tags(), List.of());
        hasPhases = !traits.phases().isEmpty();
        phases = hasPhases
                ? traits.phases().stream()
                        .map(phase -> new PhaseInfo(phase, traits, layout))
                        .toArray(PhaseInfo[]::new)
                : new PhaseInfo[] {new PhaseInfo(null, traits, layout)};
        requiredTags = layout.tags.indices(traits.requiredTags());
        blockingTags = IntStream.concat(
                        Arrays.stream(layout.tags.indices(traits.blockingTags())),
                        Arrays.stream(phases[0].interruptingTags))
                .distinct()
                .toArray();
        grantingTags = layout.tags.indices(traits.grantingTags());
        blocks = layout.tags.indices(traits.blocks());
        cancels = layout.tags.indices(traits.cancels());
        triggers = layout.events.indices(traits.triggers());
        numbers = new Numbers.OfAbility(traits, layout);
        instant = traits.isInstant();
        held = !traits.handlers(Signal.RELEASED).isEmpty();
        takesPressAgain = !traits.handlers(Signal.PRESSED_AGAIN).isEmpty();
        ticks = !traits.handlers(Signal.TICK).isEmpty();
        wantsRelease = wantsRelease(ability, layout.rules, new HashSet<>());
        sees = layout.sight.clearanceOf(ability);
        actions = Actions.of(traits);
        takesPress = traits.takesPress();
        onGlobalCooldown = layout.globalCooldown != null && takesPress && !traits.isOffGlobalCooldown();
    }

    private static boolean wantsRelease(Ability ability, Rules rules, Set<Ability> asked) {
        AbilitySettings settings = AbilitySettings.of(rules.traits(ability));
        return asked.add(ability)
                && (!settings.handlers(Signal.RELEASED).isEmpty()
                        || settings.dependencies().stream()
                                .anyMatch(used ->
                                        used instanceof Ability chained && wantsRelease(chained, rules, asked)));
    }

    private static Price[] prices(List<Cost> costs, Layout layout) {
        Map<Definition, Price> byPool = new HashMap<>();
        return costs.stream()
                .map(cost -> byPool.computeIfAbsent(
                        cost.pool(),
                        pool -> new Price(layout.valueOf(pool), layout.tags.get(Reasons.shortOf(pool)).index)))
                .toArray(Price[]::new);
    }

    /** The place of a variable among the activation's, or -1. */
    public int findVariable(VariableInfo variable) {
        for (int i = 0; i < variables.length; i++) {
            if (variables[i] == variable) {
                return i;
            }
        }
        return -1;
    }

    public int variable(VariableInfo variable) {
        int found = findVariable(variable);
        if (found < 0) {
            throw new IllegalArgumentException(this + " does not hold " + variable
                    + ". Give that ACTIVATION or PAYLOAD scope, and list it in the ability's uses(...).");
        }
        return found;
    }
}
