package dev.precast.net.server;

import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.support.Text;
import dev.precast.net.transport.Transport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The server's logs. Each has its own rate limit, so that neither offenders nor a failing store can crowd out the
 * game's own faults.
 */
final class ServerLog {
    private static final Logger LOGGER = LoggerFactory.getLogger(GameServer.class);

    final QuietLog faults;
    final QuietLog store = new QuietLog(LOGGER);
    private final QuietLog clients = new QuietLog(LOGGER);
    private final ServerCounters counters;

    ServerLog(ServerCounters counters, Transport transport) {
        this.faults = new QuietLog(LOGGER, transport);
        this.counters = counters;
    }

    void advance(double seconds) {
        faults.advance(seconds);
        store.advance(seconds);
        clients.advance(seconds);
    }

    void refused(JoinRefusal kind, String reason) {
        counters.recordRefusal(kind);
        clients.info("A client did not join: " + reason);
    }

    /** Returns the reason to close with. */
    String offence(Object who, ProtocolException violation) {
        counters.offenders.incrementAndGet();
        clients.info("Disconnecting " + who + ": " + violation.getMessage());
        return Text.reasonOf(violation);
    }
}
