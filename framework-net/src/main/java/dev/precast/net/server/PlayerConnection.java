package dev.precast.net.server;

import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.net.internal.support.Allowance;
import dev.precast.net.internal.support.NetLimits;
import dev.precast.net.internal.support.QuietLog;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.internal.wire.Messages;
import dev.precast.net.internal.wire.SequenceWindow;
import dev.precast.net.internal.wire.TransferMessage;
import dev.precast.net.internal.wire.UpHeader;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import java.nio.ByteBuffer;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** One connection of one player, and the session that it drives. It checks and reads what the client sends. */
final class PlayerConnection {
    private static final double SMOOTHING = 1.0 / 16;

    final ServerSession session;
    final RelevanceSchedule relevance;
    final Player player;
    final Hello hello;
    private final PlayerCounters counters;
    private final Connection connection;
    private final Settings settings;
    private final QuietLog faults;
    final SnapshotSender sender;
    private @Nullable KillCamSender killCam;
    private final UpHeader header = new UpHeader();
    private final SequenceWindow window = new SequenceWindow();
    private final Allowance datagrams;
    private final Allowance messages = new Allowance(NetLimits.MESSAGES_PER_SECOND, NetLimits.MESSAGE_BURST);
    private final Allowance messageBytes =
            new Allowance(NetLimits.MESSAGE_BYTES_PER_SECOND, NetLimits.MESSAGE_BYTES_BURST);
    private int reportedRollbacks;
    private double roundTripMillis = Double.NaN;
    private double leadTicks = Double.NaN;

    PlayerConnection(
            Player player,
            Hello hello,
            Connection connection,
            Settings settings,
            ByteBuffer sharedDatagram,
            QuietLog faults) {
        this.hello = hello;
        this.faults = faults;
        this.player = player;
        this.counters = player.counters();
        this.connection = connection;
        this.settings = settings;
        this.session = new ServerSession(settings.world(), player.nextKey, new CountedPresses(counters));
        session.setPlayerId(player.id());
        session.setSharing(settings.predictedActors(), settings.relevance() == Everything.INSTANCE);
        session.setClientName(hello.firstToken());
        this.relevance = new RelevanceSchedule(player, session, settings, faults);
        this.datagrams = new Allowance(NetLimits.DATAGRAMS_PER_TICK * settings.tickRate(), NetLimits.DATAGRAM_BURST);
        this.sender = new SnapshotSender(
                session,
                relevance,
                new DatagramWriter(connection, window, counters, sharedDatagram),
                settings,
                player.id());
    }

    long prefetchForReceiving() {
        return session.prefetchForInput() + sender.prefetch() + counters.bytesReceived() + header.sequence;
    }

    /** Returns why the connection is lost, or null if it is not. */
    @Nullable
    String receive(double seconds, double serverTime) {
        // Read the reason first, so that every message that arrived before the close is still handled.
        String closeReason = connection.closeReason();
        sender.pass(seconds);
        receiveDatagrams(seconds, serverTime);
        receiveMessages(seconds);
        if (closeReason == null && sender.secondsUnacknowledged() > settings.timeoutSeconds()) {
            return "the client timed out";
        }
        return closeReason;
    }

    /** Returns whether a snapshot is due. */
    boolean beginSending(long newestActor, KillCamTurns turns) {
        if (killCam != null) {
            continueKillCam(killCam, turns);
        }
        return sender.begin(newestActor);
    }

    /** Replaces any kill cam that is still being sent. */
    void sendKillCam(Iterator<byte[]> clip) {
        killCam = new KillCamSender(clip, (double) settings.bytesPerSecond() / settings.tickRate());
    }

    private void continueKillCam(KillCamSender sending, KillCamTurns turns) {
        ByteBuffer message = sending.next(sender.spareBytes(), turns);
        if (message != null) {
            sender.spend(message.remaining());
            sendMessage(message);
        }
        killCam = sending.isSending() ? sending : null;
    }

    void sendMessage(ByteBuffer message) {
        counters.add(Counters.BYTES_SENT, message.remaining());
        connection.sendMessage(message);
    }

    DatagramPath datagramPath() {
        return connection.datagramPath();
    }

    /** Returns the first key for the player's next session. */
    long close(String reason) {
        try {
            connection.close(reason);
        } catch (Throwable e) {
            faults.error("The transport failed to close the connection of " + player, e);
        }
        return session.close();
    }

    private void receiveDatagrams(double seconds, double serverTime) {
        datagrams.refill(seconds);
        for (ByteBuffer bytes = nextDatagram(); bytes != null; bytes = nextDatagram()) {
            counters.add(Counters.BYTES_RECEIVED, bytes.remaining());
            if (!datagrams.spend(1)) {
                throw new ProtocolException("more than " + NetLimits.DATAGRAMS_PER_TICK + " datagrams a tick");
            }
            header.read(bytes);
            readHeader(serverTime);
            if (bytes.hasRemaining()) {
                leadTicks = smooth(leadTicks, session.readInput(bytes) - serverTime);
                counters.setGauge(Counters.LEAD_TICKS, leadTicks);
            }
        }
    }

    private @Nullable ByteBuffer nextDatagram() {
        return player.leaveReason == null ? connection.receiveDatagram() : null;
    }

    private void readHeader(double serverTime) {
        if (window.accept(header.sequence)) {
            sender.arrived(header, serverTime);
            counters.setGauge(Counters.LOSS_PERCENT, window.lossPercent());
        }
        if (window.wasNewest()) {
            counters.add(Counters.ROLLBACKS, header.rollbacksSince(reportedRollbacks));
            reportedRollbacks = header.rollbacks;
        }
        if (sender.acknowledge(header) && header.heldMillis < UpHeader.HELD_TOO_LONG) {
            double millis = sender.secondsSinceAckedLeft() * 1000;
            if (!Double.isNaN(millis)) {
                roundTripMillis = smooth(roundTripMillis, Math.max(0, millis - header.heldMillis));
                counters.setGauge(Counters.ROUND_TRIP_MILLIS, roundTripMillis);
            }
        }
    }

    private void receiveMessages(double seconds) {
        messages.refill(seconds);
        messageBytes.refill(seconds);
        for (ByteBuffer bytes = nextMessage(); bytes != null; bytes = nextMessage()) {
            counters.add(Counters.BYTES_RECEIVED, bytes.remaining());
            if (!messages.spend(1) || !messageBytes.spend(bytes.remaining())) {
                throw new ProtocolException("more than " + NetLimits.MESSAGES_PER_SECOND + " messages or "
                        + NetLimits.MESSAGE_BYTES_PER_SECOND + " bytes of them a second");
            }
            byte kind = Messages.kind(bytes);
            switch (kind) {
                case Messages.GAME -> deliver(Messages.readGame(bytes));
                case Messages.GOODBYE -> player.kick("the player quit");
                case Messages.TRANSFER_FAILED -> failTransfer(TransferMessage.Failure.decode(bytes));
                default -> throw Messages.unexpected(kind);
            }
        }
    }

    private void failTransfer(TransferMessage.Failure failure) {
        if (player.held == null) {
            throw Messages.unexpected(Messages.TRANSFER_FAILED);
        }
        player.held.transferFailed(failure);
    }

    /**
     * A failure costs only this message. Kicking the sender could empty the server, since every client may send a
     * message that the game mishandles.
     */
    private void deliver(byte[] message) {
        try {
            settings.onMessage().accept(player, message);
        } catch (Throwable e) {
            faults.error("onMessage failed for " + player, e);
        }
    }

    private @Nullable ByteBuffer nextMessage() {
        return player.leaveReason == null ? connection.receiveMessage() : null;
    }

    private static double smooth(double mean, double sample) {
        return Double.isNaN(mean) ? sample : mean + (sample - mean) * SMOOTHING;
    }
}
