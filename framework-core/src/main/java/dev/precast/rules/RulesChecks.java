package dev.precast.rules;

import dev.precast.actor.Archetype;
import dev.precast.id.Definition;
import dev.precast.rules.internal.Actions;
import dev.precast.rules.internal.Secrets;
import java.util.List;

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
        for (GameSystem system : rules.all(GameSystem.class)) {
            system.problems(rules).forEach(problem -> problems.add(system, problem));
        }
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
