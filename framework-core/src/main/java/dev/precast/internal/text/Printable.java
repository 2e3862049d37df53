package dev.precast.internal.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes text from a file fit to stand in a message. */
public final class Printable {
    private static final int MAX_QUOTED = 60;
    private static final int MAX_EXPLANATION = 200;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    // Jackson's messages end in remarks for programmers, about its own settings.
    private static final Pattern ASIDE = Pattern.compile(
            " \\((for \\w+ starting at|bound as|not recognized as one) .*|: enable `.*|, from `[^`]*`", Pattern.DOTALL);

    private Printable() {}

    public static String quoted(String text) {
        return "'" + line(text, MAX_QUOTED) + "'";
    }

    /** One line of limited length, with nothing in it that a terminal or a log would act on. */
    public static String line(String text, int maxLength) {
        String start = text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
        return UNPRINTABLE
                .matcher(start)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u%04x".formatted(found.group().codePointAt(0))));
    }

    /** A parser's message, as the end of a sentence. */
    public static String jsonProblem(@Nullable String message) {
        return line(ASIDE.matcher(String.valueOf(message)).replaceAll(""), MAX_EXPLANATION) + ".";
    }
}
