package dev.precast.internal.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds the name that a misspelt one was probably meant to be. */
public final class Names {
    private static final int COMPARED_LENGTH = 128;

    private Names() {}

    /** The candidate with the fewest edits from the name, ignoring case; empty only if there are none. */
    public static Optional<String> nearest(String name, Collection<String> candidates) {
        String wanted = folded(name);
        String best = null;
        int fewest = Integer.MAX_VALUE;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - wanted.length()) < fewest) {
                int edits = edits(wanted, folded(candidate));
                if (edits < fewest) {
                    best = candidate;
                    fewest = edits;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private static String folded(String name) {
        return name.substring(0, Math.min(name.length(), COMPARED_LENGTH)).toLowerCase(Locale.ROOT);
    }

    private static int edits(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replace = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
