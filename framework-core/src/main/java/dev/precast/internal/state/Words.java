package dev.precast.internal.state;

/** Compares ranges of long arrays. Older Android devices lack the ranged {@code Arrays.equals}. */
public final class Words {
    private Words() {}

    public static boolean same(long[] one, int from, long[] other, int otherFrom, int count) {
        for (int i = 0; i < count; i++) {
            if (one[from + i] != other[otherFrom + i]) {
                return false;
            }
        }
        return true;
    }
}
