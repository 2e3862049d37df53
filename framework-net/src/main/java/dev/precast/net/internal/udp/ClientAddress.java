package dev.precast.net.internal.udp;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import org.jspecify.annotations.Nullable;

/**
 * The address to which a server sends one client's UDP packets. A client can forge its source address. So until a new
 * host has echoed a secret, the server sends it at most three times the bytes that came from it (RFC 9000, sections 8
 * and 9.3). Unlike in QUIC, a new port on a proven host needs no proof.
 */
public final class ClientAddress {
    private static final int MAX_AMPLIFICATION = 3;
    private static final SecureRandom RANDOM = new SecureRandom();

    private InetSocketAddress latest;
    private @Nullable InetAddress provenHost;
    private boolean isProven;
    private long secret = RANDOM.nextLong();
    private long allowanceBytes;

    /** @param isProven whether the client has already shown that it receives there */
    public ClientAddress(InetSocketAddress first, boolean isProven) {
        this.latest = first;
        this.isProven = isProven;
        this.provenHost = isProven ? first.getAddress() : null;
    }

    public InetSocketAddress latest() {
        return latest;
    }

    public boolean isProven() {
        return isProven;
    }

    /** Records the source and size of the client's newest authentic packet. Returns whether the address has changed. */
    public boolean heardFrom(InetSocketAddress sender, int bytes) {
        boolean hasMoved = !sender.equals(latest);
        if (hasMoved && !sender.getAddress().equals(latest.getAddress())) {
            allowanceBytes = 0;
            secret = RANDOM.nextLong();
            isProven = sender.getAddress().equals(provenHost);
        }
        if (hasMoved) {
            latest = sender;
        }
        allowanceBytes += (long) MAX_AMPLIFICATION * bytes;
        return hasMoved;
    }

    /** The value that the latest host must echo to prove itself. Send it to no other host. */
    public long secret() {
        return secret;
    }

    public void onEcho(long echoed) {
        if (echoed == secret) {
            provenHost = latest.getAddress();
            isProven = true;
        }
    }

    /** False if a packet of this size may not be sent. */
    public boolean trySpend(int bytes) {
        if (isProven) {
            return true;
        }
        if (bytes > allowanceBytes) {
            return false;
        }
        allowanceBytes -= bytes;
        return true;
    }
}
