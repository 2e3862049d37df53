package dev.precast.net.netty;

import dev.precast.net.internal.udp.ClientAddress;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicConnectionStats;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * The route to one client. As a socket address it always equals the client's first address. Netty replies to the very
 * object that it was given, which tells apart two clients with equal first addresses, as when a router reuses a port.
 */
@SuppressWarnings("serial") // It is never serialized.
final class QuicRoute extends InetSocketAddress {
    final long key;
    final ClientAddress client;
    private @Nullable QuicChannel connection;
    private @Nullable QuicEvents events;

    QuicRoute(long key, InetSocketAddress first) {
        super(first.getAddress(), first.getPort());
        this.key = key;
        this.client = new ClientAddress(first, true);
    }

    void attach(QuicChannel connection, QuicEvents events) {
        this.connection = connection;
        this.events = events;
    }

    /** The QUIC engine's count of received packets, which excludes forged and repeated ones. */
    long packetsAccepted() {
        // On the event loop, this future is already complete.
        QuicConnectionStats stats =
                connection == null ? null : connection.collectStats().getNow();
        return stats == null ? 0 : stats.recv();
    }

    /** Call it when the QUIC engine has accepted a packet of this size from {@code sender}. */
    void heardFrom(InetSocketAddress sender, int bytes) {
        client.heardFrom(sender, bytes);
        if (!client.isProven() && events != null) {
            events.probe(client);
        }
    }
}
