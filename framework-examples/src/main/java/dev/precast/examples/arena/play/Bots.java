package dev.precast.examples.arena.play;

import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The fighters that the server plays itself. */
public final class Bots {
    /** The most bots, not counting the boss. */
    public static final int MOST = 16;

    private final World world;
    private final List<Actor> fighters = new ArrayList<>();

    /** Starts with none. */
    public Bots(World world) {
        this.world = world;
    }

    /** Brings in the boss and this many bots, each with a brain of its own. */
    public void admit(int count, Model model, long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        for (int i = 0; i <= count; i++) {
            add(model.twinOf(i == 0 ? Fighters.BOSS : Fighters.BOT), new Brain(seeds.nextLong()));
        }
    }

    private void add(Archetype kind, Brain brain) {
        int place = fighters.size();
        float tickSeconds = 1f / world.rules().tickRate();
        fighters.add(Referee.admit(world, kind));
        world.addSystem(scene -> {
            Actor fighter = fighters.get(place);
            brain.play(scene, fighter, fighter.controller(), tickSeconds);
        });
    }

    /** Replaces each bot, and the boss, with a fighter of this model's archetype. */
    public void switchTo(Model model) {
        fighters.replaceAll(fighter ->
                Referee.replace(world, fighter, model.twinOf(Fighters.isBoss(fighter) ? Fighters.BOSS : Fighters.BOT)));
    }
}
