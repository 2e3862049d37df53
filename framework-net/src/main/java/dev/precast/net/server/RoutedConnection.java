package dev.precast.net.server;

import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** A connection whose hello the router has read. It returns that hello again to the match's server. */
final class RoutedConnection implements Connection {
    final Logins logins;
    private final Connection connection;
    private @Nullable ByteBuffer hello;

    RoutedConnection(Connection connection, ByteBuffer hello, Logins logins) {
        this.logins = logins;
        this.connection = connection;
        this.hello = hello;
    }

    @Override
    public @Nullable ByteBuffer receiveMessage() {
        ByteBuffer first = hello;
        hello = null;
        return first != null ? first : connection.receiveMessage();
    }

    @Override
    public @Nullable ByteBuffer receiveDatagram() {
        return connection.receiveDatagram();
    }

    @Override
    public void sendDatagram(ByteBuffer payload) {
        connection.sendDatagram(payload);
    }

    @Override
    public void sendMessage(ByteBuffer payload) {
        connection.sendMessage(payload);
    }

    @Override
    public void close(String reason) {
        connection.close(reason);
    }

    @Override
    public @Nullable String closeReason() {
        return connection.closeReason();
    }

    @Override
    public DatagramPath datagramPath() {
        return connection.datagramPath();
    }
}
