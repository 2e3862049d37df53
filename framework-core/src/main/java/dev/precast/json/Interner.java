package dev.precast.json;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Interns equal values. A file can hold millions of short values, but few different ones. */
final class Interner<K, V> {
    private static final int MAX_KEPT = 4096;

    private final Map<K, V> kept = new HashMap<>();
    private final Function<K, V> maker;

    Interner(Function<K, V> maker) {
        this.maker = maker;
    }

    V get(K key) {
        if (kept.size() == MAX_KEPT) {
            kept.clear();
        }
        return kept.computeIfAbsent(key, maker);
    }
}
