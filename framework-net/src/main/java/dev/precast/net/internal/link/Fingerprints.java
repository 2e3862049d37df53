package dev.precast.net.internal.link;

import java.util.ArrayList;
import java.util.List;

/**
 * Parses pinned fingerprints. It avoids regular expressions, because their engine would enlarge every browser build.
 */
public final class Fingerprints {
    private static final int DIGITS = 64;

    private Fingerprints() {}

    /**
     * Splits the text at commas, and returns each fingerprint in lower case. Colons and white space are ignored.
     *
     * @throws IllegalArgumentException if one is not 64 hex digits
     */
    public static List<String> parse(String text) {
        List<String> all = new ArrayList<>();
        StringBuilder one = new StringBuilder();
        for (int i = 0; i <= text.length(); i++) {
            char next = i < text.length() ? text.charAt(i) : ',';
            if (next == ',') {
                if (one.length() != DIGITS) {
                    throw wrong(Integer.toString(one.length()));
                }
                all.add(one.toString());
                one.setLength(0);
            } else if (next < 128 && Character.digit(next, 16) >= 0) {
                one.append(Character.forDigit(Character.digit(next, 16), 16));
            } else if (next != ':' && !Character.isWhitespace(next) && !Character.isSpaceChar(next)) {
                throw wrong("other characters");
            }
        }
        return all;
    }

    private static IllegalArgumentException wrong(String has) {
        return new IllegalArgumentException("a fingerprint is 64 hex digits (SHA-256), but this one has " + has);
    }
}
