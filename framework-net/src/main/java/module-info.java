/** Precast's game server and client, their transports, and a simulated network for tests. */
module dev.precast.net {
    requires transitive org.jspecify;
    requires org.slf4j;

    exports dev.precast.net.simulated;
    exports dev.precast.net.transport;
}
