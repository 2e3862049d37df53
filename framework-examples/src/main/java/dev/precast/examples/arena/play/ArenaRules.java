package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.actor.Archetype;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Rules;
import dev.precast.world.World;

/** Builds the arena's rules from its code and its definition file. */
public final class ArenaRules {
    /** The resource beside this class that holds the arena's numbers and most of its abilities. */
    public static final String FILE = "arena.json";

    /** What the server and every client share. */
    public static final Rules RULES = from(DefinitionFiles.readResources(ArenaRules.class, FILE));

    private ArenaRules() {}

    /** The rules with these files' numbers, which a running match can be retuned to. */
    public static Rules from(DefinitionFiles files) {
        return Physics.bodies()
                .addTo(Rules.builder().add(new Flight()))
                .add(withClasses(files))
                .add(sharedTwins(files))
                .add(Kit.ALL.toArray(Ability[]::new))
                .add(new Reel(), new Riposte())
                .add(new Absorption(), new Wound(), new KillCredit())
                .add(Fighters.KILLS, Fighters.DEATHS, Cues.HURT, Cues.ABSORBED, Cues.KILLED)
                .add(Effects.SHIELD_LEFT)
                .build();
    }

    private static DefinitionFiles withClasses(DefinitionFiles files) {
        return files.withClass("Swing", Swing::new).withClass("Heal", Heal::new).withClass("Stun", Stun::new);
    }

    private static Archetype[] sharedTwins(DefinitionFiles files) {
        return files.definitions().stream()
                .filter(Archetype.class::isInstance)
                .map(Archetype.class::cast)
                .filter(Fighters::isFighterKind)
                .map(Model::defineSharedTwin)
                .toArray(Archetype[]::new);
    }

    /** An empty field with its referee, for a server or for play without one. */
    public static World world(long seed) {
        World world = World.builder(RULES).seed(seed).build();
        world.addSystem(Referee::judge);
        return world;
    }
}
