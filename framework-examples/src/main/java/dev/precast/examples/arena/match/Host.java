package dev.precast.examples.arena.match;

import dev.precast.ability.AuthorityWorld;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.simulated.SimulatedLink;
import dev.precast.net.simulated.SimulatedNetwork;
import java.time.Duration;

/**
 * The server of a match that is hosted in this process. It is an interface so that the browser build, which never
 * hosts, contains no server code.
 */
interface Host {
    void update(float seconds);

    void setConditions(LinkConditions conditions);

    AuthorityWorld world();

    void close();

    /** A server across a simulated network. */
    record Simulated(SimulatedNetwork network, GameServer server, SimulatedLink link) implements Host {
        @Override
        public void update(float seconds) {
            network.advance(Duration.ofNanos(Math.round(seconds * 1e9)));
            server.update(seconds);
        }

        @Override
        public void setConditions(LinkConditions conditions) {
            link.setConditions(conditions);
        }

        @Override
        public AuthorityWorld world() {
            return server.world();
        }

        @Override
        public void close() {
            server.close();
        }
    }
}
