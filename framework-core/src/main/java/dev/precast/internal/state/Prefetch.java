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

    @SuppressWarnings("UnusedVariable")
    private long kept;

    public void keep(long sum) {
        kept = sum;
    }

    /**
     * Reads four words, spread evenly over a range. That covers 24 words; of a longer range, the processor tends to fetch
     * the lines in between. A loop would be exact, but its mispredicted end would stop the waits from overlapping.
     */
    public static long words(long[] words, int from, int count) {
        int last = count - 1;
        return last < 0 ? 0 : words[from] + words[from + last / 3] + words[from + last - last / 3] + words[from + last];
    }

    /** Like {@link #words}, with twelve words. */
    public static long manyWords(long[] words, int from, int count) {
        int third = count / 3;
        return words(words, from, third) + words(words, from + third, third) + words(words, from + 2 * third, third);
    }
}
