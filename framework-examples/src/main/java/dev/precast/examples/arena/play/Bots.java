package dev.precast.examples.arena.play;

import dev.precast.ability.Actor;
import dev.precast.world.World;
import java.util.SplittableRandom;

/** The fighters that the server plays itself. */
public final class Bots {
    /** The most bots, not counting the boss. */
    public static final int MOST = 16;

    private Bots() {}

    /** Brings in the boss and this many bots, each with a brain of its own. */
    public static void addTo(World world, int count, long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        float tickSeconds = 1f / world.rules().tickRate();
        for (int i = 0; i <= count; i++) {
            Actor fighter = Referee.admit(world, i == 0 ? Fighters.BOSS : Fighters.BOT);
            Brain brain = new Brain(seeds.nextLong());
            world.addSystem(scene -> brain.play(scene, fighter, fighter.controller(), tickSeconds));
        }
    }
}
