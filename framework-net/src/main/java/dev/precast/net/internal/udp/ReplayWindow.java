package dev.precast.net.internal.udp;

/** Which sequence numbers one key has accepted: the highest, and which of the 63 before it (RFC 4303, section 3.4.3). */
final class ReplayWindow {
    static final int SIZE = Long.SIZE;

    private long highest;

    /** Bit n stands for {@code highest - n}. No packet has the number zero, so it starts as seen. */
    private long seen = 1;

    /** False for a repeat, and for a number that is too old to tell. */
    boolean isFresh(long sequence) {
        long age = highest - sequence;
        return age < 0 || (age < SIZE && (seen & (1L << age)) == 0);
    }

    /** Marks a number as seen. Call it only after {@link #isFresh}, and once the packet has proved authentic. */
    void accept(long sequence) {
        long ahead = sequence - highest;
        if (ahead > 0) {
            seen = ahead < SIZE ? (seen << ahead) | 1 : 1;
            highest = sequence;
        } else {
            seen |= 1L << -ahead;
        }
    }

    long highest() {
        return highest;
    }
}
