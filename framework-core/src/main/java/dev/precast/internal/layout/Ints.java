package dev.precast.internal.layout;

/** Searches the short index lists that compiled definitions hold. */
public final class Ints {
    private Ints() {}

    public static boolean contains(int[] values, int wanted) {
        for (int value : values) {
            if (value == wanted) {
                return true;
            }
        }
        return false;
    }

    public static boolean intersect(int[] some, int[] others) {
        for (int value : some) {
            if (contains(others, value)) {
                return true;
            }
        }
        return false;
    }
}
