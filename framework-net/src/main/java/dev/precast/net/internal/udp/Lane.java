package dev.precast.net.internal.udp;

import dev.precast.net.internal.link.DatagramLane;
import java.net.InetSocketAddress;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * One end of a connection's datagrams over UDP. Every packet says whether its sender hears the other end. So the lane is up, and known
 * to work both ways, while packets that say so keep coming. It takes a packet of the full size to bring it up, so that a path
 * which drops large packets is not chosen.
 *
 * <p>The game's thread sends, any game thread of the same port receives, and the event loop beats. Time is counted in beats, so that a
 * pause of this process is not blamed on the path.
 */
public abstract class Lane implements DatagramLane, PacketIn {
    public static final Duration BEAT = Duration.ofMillis(250);

    /** After this many beats without a packet, the peer counts as unheard. */
    static final int UNHEARD_BEATS = 4;

    /** Holds the packet being sealed, or the plaintext of the one being read. One for each lane would never be in the cache. */
    private static final ThreadLocal<byte[]> SCRATCH = ThreadLocal.withInitial(() -> new byte[Packets.MAX_BYTES]);

    final KeyRing keys;
    private final BooleanSupplier reader;
    private final Consumer<byte[]> inbox;

    private long silentBeats = UNHEARD_BEATS;
    private boolean sentLately;
    private volatile boolean isUp;

    Lane(KeyRing keys, BooleanSupplier reader, Consumer<byte[]> inbox) {
        this.keys = keys;
        this.reader = reader;
        this.inbox = inbox;
    }

    /** The peer's newest packet came from there. */
    abstract void follow(InetSocketAddress sender, PacketOut via, int bytes);

    /** A packet has come that is neither a datagram nor a keep-alive. Only a probe and an echo have a secret. */
    abstract void onSignal(int kind, long secret);

    /** False if the packet may not go now. */
    abstract boolean emit(byte[] packet, int length);

    /** Whether to send a keep-alive after this many beats without a packet from the peer. */
    abstract boolean isWorthTrying(long silentBeats);

    @Override
    public final boolean isUp() {
        return isUp;
    }

    @Override
    public final boolean read() {
        return reader.getAsBoolean();
    }

    @Override
    public final synchronized boolean send(ByteBuffer payload) {
        if (!isUp) {
            return false;
        }
        int start = payload.position();
        int size = payload.remaining();
        payload.get(SCRATCH.get(), Packets.HEADER_BYTES, size);
        // Through Buffer, since older Androids lack ByteBuffer's own form of this method.
        ((Buffer) payload).position(start);
        return transmit(Packets.DATAGRAM, size);
    }

    @Override
    public final synchronized void receive(byte[] packet, int length, InetSocketAddress sender, PacketOut via) {
        byte[] scratch = SCRATCH.get();
        int size = keys.open(packet, length, scratch) - 1;
        if (size < 0) {
            return;
        }
        int trailer = scratch[size];
        int kind = trailer & Packets.KIND_MASK;
        long secret = kind != Packets.DATAGRAM && size == Long.BYTES
                ? ByteBuffer.wrap(scratch).getLong()
                : 0;
        if (kind == Packets.DATAGRAM) {
            inbox.accept(Arrays.copyOf(scratch, size));
        }
        boolean hasChanged = false;
        boolean isNewest = keys.isNewest(packet);
        if (isNewest && (hearsPeer() || length == Packets.MAX_BYTES)) {
            boolean peerHears = (trailer & Packets.HEARS_PEER) != 0;
            hasChanged = !hearsPeer() || isUp != peerHears;
            silentBeats = 0;
            if (hasChanged) {
                isUp = peerHears;
            }
        }
        if (kind > Packets.KEEP_ALIVE) {
            onSignal(kind, secret);
        }
        if (isNewest) {
            follow(sender, via, length);
        }
        if (hasChanged) {
            sendKeepAlive(true);
        }
    }

    /** Call it once every {@link #BEAT}. Returns whether the peer has just become unheard. */
    public synchronized boolean beat() {
        keys.beat();
        boolean isLost = ++silentBeats == UNHEARD_BEATS;
        if (isLost) {
            isUp = false;
        }
        if ((isLost || !sentLately) && isWorthTrying(silentBeats)) {
            sendKeepAlive(!isUp);
        }
        sentLately = false;
        return isLost;
    }

    /** Forgets the keys, so that nothing more is sent or taken. */
    public synchronized void close() {
        isUp = false;
        keys.clear();
    }

    /** Starts over with frequent tries, if the peer is unheard. */
    final void tryAfresh() {
        silentBeats = Math.min(silentBeats, UNHEARD_BEATS);
        sendKeepAlive(!isUp);
    }

    final void sendSecret(int kind, long secret) {
        ByteBuffer.wrap(SCRATCH.get()).putLong(Packets.HEADER_BYTES, secret);
        transmit(kind, Long.BYTES);
    }

    private void sendKeepAlive(boolean isPadded) {
        int size = isPadded ? Packets.MAX_BYTES - Packets.OVERHEAD_BYTES : 0;
        // The buffer has held other connections' plaintext.
        Arrays.fill(SCRATCH.get(), Packets.HEADER_BYTES, Packets.HEADER_BYTES + size, (byte) 0);
        transmit(Packets.KEEP_ALIVE, size);
    }

    /** Seals and sends what has been put in the scratch buffer. */
    final boolean transmit(int kind, int size) {
        byte[] scratch = SCRATCH.get();
        scratch[Packets.HEADER_BYTES + size] = (byte) (kind | (hearsPeer() ? Packets.HEARS_PEER : 0));
        int length = keys.seal(scratch, size + 1);
        if (length < 0) {
            return false;
        }

        boolean isSent = emit(scratch, length);
        sentLately |= isSent;
        return isSent;
    }

    private boolean hearsPeer() {
        return silentBeats < UNHEARD_BEATS;
    }
}
