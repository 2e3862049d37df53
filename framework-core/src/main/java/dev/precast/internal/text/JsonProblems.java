package dev.precast.internal.text;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites a parser's messages for the author of the file. */
public final class JsonProblems {
    // Jackson's messages end in remarks for programmers, about its own settings.
    private static final Pattern ASIDE = Pattern.compile(
            " \\((for \\w+ starting at|bound as|not recognized as one) .*|: enable `.*|, from `[^`]*`", Pattern.DOTALL);

    private JsonProblems() {}

    /** As the end of a sentence. */
    public static String explain(@Nullable String message) {
        if (String.valueOf(message).contains("Invalid UTF-8")) {
            return "it is not UTF-8, and may be Windows-1252 (\"ANSI\"). Save it with the encoding UTF-8.";
        }
        return Printable.sentence(ASIDE.matcher(String.valueOf(message)).replaceAll(""));
    }
}
