package dev.precast.browser.internal;

import java.util.HashSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;

/** Methods of the JDK that TeaVM lacks or gets wrong. {@link Mender} sends their callers here. */
public final class MendedMethods {
    private MendedMethods() {}

    /** Rounds halves up, so -2.5 becomes -2. */
    public static long round(double value) {
        double below = Math.floor(value);
        return (long) (value - below >= 0.5 ? below + 1 : below);
    }

    public static int round(float value) {
        return (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, round((double) value)));
    }

    /** Rounds halves to the even neighbour. */
    public static double rint(double value) {
        double size = Math.abs(value);
        return size < 0x1p52 ? Math.copySign(size + 0x1p52 - 0x1p52, value) : value;
    }

    /** Replaces the {@code %} operator, which TeaVM computes from a rounded quotient. JavaScript's is exact. */
    public static double remainder(double value, double divisor) {
        return browsersRemainder(value, divisor);
    }

    @JSBody(
            params = {"value", "divisor"},
            script = "return value % divisor;")
    private static native double browsersRemainder(double value, double divisor);

    public static float remainder(float value, float divisor) {
        return (float) remainder((double) value, (double) divisor);
    }

    public static double IEEEremainder(double value, double divisor) {
        double size = Math.abs(divisor);
        double rest = remainder(Math.abs(value), 2 * size);
        if (rest > size / 2) {
            rest -= size;
            rest -= rest >= size / 2 ? size : 0;
        }
        return Math.copySign(1, value) * rest;
    }

    /** TeaVM's {@code distinct} misses duplicates across two concatenated streams. */
    public static <T> Stream<T> distinct(Stream<T> stream) {
        return stream.filter(new HashSet<T>()::add);
    }

    public static IntStream distinct(IntStream stream) {
        return stream.filter(new HashSet<Integer>()::add);
    }

    public static <T> Stream<T> ofNullable(@Nullable T item) {
        return item == null ? Stream.empty() : Stream.of(item);
    }

    /** Returns a copy instead of a view. That is safe here, because Precast's callers discard the original. */
    public static <K, V> SortedMap<K, V> unmodifiableSortedMap(SortedMap<K, V> map) {
        return new TreeMap<>(map);
    }
}
