package dev.precast.net.internal.udp;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One end's offered, current and previous keys. The server offers new keys over TLS. The client encrypts with them at
 * once, and the server starts to when a packet arrives that uses them. The previous keys still decrypt late packets for
 * two seconds, so a change of keys loses no datagram unless a second change follows within a round trip.
 */
final class KeyRing {
    private static final int RETIRED_BEATS = 8;

    private final boolean isClient;
    private final IntConsumer onForgotten;
    private @Nullable Keys offered;
    private @Nullable Keys current;
    private @Nullable Keys retired;
    private int retiredBeatsLeft;

    /** @param onForgotten is given the id of each set of keys that goes out of use */
    KeyRing(boolean isClient, IntConsumer onForgotten) {
        this.isClient = isClient;
        this.onForgotten = onForgotten;
    }

    /** Adds new keys. They replace any offered keys that the peer has not used yet. */
    void offer(byte[] material) {
        // Ignore keys that are already held. A second copy would restart the sequence numbers, and so repeat nonces.
        if (find(Packets.keysId(material)) == null) {
            forget(offered);
            offered = new Keys(material, isClient);
        }
    }

    /** Returns the packet's length, or -1 if there is no key to use. */
    int seal(byte[] packet, int plainBytes) {
        Keys keys = isClient && offered != null ? offered : current;
        return keys == null ? -1 : keys.seal(packet, plainBytes);
    }

    /** Returns the length of the plaintext, or -1 for a packet to drop. */
    int open(byte[] packet, int length, byte[] plain) {
        Keys keys = Packets.isPossibleLength(length) ? find(Packets.keysId(packet)) : null;
        int plainBytes = keys == null ? -1 : keys.open(packet, length, plain);
        if (plainBytes >= 0 && keys == offered) {
            forget(retired);
            retired = current;
            retiredBeatsLeft = RETIRED_BEATS;
            current = offered;
            offered = null;
        }
        return plainBytes;
    }

    /**
     * Whether this packet, which has just been decrypted, has the current keys and the highest sequence number so far.
     */
    boolean isNewest(byte[] opened) {
        return current != null && current.id == Packets.keysId(opened) && current.isNewest(opened);
    }

    /**
     * Whether the current keys have carried this many packets in either direction, and no new keys have been offered
     * yet.
     */
    boolean isWorn(long packets) {
        return offered == null && current != null && current.packetsUsed() >= packets;
    }

    void beat() {
        if (retired != null && --retiredBeatsLeft == 0) {
            forget(retired);
            retired = null;
        }
    }

    void clear() {
        forget(offered);
        forget(current);
        forget(retired);
        offered = null;
        current = null;
        retired = null;
    }

    private @Nullable Keys find(int id) {
        if (current != null && current.id == id) {
            return current;
        }
        if (offered != null && offered.id == id) {
            return offered;
        }
        return retired != null && retired.id == id ? retired : null;
    }

    private void forget(@Nullable Keys keys) {
        if (keys != null) {
            onForgotten.accept(keys.id);
        }
    }
}
