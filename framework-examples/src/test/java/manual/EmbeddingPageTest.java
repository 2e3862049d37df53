package manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.actor.ActorView;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Replica;
import dev.precast.prediction.Session;
import dev.precast.world.World;
import game.Game;
import game.Hero;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the code of the page on embedding. */
class EmbeddingPageTest {
    private final List<Float> drawn = new ArrayList<>();

    private void draw(float value) {
        drawn.add(value);
    }

    private void frame(GameClient client, float stick, boolean dashKeyWentDown, double frameSeconds) {
        // docs:begin embedding-frame
        client.controller().set(Hero.MOVE, stick);
        if (dashKeyWentDown) {
            client.controller().press(Game.DASH);
        }

        client.update(frameSeconds);

        for (ActorView actor : client.scene().actors()) {
            draw(actor.smoothed(Hero.X));
        }
        ActorView own = client.actor();
        if (own != null) {
            draw(own.ability(Game.DASH).cooldown().fraction());
        }
        // docs:end embedding-frame
    }

    @Test
    void aFrameTakesInputAndDrawsIt() {
        SimulatedMatch match = SimulatedMatch.start(
                1,
                GameServer.builder(Game.RULES)
                        .onJoin(player -> player.control(player.world().spawn(Game.HERO))));

        frame(match.join(LinkConditions.perfect()).client(), 1, true, 3 / 60.0);

        assertThat(drawn.get(0)).isPositive();
        assertThat(drawn.get(1)).isStrictlyBetween(0f, 1f);
    }

    @Test
    void anotherNetworkStackCanDriveTheSeam() {
        // docs:begin embedding-seam
        World world = World.create(Game.RULES);
        Session session = world.openSession(1);
        session.control(world.spawn(Game.HERO));
        Replica replica = World.builder(Game.RULES).buildReplica();

        for (int tick = 0; tick < 60; tick++) {
            world.step();
            session.chooseRelevant(interest -> world.actors().forEach(actor -> interest.add(actor, 1)));
            replica.readSnapshot(session.writeSnapshot(1100)); // Down the wire.

            replica.controller().press(Game.DASH);
            while (replica.tick() < world.tick() + 2 && replica.step()) {
                session.readInput(replica.writeInput(4, 1100)); // Up the wire, with the acknowledgement.
                session.acknowledge(replica.snapshotTick());
            }
            replica.present(0, replica.snapshotTick() - 2.0, 1 / 60.0);
        }
        // docs:end embedding-seam

        assertThat(session.counters().presses()).isEqualTo(4);
        assertThat(replica.actor().get(Hero.STAMINA)).isZero();
        assertThat(replica.rollbacks()).isZero();
    }
}
