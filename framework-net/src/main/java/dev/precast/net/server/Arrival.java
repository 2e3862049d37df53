package dev.precast.net.server;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Transport;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** A connection that is not yet a player. */
final class Arrival {
    static final String TOO_SLOW = "joining took too long";

    final Connection connection;
    private @Nullable Hello hello;
    private double waitedSeconds;
    private boolean asked;
    private volatile @Nullable Admission admission;
    private volatile @Nullable Throwable failure;

    private Arrival(Connection connection) {
        this.connection = connection;
    }

    /** Takes new connections while there is room. The rest wait in the transport, which has a limit of its own. */
    static void acceptInto(List<Arrival> waiting, Transport transport) {
        while (waiting.size() < NetLimits.PENDING_JOINS) {
            Connection connection = transport.accept();
            if (connection == null) {
                return;
            }
            waiting.add(new Arrival(connection));
        }
    }

    /** Null until it has come. Later messages stay in the connection. */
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

    /** Asks once, and returns the answer when there is one. */
    @Nullable
    Admission authenticate(Authenticator authenticator, String token, QuietLog faults) {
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

    private void ask(Authenticator authenticator, String token) {
        try {
            CompletionStage<Admission> answer = authenticator.authenticate(token);
            answer.thenAccept(result -> admission = requireNonNull(result, "the authenticator's answer"))
                    .exceptionally(thrown -> {
                        failure = thrown;
                        return null;
                    });
        } catch (RuntimeException e) {
            failure = e;
        }
    }
}
