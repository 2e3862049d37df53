package dev.precast.net.internal.udp;

import java.net.InetSocketAddress;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * The client's end of the lane. It sends the first packet, and keeps sending keep-alives however long the server is
 * silent.
 */
public final class ClientLane extends Lane {
    /**
     * While the server is unheard, the client sends a keep-alive at every beat for five seconds, and then every two
     * seconds.
     */
    private static final int EAGER_BEATS = UNHEARD_BEATS + 20;

    private static final int BEATS_BETWEEN_LATER_TRIES = 8;

    private final InetSocketAddress server;
    private final PacketOut socket;

    private boolean hasMoved;
    private boolean isAskedToCheck;

    public ClientLane(InetSocketAddress server, PacketOut socket, BooleanSupplier reader, Consumer<byte[]> inbox) {
        super(new KeyRing(true, id -> {}), reader, inbox);
        this.server = server;
        this.socket = socket;
    }

    /** Starts to encrypt with keys that came over TLS. The server never sends the same keys twice. */
    public synchronized void takeKeys(byte[] material) {
        keys.offer(material);
        tryAfresh();
    }

    /** Whether the server has seen this client at a new address since the last call. */
    public synchronized boolean takeMove() {
        boolean moved = hasMoved;
        hasMoved = false;
        return moved;
    }

    /** Whether the server has asked, since the last call, for a check of the TCP connection. */
    public synchronized boolean takeCheckRequest() {
        boolean asked = isAskedToCheck;
        isAskedToCheck = false;
        return asked;
    }

    @Override
    void follow(InetSocketAddress sender, PacketOut via, int bytes) {
        // The server's address never changes.
    }

    @Override
    void onSignal(int kind, long secret) {
        isAskedToCheck |= kind == Packets.CHECK_STREAM;
        hasMoved |= kind == Packets.MOVED;
        if (kind == Packets.PROBE) {

            sendSecret(Packets.ECHO, secret);
        }
    }

    @Override
    boolean emit(byte[] packet, int length) {
        socket.send(packet, length, server);
        return true;
    }

    @Override
    boolean isWorthTrying(long silentBeats) {
        return silentBeats < EAGER_BEATS || silentBeats % BEATS_BETWEEN_LATER_TRIES == 0;
    }
}
