package dev.precast.internal.text;

import org.jspecify.annotations.Nullable;

/** Makes text from a file safe to quote in a message. */
public final class Printable {
    private static final int MAX_QUOTED = 60;
    private static final int MAX_EXPLANATION = 200;

    private Printable() {}

    public static String quoted(String text) {
        return "'" + line(text, MAX_QUOTED) + "'";
    }

    /** One line of limited length, with nothing in it that a terminal or a log would act on. */
    public static String line(String text, int maxLength) {
        String start = text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
        StringBuilder line = new StringBuilder();
        start.codePoints().forEach(point -> {
            if (isPrintable(point)) {
                line.appendCodePoint(point);
            } else {
                String digits = Integer.toHexString(point);
                line.append("\\u")
                        .append("0".repeat(Math.max(0, 4 - digits.length())))
                        .append(digits);
            }
        });
        return line.toString();
    }

    private static boolean isPrintable(int point) {
        return switch (Character.getType(point)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.PRIVATE_USE,
                    Character.SURROGATE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }

    /** An exception's message, as the end of a sentence. */
    public static String sentence(@Nullable String message) {
        return line(String.valueOf(message), MAX_EXPLANATION) + ".";
    }
}
