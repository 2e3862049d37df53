package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Audience;
import java.util.Arrays;

/** Ranges of one actor's events that a client must still receive, although it no longer gets the feeds that they are from. */
final class OwedEvents {
    private static final int IS_ALLY = 0;
    private static final int FROM = 1;
    private static final int TO = 2;
    private static final int STRIDE = 3;
    private static final long[] NONE = {};

    private long[] words = NONE;
    private int size;

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    /** Adds the events numbered from {@code from} up to but excluding {@code to}. */
    void add(Audience audience, long from, long to) {
        if (size * STRIDE == words.length) {
            words = Arrays.copyOf(words, words.length + STRIDE);
        }
        words[size * STRIDE + IS_ALLY] = audience == Audience.ALLY ? 1 : 0;
        words[size * STRIDE + FROM] = from;
        words[size++ * STRIDE + TO] = to;
    }

    void remove(int range) {
        System.arraycopy(words, (range + 1) * STRIDE, words, range * STRIDE, (--size - range) * STRIDE);
    }

    Audience audience(int range) {
        return words[range * STRIDE + IS_ALLY] != 0 ? Audience.ALLY : Audience.OBSERVER;
    }

    long from(int range) {
        return words[range * STRIDE + FROM];
    }

    long to(int range) {
        return words[range * STRIDE + TO];
    }
}
