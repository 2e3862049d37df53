package dev.precast.examples.cli;

import dev.precast.examples.abilities.Hero;
import dev.precast.examples.arena.play.ArenaRules;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.examples.tools.scenario.Witness;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Rules;
import java.util.List;
import java.util.function.Function;

/**
 * An example game whose numbers are in bundled files.
 *
 * @param anchor the class whose package holds the files
 * @param rules builds the game's rules from those files, or from others
 */
record Tunable(Class<?> anchor, List<String> files, Function<DefinitionFiles, Rules> rules) {
    static final Tunable ARENA = new Tunable(ArenaRules.class, List.of(ArenaRules.FILE), ArenaRules::from);

    static Tunable of(Scenario scenario) {
        return new Tunable(Hero.class, scenario.files(), files -> scenario.rules(files, Witness.NONE));
    }
}
