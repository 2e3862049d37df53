package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.HEALTH;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class RailgunTest {
    private final Railgun railgun = new Railgun();
    private final Rules rules = Rules.builder()
            .add(DefinitionFiles.readResources(Hero.class, "hero.json", "railgun.json"))
            .add(railgun, new Movement())
            .build();

    /** One shot, at 150 ms, at a runner who crosses ten metres away. Returns the damage. */
    private float shoot(Duration rewindLimit, boolean atWhatIsSeen) {
        World world = World.builder(rules).rewindLimit(rewindLimit).build();
        Actor hero = world.spawn(Hero.ARCHETYPE);
        hero.grant(railgun);
        Actor runner = world.spawn(Hero.ARCHETYPE, Payload.of(X, 10));
        SimulatedMatch match =
                SimulatedMatch.start(1, GameServer.builder(world).onJoin(player -> player.control(hero)));
        SimulatedClient shooter = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));
        match.run(ofSeconds(1));
        runner.controller().set(Hero.MOVE_Y, 1);
        match.run(ofMillis(500));

        float seen = shooter.client().scene().find(runner.id()).interpolated(Y);
        assertThat(runner.get(Y) - seen).isGreaterThan(2 * Railgun.TARGET_RADIUS);
        float aim = (float) Math.toDegrees(Math.atan2(atWhatIsSeen ? seen : runner.get(Y), 10));
        shooter.controller().press(railgun, Payload.of(AIM, aim));
        match.run(ofSeconds(1));
        return 100 - runner.get(HEALTH);
    }

    @Test
    void aShotHitsWhatThePlayerSaw() {
        assertThat(shoot(ofMillis(500), true)).isEqualTo(10);
    }

    @Test
    void aShotAtWhereTheRunnerReallyIsMisses() {
        assertThat(shoot(ofMillis(500), false)).isZero();
    }

    @Test
    void withoutRewindingTheSameShotMisses() {
        assertThat(shoot(Duration.ZERO, true)).isZero();
    }
}
