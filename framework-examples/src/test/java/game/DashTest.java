package game;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class DashTest {
    private final SimulatedMatch match = SimulatedMatch.start(
            1, GameServer.builder(Game.RULES).onJoin(p -> p.control(p.world().spawn(Game.HERO))));
    private final SimulatedClient player = match.join(LinkConditions.perfect().withRoundTrip(Duration.ofMillis(150)));

    @Test
    void staminaDropsAtOnceAndNeverJumpsBack() {
        player.controller().press(Game.DASH);
        match.step();
        assertEquals(100, player.serverActor().get(Hero.STAMINA));

        match.run(Duration.ofSeconds(1), () -> assertEquals(75, player.actor().get(Hero.STAMINA)));
        assertEquals(75, player.serverActor().get(Hero.STAMINA));
    }

    @Test
    void aStunThatThePlayerHasNotSeenTakesTheDashBack() {
        player.serverActor().addTag(Hero.STUNNED);
        player.controller().press(Game.DASH);
        match.step();
        assertEquals(75, player.actor().get(Hero.STAMINA));

        match.assertConverges();
        assertEquals(100, player.actor().get(Hero.STAMINA));
    }
}
