package dev.precast.net.client;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.support.Text;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.internal.wire.RulesDigest;
import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.transport.Connection;
import java.nio.ByteBuffer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's attempt to join a transfer's destination. It runs beside the old connection until the destination answers. */
final class FollowedTransfer {
    final int number;

    /** The hello without the ticket, for later reconnects. */
    final Hello hello;

    private final ClientSettings settings;
    private final String ticket;
    private final Route route;
    private final Function<Connection, CountedConnection> counting;
    private @Nullable Supplier<? extends Connection> dialer;
    private @Nullable CountedConnection connection;
    private double secondsWaited;
    private boolean isAccepted;
    private @Nullable String failure;

    FollowedTransfer(
            ClientSettings settings,
            TransferMessage offer,
            Hello present,
            Route route,
            Function<Connection, CountedConnection> counting) {
        this.settings = settings;
        this.route = route;
        this.counting = counting;
        number = offer.number();
        ticket = offer.ticket();
        hello = present.movedTo(offer.destination().match());
    }

    void update(double seconds, QuietLog log) {
        secondsWaited += NetLimits.waited(seconds);
        try {
            if (connection == null) {
                dial();
            } else {
                connection.pass(seconds);
                receive(connection);
            }
        } catch (ProtocolException e) {
            end("the destination broke the protocol: " + e.getMessage());
        } catch (RuntimeException e) {
            log.error("A transfer's destination could not be dialled", e);
            end("the client could not dial the destination");
        }
        if (!isAccepted && secondsWaited > settings.timeoutSeconds()) {
            end("the destination did not answer");
        }
    }

    private void dial() {
        dialer = route.dialer();
        if (dialer != null) {
            connection = counting.apply(dialer.get());
            connection.sendMessage(hello.withTicket(ticket).encode());
        }
    }

    private void receive(CountedConnection from) {
        // Read first, so that no message can arrive between the last one taken and the close.
        String lost = from.closeReason();
        for (ByteBuffer message = from.receiveMessage(); message != null; message = from.receiveMessage()) {
            byte kind = Messages.kind(message.duplicate());
            if (kind == Messages.RULES) {
                Messages.kind(message);
                end(RulesDigest.describe(message, settings.rules().digests()));
                return;
            } else if (kind != Messages.WAIT) {
                from.putBack(message);
                isAccepted = true;
                return;
            }
            secondsWaited = 0;
        }
        if (lost != null) {
            end(lost);
        }
    }

    void end(String reason) {
        if (failure == null) {
            failure = Text.plain(reason);
            if (connection != null) {
                connection.close(failure);
            }
        }
    }

    @Nullable
    String failure() {
        return failure;
    }

    boolean isAccepted() {
        return isAccepted;
    }

    /** Null until it has been dialled. */
    @Nullable
    CountedConnection connection() {
        return connection;
    }

    /** For reconnects, once it has been accepted. */
    Supplier<? extends Connection> dialer() {
        return requireNonNull(dialer);
    }
}
