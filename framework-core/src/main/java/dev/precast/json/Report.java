package dev.precast.json;

import dev.precast.internal.text.Names;
import dev.precast.rules.InvalidRulesException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers the problems of a set of files, and gives them in the order of file and line. */
final class Report {
    static final int MAX_PROBLEMS = 1000;

    private static final int MAX_QUOTED = 60;
    private static final int MAX_FILE_NAME = 1000;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]");

    private record Problem(int file, int line, String text) {}

    private final List<Problem> problems = new ArrayList<>();
    private int files;

    /** The part of the report about one file. */
    final class Page {
        private final int index = files++;
        private final String file;

        private Page(String file) {
            this.file = file;
        }

        /** Line zero stands for the file as a whole. */
        String place(int line) {
            return line > 0 ? file + ":" + line : file;
        }

        void add(int line, String problem) {
            boolean full = problems.size() == MAX_PROBLEMS;
            String text = full ? "reading stopped here, after " + MAX_PROBLEMS + " problems." : problem;
            problems.add(new Problem(full ? files : index, line, place(line) + ": " + text));
            if (full) {
                throwIfAny();
            }
        }
    }

    Page page(String file) {
        return new Page(harmless(file, MAX_FILE_NAME));
    }

    int count() {
        return problems.size();
    }

    void throwIfAny() {
        if (!problems.isEmpty()) {
            throw new InvalidRulesException(problems.stream()
                    .sorted(Comparator.comparingInt(Problem::file).thenComparingInt(Problem::line))
                    .map(Problem::text)
                    .toList());
        }
    }

    /** Text from a file, fit to stand in a message. */
    static String quoted(String text) {
        return "'" + harmless(text, MAX_QUOTED) + "'";
    }

    /** One line of limited length, with nothing in it that a terminal or a log would act on. */
    static String harmless(String text, int maxLength) {
        String start = text.length() > maxLength ? text.substring(0, maxLength) + "..." : text;
        return UNPRINTABLE
                .matcher(start)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u%04x".formatted(found.group().codePointAt(0))));
    }

    /** A sentence that offers the nearest valid name, or nothing if there is none. */
    static String suggestion(String name, Collection<String> valid) {
        return Names.nearest(name, valid)
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
    }
}
