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
 * One end of a connection's UDP path. Every packet has a flag that says whether its sender is receiving from the other
 * end. The lane is up while packets with that flag keep arriving, since they prove that UDP works both ways. After
 * silence only a full-size packet counts, so that a path which drops large packets is not used.
 *
 * <p>The game's thread calls {@link #send}, whichever thread reads the socket calls {@link #receive}, and the event
 * loop calls {@link #beat}. Time-outs count calls to {@code beat}, so that a pause of this process does not look like a
 * dead path.
 */
public abstract class Lane implements DatagramLane, PacketIn {
    public static final Duration BEAT = Duration.ofMillis(250);

    /** After this many beats without a packet, the peer counts as unheard. */
    static final int UNHEARD_BEATS = 4;

    /**
     * Holds the packet being encrypted, or the plaintext of the one being read. It is per thread, because a buffer per
     * lane would miss the CPU cache.
     */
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

    /** Called with the source of each authentic packet that is newer than all before it. */
    abstract void follow(InetSocketAddress sender, PacketOut via, int bytes);

    /**
     * Handles a packet that is neither a datagram nor a keep-alive. {@code secret} is 0 except in a probe or an echo.
     */
    abstract void onSignal(int kind, long secret);

    /**
     * Sends an encrypted packet. Returns false if the peer's address is unknown, or is unproven and has used up its
     * allowance.
     */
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

    /** Forgets the keys, so that no more packets are sent or accepted. */
    public synchronized void close() {
        isUp = false;
        keys.clear();
    }

    /** Sends a keep-alive now. If the peer is unheard, it also restarts the period of frequent keep-alives. */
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
        // Zero the padding, because the buffer may still hold another connection's plaintext.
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
