package game;

import dev.precast.actor.ActorView;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;

public final class Online {
    public static void main(String[] args) throws InterruptedException {
        try (GameServer server = GameServer.builder(Game.RULES)
                        .onJoin(player -> player.control(player.world().spawn(Game.HERO)))
                        .bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                GameClient client = GameClient.builder(Game.RULES)
                        .trust(server.fingerprint())
                        .linkConditions(LinkConditions.perfect().withRoundTrip(Duration.ofMillis(150)))
                        .connect(server.address())) {
            boolean pressed = false;
            String shown = "";
            while (!shown.endsWith("75.0") && client.closeReason() == null) {
                Thread.sleep(16); // A game passes the frame time that it measured.
                server.update(0.016);
                pressed = pressed || client.controller().press(Game.DASH).isSent();
                client.update(0.016);

                ActorView predicted = client.actor();
                ActorView confirmed = client.confirmedActor();
                String line = predicted == null || confirmed == null
                        ? "connecting"
                        : "predicted " + predicted.get(Hero.STAMINA) + ", server " + confirmed.get(Hero.STAMINA);
                if (!line.equals(shown)) {
                    System.out.println(line);
                    shown = line;
                }
            }
        }
    }
}
