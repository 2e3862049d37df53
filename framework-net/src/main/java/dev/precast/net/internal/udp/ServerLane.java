package dev.precast.net.internal.udp;

import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The server's end of one client's lane. It sends to the address that the client's newest packet came from, through the
 * socket that received it.
 */
public final class ServerLane extends Lane {
    // The client answers a probe, and the answer may come from yet another address. These limit how often probes and
    // reports of a move are sent, so that such a client cannot start an endless exchange.
    private static final int PROBES_PER_BEAT = 2;
    private static final int BEATS_BETWEEN_MOVES = 8;

    private final ServerLanes table;
    private final Consumer<byte[]> keysOut;

    // Both are null until the first packet.
    private @Nullable ClientAddress client;
    private @Nullable PacketOut socket;

    private int probesLeft = PROBES_PER_BEAT;
    private boolean hasUnreportedMove;
    private boolean isStreamLost;
    private int beatsUntilNextMove;

    ServerLane(ServerLanes table, BooleanSupplier reader, Consumer<byte[]> inbox, Consumer<byte[]> keysOut) {
        super(new KeyRing(false, table::forget), reader, inbox);
        this.table = table;
        this.keysOut = keysOut;
    }

    /**
     * Makes new keys and sends them. Old keys are never resent, even if they may have been lost, because the client
     * could then repeat a nonce.
     */
    public void changeKeys() {
        byte[] material = table.newKeysFor(this);
        synchronized (this) {
            keys.offer(material);
        }
        keysOut.accept(material);
    }

    /** Asks the client to check the TCP connection, since only the client can open a new one. */
    public synchronized void askForCheck() {
        transmit(Packets.CHECK_STREAM, 0);
    }

    /** While the stream is lost, every beat says so, since the client may not have been told by TCP. */
    public synchronized void setStreamLost(boolean isLost) {
        isStreamLost = isLost;
    }

    synchronized boolean hasWornKeys(long packets) {
        return keys.isWorn(packets);
    }

    @Override
    public synchronized boolean beat() {
        probesLeft = PROBES_PER_BEAT;
        beatsUntilNextMove = Math.max(0, beatsUntilNextMove - 1);
        if (isStreamLost && isUp()) {
            transmit(Packets.MOVED, 0);
        }
        return super.beat();
    }

    @Override
    public synchronized void close() {
        super.close();
        table.remove(this);
    }

    @Override
    void follow(InetSocketAddress sender, PacketOut via, int bytes) {
        if (client == null) {
            client = new ClientAddress(sender, false);
        }
        if (socket != via) {
            socket = via;
        }
        hasUnreportedMove |= client.heardFrom(sender, bytes);
        if (!client.isProven() && probesLeft > 0) {
            probesLeft--;
            sendSecret(Packets.PROBE, client.secret());
        }
        // The move may have killed the client's TCP connection.
        if (hasUnreportedMove && beatsUntilNextMove == 0 && transmit(Packets.MOVED, 0)) {
            hasUnreportedMove = false;
            beatsUntilNextMove = BEATS_BETWEEN_MOVES;
        }
    }

    @Override
    void onSignal(int kind, long secret) {
        if (kind == Packets.ECHO && client != null) {
            client.onEcho(secret);
        }
    }

    @Override
    boolean emit(byte[] packet, int length) {
        if (client == null || socket == null || !client.trySpend(length)) {
            return false;
        }
        socket.send(packet, length, client.latest());
        return true;
    }

    /**
     * Keep-alives go on for a second after the client becomes unheard, to tell it that its packets are not arriving.
     */
    @Override
    boolean isWorthTrying(long silentBeats) {
        return silentBeats < 2 * UNHEARD_BEATS;
    }
}
