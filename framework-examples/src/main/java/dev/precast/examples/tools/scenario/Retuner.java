package dev.precast.examples.tools.scenario;

import dev.precast.examples.abilities.Hero;
import dev.precast.json.DefinitionFiles;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.util.List;

/** The server's side of {@code dash-retuned}: every five seconds, the dash changes between its own numbers and others. */
final class Retuner {
    private static final int PERIOD_TICKS = 5 * 60;

    /** The longest notice of a retune that a server gives, which is for its slowest player. */
    private static final int NOTICE_TICKS = 48;

    private final World world;
    private final List<Rules> turns;
    private long nextTick;
    private int count;

    Retuner(World world) {
        this.world = world;
        DefinitionFiles dearer = DefinitionFiles.readResources(Hero.class, "hero.json", "dash-retuned.json");
        turns = List.of(Scenario.DASH_RETUNED.rules(dearer, Witness.NONE), world.rules());
        countFrom(world.tick());
    }

    void countFrom(long tick) {
        nextTick = tick + PERIOD_TICKS;
    }

    void run() {
        if (world.tick() + NOTICE_TICKS >= nextTick) {
            world.retune(turns.get(count++ % turns.size()), nextTick);
            countFrom(nextTick);
        }
    }
}
