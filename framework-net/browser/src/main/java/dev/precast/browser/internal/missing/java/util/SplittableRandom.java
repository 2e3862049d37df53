package dev.precast.browser.internal.missing.java.util;

/** SplitMix64, by Steele, Lea and Flood. A seed gives the same numbers as on the JVM, which a test checks. */
public final class SplittableRandom {
    private final long gamma;
    private long state;

    public SplittableRandom(long seed) {
        this(seed, 0x9E3779B97F4A7C15L);
    }

    private SplittableRandom(long seed, long gamma) {
        this.state = seed;
        this.gamma = gamma;
    }

    private long advance() {
        state += gamma;
        return state;
    }

    private static long stir(long bits, int shift, long multiplier) {
        return (bits ^ bits >>> shift) * multiplier;
    }

    public long nextLong() {
        return stir(stir(stir(advance(), 30, 0xBF58476D1CE4E5B9L), 27, 0x94D049BB133111EBL), 31, 1);
    }

    public int nextInt() {
        return (int) (stir(stir(advance(), 33, 0x62A9D9ED799705F5L), 28, 0xCB24D0A5C88C35B3L) >>> 32);
    }

    public SplittableRandom split() {
        long seed = nextLong();
        long odd = stir(stir(stir(advance(), 33, 0xFF51AFD7ED558CCDL), 33, 0xC4CEB9FE1A85EC53L), 33, 1) | 1;
        return new SplittableRandom(seed, Long.bitCount(odd ^ odd >>> 1) < 24 ? odd ^ 0xAAAAAAAAAAAAAAAAL : odd);
    }

    public int nextInt(int bound) {
        return nextInt(0, bound);
    }

    public int nextInt(int origin, int bound) {
        int size = (int) sizeOf(origin, bound, Integer.MAX_VALUE);
        if (Integer.bitCount(size) == 1) {
            return origin + (nextInt() & size - 1);
        }
        while (true) {
            int draw = nextInt() >>> 1;
            if (draw - draw % size <= Integer.MAX_VALUE - (size - 1)) {
                return origin + draw % size;
            }
        }
    }

    public long nextLong(long bound) {
        return nextLong(0, bound);
    }

    public long nextLong(long origin, long bound) {
        long size = sizeOf(origin, bound, Long.MAX_VALUE);
        if (Long.bitCount(size) == 1) {
            return origin + (nextLong() & size - 1);
        }
        while (true) {
            long draw = nextLong() >>> 1;
            if (draw - draw % size <= Long.MAX_VALUE - (size - 1)) {
                return origin + draw % size;
            }
        }
    }

    private static long sizeOf(long origin, long bound, long most) {
        long size = bound - origin;
        if (bound <= origin || size <= 0 || size > most) {
            throw new IllegalArgumentException("The bound must be above the origin, by at most " + most + ".");
        }
        return size;
    }

    public boolean nextBoolean() {
        return nextInt() < 0;
    }

    public double nextDouble() {
        return (double) (nextLong() >>> 11) * 0x1p-53;
    }

    public double nextDouble(double origin, double bound) {
        return Math.min(nextDouble() * (bound - origin) + origin, Math.nextDown(bound));
    }

    public float nextFloat() {
        return (nextInt() >>> 8) * 0x1p-24f;
    }

    public float nextFloat(float origin, float bound) {
        return Math.min(nextFloat() * (bound - origin) + origin, Math.nextDown(bound));
    }
}
