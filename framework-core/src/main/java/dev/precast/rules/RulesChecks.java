package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.Reasons;
import dev.precast.ability.Sight;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.PipelineHooks;
import dev.precast.actor.AbilityView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.ReadableActor;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectTraits;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.Digests;
import dev.precast.rules.internal.Actions;
import dev.precast.rules.internal.Secrets;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs the validators, in the order in which their problems are listed. */
final class RulesChecks {
private RulesChecks() {}

/** The checks for all rules, including those made from a server's numbers or from a recording. */
static void checkValid(Rules rules, Problems problems, List<Definition> teamOnly) {
new Validator(rules, problems).validate();
new SightValidator(rules, problems).validate();
new KitValidator(rules, problems).validate(teamOnly);
}

/** The further checks for rules that a game builds, whose author can fix what they find. */
static void checkAuthored(Rules rules, Problems problems) {
new SettingsValidator(rules, problems).validate();
checkSharedArchetypes(rules, problems);
for (GameSystem system : rules.all(GameSystem.class)) { system.problems(rules).forEach(problem -> problems.add(system, problem)); }
for (Actions actions : rules.all(Actions.class)) {
actions.problems(rules).forEach(problems::addLine);
actions.warnings(rules).forEach(problems::warn);
}
}

    private static void checkSharedArchetypes(Rules rules, Problems problems) {
        List<Archetype> shared = rules.all(Archetype.class).stream()
                .filter(Archetype::isPredictedByAll)
                .toList();
        if (!shared.isEmpty()) {
            Secrets secrets = new Secrets(rules);
            for (Archetype archetype : shared) {
                secrets.problemsOfKit(archetype)
                        .forEach(use -> problems.add(archetype, "is predicted by all, but uses " + use));
            }
        }
    }
}
