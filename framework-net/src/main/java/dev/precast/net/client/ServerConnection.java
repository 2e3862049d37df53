package dev.precast.net.client;

import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.replication.wire.Spent;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.support.Text;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.KillCamMessage;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.internal.wire.NumbersMessage;
import dev.precast.net.internal.wire.RulesDigest;
import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.internal.wire.Welcome;
import dev.precast.world.Recording;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One connection, from just after the hello to the close. */
final class ServerConnection {
    final CountedConnection connection;
    private final ClientReplica replica;
    private final ClientSettings settings;
    private final ClientCounters counters;
    private final QuietLog log;
    private final KillCamMessage killCam = new KillCamMessage();
    private final Hello hello;
    private String resumeToken;
    private long playerId;
    private @Nullable PredictionLoop loop;
    private double secondsWaited;
    private @Nullable String closeReason;
    private boolean released;
    private @Nullable TransferMessage offer;

    ServerConnection(
            ClientSettings settings,
            Hello hello,
            CountedConnection connection,
            ClientReplica replica,
            ClientCounters counters,
            QuietLog log) {
        this.settings = settings;
        this.hello = hello;
        resumeToken = hello.resumeToken();
        this.connection = connection;
        this.replica = replica;
        this.counters = counters;
        this.log = log;
    }

    int update(double seconds) {
        if (closeReason != null) {
            return 0;
        }
        connection.pass(seconds);
        secondsWaited += NetLimits.waited(seconds);
        try {
            receive(seconds);
        } catch (ProtocolException e) {
            end("the server broke the protocol: " + e.getMessage());
        }
        return closeReason == null && loop != null ? loop.advance(seconds) : 0;
    }

    private void receive(double seconds) {
        // Read first, so that no message can arrive between the last one taken and the close.
        String lost = connection.closeReason();
        for (ByteBuffer message = nextMessage(); message != null; message = nextMessage()) {
            read(message);
        }
        if (closeReason == null && loop != null && loop.receive(seconds) && isPlaying()) {
            secondsWaited = 0;
        }
        if (lost != null) {
            end(lost);
        } else if (isPlaying() && secondsWaited > settings.timeoutSeconds()) {
            end("the server timed out");
        } else if (secondsWaited > 2 * settings.timeoutSeconds()) {
            end(loop == null ? "the server did not answer" : "the server answered, but sent no game state");
        }
    }

    private @Nullable ByteBuffer nextMessage() {
        return closeReason == null ? connection.receiveMessage() : null;
    }

    private void read(ByteBuffer message) {
        byte kind = Messages.kind(message);
        if (kind == Messages.SNAPSHOT) {
            replica.chargeBytes(Spent.SNAPSHOT_HEADER, 1);
        } else {
            Spent what = kind == Messages.GAME
                    ? Spent.GAME_MESSAGE
                    : kind == Messages.KILL_CAM ? Spent.KILL_CAM : Spent.OTHER_MESSAGE;
            replica.chargeBytes(what, 1 + message.remaining());
        }
        if (loop == null && kind == Messages.WELCOME) {
            Welcome welcome = Welcome.decode(message);
            playerId = welcome.playerId();
            resumeToken = welcome.resumeToken();
            loop = new PredictionLoop(
                    connection, replica, counters, settings.rules().tickRate(), welcome.snapshotTicks());
        } else if (loop == null && kind == Messages.RULES) {
            end(RulesDigest.describe(message, settings.rules().digests()));
        } else if (loop == null && kind == Messages.WAIT) {
            secondsWaited = 0;
        } else if (loop != null && kind == Messages.TRANSFER) {
            offer = TransferMessage.decode(message);
        } else if (kind == Messages.NUMBERS) {
            NumbersMessage.apply(message, settings.rules(), replica);
        } else if (loop != null && kind == Messages.SNAPSHOT) {
            loop.readReliableSnapshot(message);
        } else if (loop != null && kind == Messages.GAME) {
            deliver(Messages.readGame(message), settings.onMessage(), "onMessage");
        } else if (loop != null && kind == Messages.KILL_CAM) {
            Recording whole = killCam.add(message);
            if (whole != null) {
                deliver(whole, settings.onKillCam(), "onKillCam");
            }
        } else {
            throw Messages.unexpected(kind);
        }
    }

    private <T> void deliver(T item, Consumer<T> callback, String name) {
        try {
            callback.accept(item);
        } catch (Throwable e) {
            log.error(name + " failed", e);
        }
    }

    /** Sends a quit message, so that the server holds no place for a reconnect. */
    void quit() {
        connection.sendMessage(Messages.of(Messages.GOODBYE, ByteBuffer.allocate(0)));
        end("the player quit");
    }

    /** The newest transfer that the server has asked for since the last call. */
    @Nullable
    TransferMessage takeOffer() {
        TransferMessage taken = offer;
        offer = null;
        return taken;
    }

    /** Reports the failure to the server. If the server has already let the player go, it becomes the close reason. */
    void reportFailedTransfer(int number, String reason) {
        connection.sendMessage(new TransferMessage.Failure(number, reason).encode());
        if (TransferMessage.MOVED.equals(closeReason)) {
            closeReason = "the transfer failed: " + reason;
        }
    }

    void end(String reason) {
        if (closeReason == null) {
            closeReason = Text.plain(reason);
            connection.close(closeReason);
        }
    }

    void releaseIfClosed() {
        if (closeReason != null && !released) {
            released = true;
            replica.close();
        }
    }

    ClientStatus status() {
        if (closeReason != null) {
            return ClientStatus.CLOSED;
        }
        return isPlaying() ? ClientStatus.PLAYING : ClientStatus.CONNECTING;
    }

    private boolean isPlaying() {
        return replica.snapshotTick() >= 0;
    }

    @Nullable
    String closeReason() {
        return closeReason;
    }

    /** What the client's next connection opens with. */
    Hello nextHello() {
        return hello.resuming(resumeToken, hello.firstToken(), hello.attempt() + 1);
    }

    long playerId() {
        return playerId;
    }

    double viewTick() {
        return loop == null ? 0 : loop.viewTick();
    }
}
