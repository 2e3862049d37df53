package dev.precast.net.internal.udp;

import dev.precast.net.internal.link.Frame;
import java.nio.ByteBuffer;
import java.security.SecureRandom;

/**
 * One end's copy of a connection's keys: one key for each direction, each with its sequence numbers. The sequence number is the IV
 * (RFC 8750, section 4), so each end must make only one such object from the same bytes.
 */
final class Keys {
    /** Far short of where the sequence number would wrap, and within what RFC 9001, section 6.6, allows one AES-GCM key. */
    static final long MAX_PACKETS = 1L << 23;

    final int id;
    private final PacketCipher sealing;
    private final PacketCipher opening;
    private final ReplayWindow window = new ReplayWindow();
    private long sent;

    /** @param material the id, then the key and salt with which the client seals, then the server's */
    Keys(byte[] material, boolean isClient) {
        ByteBuffer bytes = ByteBuffer.wrap(material);
        id = bytes.getInt();
        PacketCipher up = new PacketCipher(bytes);
        PacketCipher down = new PacketCipher(bytes);
        sealing = isClient ? up : down;
        opening = isClient ? down : up;
    }

    static byte[] newMaterial(SecureRandom random) {
        byte[] material = new byte[Frame.KEYS_BYTES];
        random.nextBytes(material);
        return material;
    }

    /**
     * Writes the header, and encrypts in place the {@code plainBytes} after it. Returns the packet's length, or -1 if
     * the key is used up.
     */
    int seal(byte[] packet, int plainBytes) {
        if (sent == MAX_PACKETS) {
            return -1;
        }
        sent++;
        Packets.writeHeader(packet, id, sent);
        return sealing.seal(sent, packet, Packets.HEADER_BYTES, plainBytes);
    }

    /**
     * Returns the length of the plaintext, or -1 if the packet is a repeat, too old or not authentic. Such a packet
     * does not move the replay window.
     */
    int open(byte[] packet, int length, byte[] plain) {
        long sequence = Packets.sequence(packet);
        if (!window.isFresh(sequence)) {
            return -1;
        }
        int plainBytes = opening.open(sequence, packet, Packets.HEADER_BYTES, length, plain);
        if (plainBytes >= 0) {
            window.accept(sequence);
        }
        return plainBytes;
    }

    boolean isNewest(byte[] opened) {
        return Packets.sequence(opened) == window.highest();
    }

    /** The number of packets in whichever direction has had more. */
    long packetsUsed() {
        return Math.max(sent, window.highest());
    }
}
