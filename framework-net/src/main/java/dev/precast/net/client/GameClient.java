package dev.precast.net.client;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.id.ActorId;
import dev.precast.id.Listener;
import dev.precast.internal.layout.Limits;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.support.Checks;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.support.TaskQueue;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import dev.precast.rules.Rules;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One player's end of a match: it predicts their actor and shows the others. It has no thread of its own: the game calls
 * {@link #update} each frame, and all game code runs inside that call. Only {@link #submit} and the counters are for
 * other threads. A network failure never throws; it closes the client with a reason.
 */
public final class GameClient implements AutoCloseable {
    private final ClientSettings settings;
    private final ClientReplica replica;
    private final ClientCounters counters = new ClientCounters();
    private final QuietLog log;
    private final TaskQueue tasks = new TaskQueue();
    private @Nullable LinkConditions conditions;
    private @Nullable TrafficBreakdown traffic;
    private boolean predicting = true;
    private Duration inputDelay = Duration.ZERO;

    private boolean updating;
    private boolean reconnectWanted;
    private Supplier<? extends Connection> dialer;
    private ServerConnection server;
    private @Nullable FollowedTransfer transfer;

    GameClient(ClientSettings settings, List<Listener> listeners, @Nullable LinkConditions conditions) {
        this.settings = settings;
        this.log = new QuietLog(LoggerFactory.getLogger(GameClient.class), settings.dialer());
        this.replica = new ClientReplica(settings.rules(), settings.data(), settings.presenters());
        listeners.forEach(replica::addListener);
        setInputDelay(settings.inputDelay());
        this.conditions = conditions;
        this.dialer = settings.dialer();
        this.server = open(settings.hello());
    }

    /** Starts a client. Its rules must be the same as the server's. */
    public static ClientBuilder builder(Rules rules) {
        return new ClientBuilder(requireNonNull(rules, "rules"));
    }

    /**
     * Lets time pass: takes in snapshots, predicts the ticks that are due, sends input, and runs listeners and cosmetic
     * hooks. Call it once a frame, after giving that frame's input to the controller.
     *
     * @param seconds the real time since the last call
     * @return the ticks predicted
     * @throws IllegalArgumentException if the time is negative or not finite
     * @throws IllegalStateException if called from inside an update
     */
    public int update(double seconds) {
        Checks.frame(seconds, updating);
        updating = true;
        try {
            log.advance(seconds);
            tasks.runAll(log);
            int ticks = server.update(seconds);
            followTransfer(seconds);
            return ticks;
        } finally {
            updating = false;
            settle();
        }
    }

    /** The player's input. It stays the same object when the actor changes, and across {@link #reconnect()}. */
    public Controller controller() {
        return replica.controller();
    }

    /** The controlled actor as predicted; null unless playing, and for a spectator. */
    public @Nullable ActorView actor() {
        return replica.actor();
    }

    /** The controlled actor as of {@link #snapshotTick()}, for a debug ghost; null when {@link #actor()} is. */
    public @Nullable ActorView confirmedActor() {
        return replica.confirmedActor();
    }

    /** The actors that this client predicts besides the controlled one: a live, unmodifiable list. */
    public List<? extends ActorView> ownedActors() {
        return replica.ownedActors();
    }

    /** The input of the controlled actor or of an assigned one; null for any other. It lasts as long as the assignment. */
    public @Nullable Controller controllerOf(ActorId actor) {
        return replica.controllerOf(actor);
    }

    /** The actors in sight, the player's own included. */
    public Scene scene() {
        return replica;
    }

    /** The rules in force, for tooltips: those that it was built with, unless it has taken the server's numbers. */
    public Rules rules() {
        return replica.rules();
    }

    /** The last tick predicted, which is ahead of the server. */
    public long tick() {
        return replica.tick();
    }

    /** The tick of the newest snapshot; -1 before the first. */
    public long snapshotTick() {
        return replica.snapshotTick();
    }

    /** The server time, in ticks, at which other actors are shown. */
    public double viewTick() {
        return server.viewTick();
    }

    /** Adds an object that implements any of the listener interfaces. It stays across reconnects. */
    public void addListener(Listener listener) {
        replica.addListener(listener);
    }

    /** Removes a listener. */
    public void removeListener(Listener listener) {
        replica.removeListener(listener);
    }

    /** Turns prediction off or on. When off, the actor shows the newest snapshot, and every press is awaited. */
    public void setPredicting(boolean on) {
        predicting = on;
        replica.setPredicting(on);
    }

    /** Whether prediction is on, as it is by default. */
    public boolean isPredicting() {
        return predicting;
    }

    /**
     * Holds the player's own input back by this long, from zero to 250 ms, rounded to the nearest tick. The client then predicts that
     * much less far ahead, so it guesses less of what shared actors do. A change is eased in, and no input is lost or doubled.
     *
     * @throws IllegalArgumentException if it is out of range
     */
    public void setInputDelay(Duration delay) {
        inputDelay = checkedInputDelay(delay);
        replica.setInputDelay(
                (int) Math.round(delay.toNanos() / 1e9 * settings.rules().tickRate()));
    }

    static Duration checkedInputDelay(Duration delay) {
        if (delay.isNegative() || delay.compareTo(Limits.EARLY_INPUT) > 0) {
            throw new IllegalArgumentException(
                    "Input delay must be from 0 to " + Limits.EARLY_INPUT.toMillis() + " ms, but was " + delay + ".");
        }
        return delay;
    }

    /** As it was last set. */
    public Duration inputDelay() {
        return inputDelay;
    }

    /** Whether this client steps the actor in its own present: one of the player's, or a shared one within the server's limit. */
    public boolean predicts(ActorId actor) {
        return replica.predicts(actor);
    }

    /**
     * For how many ticks the client has had to guess a shared actor's input; zero or less if it has that input in time. It is empty for
     * an actor that is the player's own, a spawn or not predicted.
     */
    public OptionalLong inputAgeTicks(ActorId actor) {
        return replica.inputAge(actor);
    }

    /**
     * Replays on every snapshot, even when the prediction matched. That must change nothing, so use it to test
     * determinism.
     */
    public void setAlwaysRollingBack(boolean on) {

        replica.setAlwaysRollingBack(on);
    }

    /**
     * Lays delay and loss over the connection, on top of its own, so that a developer can feel a bad link. Payloads move
     * only during updates, so each direction gains up to a frame more.
     */
    public void setLinkConditions(LinkConditions added) {
        conditions = requireNonNull(added, "added");
        server.connection.setConditions(added);
        if (transfer != null && transfer.connection() != null) {
            transfer.connection().setConditions(added);
        }
    }

    /**
     * Sends one of the game's own messages, reliably and in order. It is held while connecting, and dropped once closed.
     * The server disconnects a client that keeps up more than 100 messages or 128 KiB a second.
     *
     * @throws IllegalArgumentException past 64 KiB
     */
    public void send(byte[] message) {
        CountedConnection next = isBetweenServers() ? requireNonNull(transfer).connection() : null;
        (next != null ? next : server.connection).sendMessage(Messages.game(message));
    }

    /**
     * From any thread: runs a task at the start of the next update. An exception from the task is logged.
     *
     * @throws RejectedExecutionException if 65,536 tasks are waiting
     */
    public void submit(Runnable task) {
        tasks.add(task);
    }

    /** Connecting, playing or closed. */
    public ClientStatus status() {
        return isBetweenServers() ? ClientStatus.CONNECTING : server.status();
    }

    /** Whether nothing has come from the server for two seconds. Presses are refused until it is back. */
    public boolean isStalled() {
        return status() == ClientStatus.PLAYING && replica.isStalled();
    }

    /** What snapshots and input travel on now. The default transport starts on TCP, and uses UDP while that works both ways. */
    public DatagramPath datagramPath() {
        return server.connection.datagramPath();
    }

    /** Why it closed, as one line for a person; null until then. It may be the server's text. */
    public @Nullable String closeReason() {
        return isBetweenServers() ? null : server.closeReason();
    }

    /** The server's number for this player; zero until it has joined. A reconnect within the grace keeps it. */
    public long playerId() {
        return server.playerId();
    }

    /** Live, and safe to read from any thread. */
    public ClientCounters counters() {
        return counters;
    }

    /**
     * Starts to count what the server's bytes are spent on, by archetype, value and event. That slows the reading of snapshots until the
     * result is closed. A second call closes the first result.
     *
     * @throws IllegalStateException if called from inside an update
     */
    public TrafficBreakdown measureTraffic() {
        if (updating) {
            throw new IllegalStateException("Call measureTraffic between two updates, since it counts whole packets.");
        }
        if (traffic != null) {
            traffic.close();
        }
        traffic = new TrafficBreakdown(replica, counters);
        return traffic;
    }

    /**
     * Drops any present connection, and dials the server that it last joined. Within the server's reconnect grace, the player gets their place and
     * actor back; otherwise they join as someone new. Every actor leaves the scene and enters again. Inside an update,
     * it happens as that update ends.
     */
    public void reconnect() {
        dropTransfer("the client is reconnecting");
        server.end("the client is reconnecting");
        reconnectWanted = true;
        settle();
    }

    /**
     * Leaves for good. Unanswered presses are rejected and every actor leaves the scene, which the listeners hear at
     * once, or as the present update ends.
     */
    @Override
    public void close() {
        reconnectWanted = false;
        dropTransfer("the player quit");
        server.quit();
        settle();
    }

    /** Closes or replaces the connection only between updates, never while a listener is running. */
    private void settle() {
        if (updating) {
            return;
        }
        updating = true;
        try {
            server.releaseIfClosed();
        } finally {
            updating = false;
        }
        if (reconnectWanted) {
            reconnectWanted = false;
            replica.reopen();
            server = open(server.nextHello());
        } else if (transfer != null && transfer.isAccepted()) {
            arrive(transfer);
        }
    }

    private boolean isBetweenServers() {
        return transfer != null && server.closeReason() != null;
    }

    private void followTransfer(double seconds) {
        TransferMessage offer = server.takeOffer();
        if (offer != null) {
            dropTransfer("the server asked for another transfer");
            Supplier<? extends Connection> samePort = dialer;
            Route route = offer.destination().host().isEmpty()
                    ? () -> samePort
                    : settings.routes().apply(offer.destination());
            transfer = new FollowedTransfer(settings, offer, server.nextHello(), route, this::counted);
        }
        FollowedTransfer followed = transfer;
        if (followed != null) {
            followed.update(seconds, log);
            String failure = followed.failure();
            if (failure != null) {
                transfer = null;
                server.reportFailedTransfer(followed.number, failure);
            } else if (followed.isAccepted()) {
                server.end(TransferMessage.MOVED);
            }
        }
    }

    private void dropTransfer(String reason) {
        server.takeOffer();
        if (transfer != null) {
            transfer.end(reason);
            transfer = null;
        }
    }

    private void arrive(FollowedTransfer accepted) {
        transfer = null;
        dialer = accepted.dialer();
        replica.reopen();
        server = new ServerConnection(
                settings, accepted.hello, requireNonNull(accepted.connection()), replica, counters, log);
    }

    private ServerConnection open(Hello hello) {
        CountedConnection connection = counted(dialer.get());
        connection.sendMessage(hello.encode());
        return new ServerConnection(settings, hello, connection, replica, counters, log);
    }

    private CountedConnection counted(Connection dialled) {
        CountedConnection connection = new CountedConnection(dialled, counters);
        if (conditions != null) {
            connection.setConditions(conditions);
        }
        return connection;
    }
}
