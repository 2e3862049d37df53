package dev.precast.examples.tools.measure;

import dev.precast.ability.Actor;
import dev.precast.examples.tools.scenario.Lanes;
import dev.precast.examples.tools.scenario.Pilot;
import dev.precast.examples.tools.scenario.Scenario;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.util.function.DoubleConsumer;

/** Plays the same script in a world with no network, as the baseline for the fire rate. */
final class Offline {
    private Offline() {}

    static Meter play(Scenario scenario, long ticks, long seed, DoubleConsumer progress) {
        Rules rules = scenario.rules();
        World world = World.builder(rules).seed(seed).data(Scenario.PIT).build();
        Lanes lanes = new Lanes(scenario, world);
        Actor hero = lanes.open().hero();
        world.step();
        lanes.beginScript(world.tick());
        Pilot pilot = new Pilot(scenario, hero, hero.controller(), world, world.tick());
        Meter meter = new Meter(scenario, world::rules, hero, pilot, world.tick(), ticks);
        world.addListener(pilot);
        world.addListener(meter);
        // A press that waits is answered within a quarter of a second.
        for (long tick = 0; tick < ticks + rules.tickRate() && !meter.isDone(); tick++) {
            meter.beforeFrame();
            world.step();
            meter.afterFrame(world.tick());
            progress.accept(meter.progress());
        }
        return meter;
    }
}
