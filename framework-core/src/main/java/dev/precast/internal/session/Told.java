package dev.precast.internal.session;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one snapshot told of each observed actor. It is flat, since a server goes through thousands of these in a tick. */
final class Told {
    private static final int NUMBERS = 3;

    private final List<Sight> sights = new ArrayList<>();
    private long[] numbers = {};

    void clear() {
        sights.clear();
    }

    void add(Sight sight, long version, long shots, long sends) {
        int at = sights.size() * NUMBERS;
        if (at == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * at + 4 * NUMBERS);
        }
        sights.add(sight);
        numbers[at] = version;
        numbers[at + 1] = shots;
        numbers[at + 2] = sends;
    }

    void acknowledge(long tick) {
        for (int i = 0, at = 0; i < sights.size(); i++, at += NUMBERS) {
            sights.get(i).acknowledged(tick, numbers[at], numbers[at + 1], numbers[at + 2]);
        }
    }
}
