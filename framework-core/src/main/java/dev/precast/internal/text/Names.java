package dev.precast.internal.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/**
 * Finds the name that a misspelt one was probably meant to be. Case aside, two names are near if they are one edit apart
 * from three characters, two edits apart from six, or if one is the start of the other and at least 70% of it.
 */
public final class Names {
    private static final int MAX_EDITS = 2;
    private static final int CHARACTERS_PER_EDIT = 3;

    /** A name with another ending ranks behind every typing mistake. */
    private static final int OTHER_ENDING = MAX_EDITS + 1;

    private static final int FAR = OTHER_ENDING + 1;

    private final String[] candidates;
    private final char[][] folded;

    /** Prepares the candidates once, for any number of searches. The earlier of two that are equally near wins. */
    public Names(Collection<String> candidates) {
        this.candidates = candidates.toArray(String[]::new);
        folded = candidates.stream().map(Names::folded).toArray(char[][]::new);
    }

    /** The nearest candidate; empty if none is near. */
    public Optional<String> nearest(String name) {
        char[] wanted = folded(name);
        String best = null;
        int least = FAR;
        for (int i = 0; i < candidates.length && least > 0; i++) {
            int distance = distance(wanted, folded[i], least - 1);
            if (distance < least) {
                best = candidates[i];
                least = distance;
            }
        }
        return Optional.ofNullable(best);
    }

    private static char[] folded(String name) {
        return name.toLowerCase(Locale.ROOT).toCharArray();
    }

    private static int distance(char[] one, char[] other, int mostOfInterest) {
        int shorter = Math.min(one.length, other.length);
        int longer = Math.max(one.length, other.length);
        int allowed = Math.min(mostOfInterest, Math.min(MAX_EDITS, longer / CHARACTERS_PER_EDIT));
        int edits = edits(one, 0, other, 0, allowed);
        if (edits <= allowed) {
            return edits;
        }
        return 10 * shorter >= 7 * longer && common(one, 0, other, 0) == shorter && shorter < longer
                ? OTHER_ENDING
                : FAR;
    }

    /**
     * The edit distance between the rest of two names, or any number above {@code allowed} if it is greater. An edit
     * replaces, drops or adds a character, or swaps two neighbours. With so few allowed, trying each is faster than
     * filling a table.
     */
    private static int edits(char[] one, int from, char[] other, int otherFrom, int allowed) {
        int surplus = Math.abs((one.length - from) - (other.length - otherFrom));
        if (surplus > allowed) {
            return FAR;
        }
        int same = common(one, from, other, otherFrom);
        int i = from + same;
        int j = otherFrom + same;
        if (i == one.length || j == other.length) {
            return surplus;
        }
        if (allowed == 0) {
            return FAR;
        }
        int fewest = edits(one, i + 1, other, j + 1, allowed - 1);
        fewest = Math.min(fewest, edits(one, i + 1, other, j, allowed - 1));
        fewest = Math.min(fewest, edits(one, i, other, j + 1, allowed - 1));
        if (i + 1 < one.length && j + 1 < other.length && one[i] == other[j + 1] && one[i + 1] == other[j]) {
            fewest = Math.min(fewest, edits(one, i + 2, other, j + 2, allowed - 1));
        }
        return fewest + 1;
    }

    /** How many characters agree from these places on. */
    private static int common(char[] one, int from, char[] other, int otherFrom) {
        int count = 0;
        while (from + count < one.length
                && otherFrom + count < other.length
                && one[from + count] == other[otherFrom + count]) {
            count++;
        }
        return count;
    }
}
