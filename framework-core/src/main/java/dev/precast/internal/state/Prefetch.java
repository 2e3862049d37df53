package dev.precast.internal.state;

/**
 * Loads memory into the processor's cache before it is needed. A large server's tick mostly waits for memory, one read
 * after another. So each long loop first calls {@code prefetch()} on its next {@link #BATCH} items, which lets those
 * waits overlap.
 *
 * <p>Java has no prefetch instruction. A {@code prefetch()} method only reads, and returns the sum of what it read, which
 * means nothing. Its caller passes the sum to {@link #keep}, or the compiler would drop the reads.
 */
public final class Prefetch {
    public static final int BATCH = 16;

    /** A loop over fewer items than this finds most of them in the cache, and prefetching would only slow it. */
    public static final int FEWEST_ITEMS = 512;

    private static final int LINE_WORDS = 8;

    @SuppressWarnings("UnusedVariable")
    private long kept;

    public void keep(long sum) {
        kept = sum;
    }

    /** Reads one word of each cache line in a range. */
    public static long words(long[] words, int from, int count) {
        long sum = count > 0 ? words[from + count - 1] : 0;
        for (int at = 0; at < count; at += LINE_WORDS) {
            sum += words[from + at];
        }
        return sum;
    }
}
