package dev.precast.net.internal.udp;

import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A server's end of one client's lane. It answers at the address, and from the socket, of the client's newest packet. */
public final class ServerLane extends Lane {
    // Each signal draws an answer, which may come from yet another address. These keep that from going on without end.
    private static final int PROBES_PER_BEAT = 2;
    private static final int BEATS_BETWEEN_MOVES = 8;

    private final ServerLanes table;
    private final Consumer<byte[]> keysOut;

    // Both are null until the first packet.
    private @Nullable ClientAddress client;
    private @Nullable PacketOut socket;

    private int probesLeft = PROBES_PER_BEAT;
    private boolean hasUnreportedMove;
    private int beatsUntilNextMove;

    ServerLane(ServerLanes table, BooleanSupplier reader, Consumer<byte[]> inbox, Consumer<byte[]> keysOut) {
        super(new KeyRing(false, table::forget), reader, inbox);
        this.table = table;
        this.keysOut = keysOut;
    }

    /** Makes new keys and sends them. Keys that may have been lost are never sent again, or the client could repeat a nonce. */
    public void changeKeys() {
        byte[] material = table.newKeysFor(this);
        synchronized (this) {
            keys.offer(material);
        }
        keysOut.accept(material);
    }

    /** The server cannot dial, so it is the client that must find out whether the TCP connection still works. */
    public synchronized void askForCheck() {
        transmit(Packets.CHECK_STREAM, 0);
    }

    synchronized boolean hasWornKeys(long packets) {
        return keys.isWorn(packets);
    }

    @Override
    public synchronized boolean beat() {
        probesLeft = PROBES_PER_BEAT;
        beatsUntilNextMove = Math.max(0, beatsUntilNextMove - 1);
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

    /** For long enough to tell a client that it is unheard. */
    @Override
    boolean isWorthTrying(long silentBeats) {
        return silentBeats < 2 * UNHEARD_BEATS;
    }
}
