package dev.precast.net.server;

import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Transport;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A connection that is not yet a player. */
final class Arrival {
    static final String TOO_SLOW = "joining took too long";
    static final String FULL = "the server is full";
    static final String FAILED = "the server failed to handle this player";

    private static final double REMINDER_SECONDS = 0.25;

    final Connection connection;
    private @Nullable Hello hello;
    private double waitedSeconds;
    private boolean asked;

    /** Set while a place is reserved for this connection. */
    @Nullable
    HeldCharacter character;

    /** Whether it has got as far as waiting for its character. */
    boolean waitsForStore;

    private double remindedAt;

    private volatile @Nullable Admission admission;
    private volatile @Nullable Throwable failure;

    private Arrival(Connection connection) {
        this.connection = connection;
    }

    /** Takes new connections while there is room. The rest wait in the transport, which has a limit of its own. */
    static void acceptInto(List<Arrival> waiting, Transport transport, QuietLog faults) {
        while (waiting.size() < NetLimits.PENDING_JOINS) {
            Connection connection = accept(transport, faults);
            if (connection == null) {
                return;
            }
            waiting.add(new Arrival(connection));
        }
    }

    private static @Nullable Connection accept(Transport transport, QuietLog faults) {
        try {
            return transport.accept();
        } catch (Throwable thrown) {
            faults.error("The transport failed to accept a client", thrown);
            return null;
        }
    }

    /** The game may have implemented the connection itself, and a fault in it must not affect the other clients. */
    static void close(Connection connection, String reason, QuietLog faults) {
        try {
            connection.close(reason);
        } catch (Throwable thrown) {
            faults.error("A new client's connection failed to close", thrown);
        }
    }

    /** Null until the hello has arrived. Later messages stay in the connection. */
    @Nullable
    Hello hello() {
        if (hello == null) {
            ByteBuffer message = connection.receiveMessage();
            hello = message == null ? null : Hello.decode(message);
        }
        return hello;
    }

    boolean outlasts(double frameSeconds, double limitSeconds) {
        waitedSeconds += NetLimits.waited(frameSeconds);
        return waitedSeconds > limitSeconds;
    }

    /** Keeps the client from timing out, since another server may hold its character for a whole lease. */
    void keepWaiting() {
        waitsForStore = true;
        if (waitedSeconds - remindedAt >= REMINDER_SECONDS) {
            remindedAt = waitedSeconds;
            connection.sendMessage(Messages.of(Messages.WAIT, ByteBuffer.allocate(0)));
        }
    }

    /** Asks once, and returns the answer when there is one. */
    @Nullable
    Admission authenticate(
            Function<String, ? extends CompletionStage<Admission>> authenticator, String token, QuietLog faults) {
        if (!asked) {
            asked = true;
            ask(authenticator, token);
        }
        Throwable thrown = failure;
        if (thrown != null) {
            faults.error("The authenticator failed", thrown);
            return Admission.refuse("the server could not check the token");
        }
        return admission;
    }

    private void ask(Function<String, ? extends CompletionStage<Admission>> authenticator, String token) {
        try {
            // Unlike whenComplete, this does not wrap a failure, which would call the throwable's own toString.
            authenticator.apply(token).handle(this::answer);
        } catch (Throwable thrown) {
            failure = thrown;
        }
    }

    /** Called on whichever thread completes the authenticator's stage. */
    private @Nullable Void answer(@Nullable Admission result, @Nullable Throwable thrown) {
        if (result != null) {
            admission = result;
        } else {
            failure = thrown != null ? thrown : new NullPointerException("the authenticator's answer");
        }
        return null;
    }
}
