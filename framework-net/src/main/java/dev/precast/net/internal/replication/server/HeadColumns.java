package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.ValueInfo;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Which words of an actor's head a {@link Feed}'s row keeps: those that observers are sent, with the steps first. */
final class HeadColumns {
    /** How many of the columns are quantised variables, which are sent as counts of steps. */
    final int steps;

    final int count;
    private final int[] words;

    HeadColumns(Layout layout, int[] steppedWords) {
        IntStream sent = IntStream.range(0, layout.head.observedSize).filter(word -> {
            ValueInfo<?> value = layout.values[word];
            return value == null || Audience.ALLY.receives(value);
        });
        words = IntStream.concat(Arrays.stream(steppedWords), sent).distinct().toArray();
        steps = steppedWords.length;
        count = words.length;
    }

    void toRow(long[] head, long[] rows, int at) {
        for (int column = 0; column < words.length; column++) {
            rows[at + column] = head[words[column]];
        }
    }

    void toHead(long[] rows, int at, long[] head) {
        for (int column = 0; column < words.length; column++) {
            head[words[column]] = rows[at + column];
        }
    }

    boolean holds(long[] rows, int at, long[] head) {
        for (int column = 0; column < words.length; column++) {
            if (rows[at + column] != head[words[column]]) {
                return false;
            }
        }
        return true;
    }
}
