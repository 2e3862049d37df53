package dev.precast.examples.abilities;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Level;
import dev.precast.examples.abilities.bodies.Runner;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.Vec3;
import org.junit.jupiter.api.Test;

class OverlappingHeroesTest {
    @Test
    void twoHeroesWhoSeeEachOtherBehindThemPartAndComeToRest() {
        Level level = Level.named("floor")
                .box(new Vec3(-99, -1, -99), new Vec3(99, 0, 99))
                .build();
        Rules rules = Runner.bodies(level).build().addTo(Rules.builder()).build();
        LinkConditions link = LinkConditions.perfect().withRoundTrip(ofMillis(150));
        try (SimulatedMatch match = SimulatedMatch.start(
                1,
                GameServer.builder(rules)
                        .onJoin(player -> player.control(player.world().spawn(Runner.HERO))))) {
            Actor ann = match.join(link).serverActor();
            Actor bob = match.join(link).serverActor();
            match.run(ofSeconds(1));
            // The server drags both along one line, and lets go.
            for (int tick = 0; tick < 40; tick++) {
                ann.set(Bodies.POSITION, new Vec3(0, 0, 5 + tick / 50f));
                bob.set(Bodies.POSITION, ann.get(Bodies.POSITION));
                match.step();
            }
            match.run(ofSeconds(5));

            assertThat(ann.get(Bodies.POSITION).distanceTo(bob.get(Bodies.POSITION)))
                    .isGreaterThan(0.75f);
            assertThat(ann.get(Bodies.POSITION).z()).isLessThan(7);
        }
    }
}
