package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Rules;
/** Puts the arena's code and its file together. */
public final class ArenaRules {
    private ArenaRules() {}

    /** The rules that the server and every client share. Each also needs {@link Field#STANDARD} as its data. */
    public static Rules create() {
        return Rules.builder()
                .add(DefinitionFiles.readResources(ArenaRules.class, "arena.json"))
                .add(Kit.ALL.toArray(Ability[]::new))
                .add(new Movement(), new Flight())
                .add(new Absorption(), new KillCredit())
                .add(Fighters.KILLS, Fighters.DEATHS, Referee.BLAST_DEALT, Cues.HURT, Cues.ABSORBED, Cues.KILLED)
                .build();
    }
}
