package dev.precast.internal.canonical;

import java.io.OutputStream;

/**
 * A 64-bit hash, to notice rules that differ by accident. It need not be secure, since a client can claim any
 * fingerprint. A browser has no synchronous digest to use instead.
 */
public final class Digest extends OutputStream {
    private static final long ODD_MULTIPLIER = 0x9E3779B97F4A7C15L;

    private long sum = 1;

    @Override
    public void write(int value) {
        add(value & 0xFF);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        for (int i = from; i < from + length; i++) {
            write(bytes[i]);
        }
    }

    /** Each step is reversible, so a change to one byte always changes the hash. */
    private void add(long value) {
        long mixed = (sum + value + 1) * ODD_MULTIPLIER;
        mixed = (mixed ^ mixed >>> 32) * ODD_MULTIPLIER;
        sum = mixed ^ mixed >>> 29;
    }

    Digest and(Digest other) {
        add(other.sum);
        return this;
    }

    String hex() {
        String digits = Long.toHexString(sum);
        return "0".repeat(16 - digits.length()) + digits;
    }
}
