package dev.precast.json;

import dev.precast.internal.text.Names;
import dev.precast.internal.text.Printable;
import dev.precast.internal.text.SharedLimits;
import dev.precast.rules.InvalidRulesException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Gathers the problems of a set of files, and gives them in the order of file and line. */
final class Report {
    static final int MAX_PROBLEMS = SharedLimits.PROBLEMS;

    private static final int MAX_FILE_NAME = 1000;

    private record Problem(int file, int line, String text) {}

    private final List<Problem> problems = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private int files;
    private int count;

    /** An inherited value is read once for each entry that inherits it, but its problem is listed once. */
    private final Set<String> listed = new HashSet<>();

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

        void warn(int line, String warning) {
            warnings.add(place(line) + ": " + warning);
        }

        /** @param value its place on the tape */
        void add(int value, int line, String problem) {
            if (listed.add(value + " " + problem)) {
                add(line, problem);
            } else {
                count++;
            }
        }

        void add(int line, String problem) {
            count++;
            boolean full = problems.size() == MAX_PROBLEMS;
            String text = full ? "reading stopped here, after " + MAX_PROBLEMS + " problems." : problem;
            problems.add(new Problem(full ? files : index, line, place(line) + ": " + text));
            if (full) {
                throwIfAny();
            }
        }
    }

    Page page(String file) {
        return new Page(Printable.line(file, MAX_FILE_NAME));
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Counts every problem, including repeats that are not listed again. */
    int count() {
        return count;
    }

    void throwIfAny() {
        if (!problems.isEmpty()) {
            throw new InvalidRulesException(problems.stream()
                    .sorted(Comparator.comparingInt(Problem::file).thenComparingInt(Problem::line))
                    .map(Problem::text)
                    .toList());
        }
    }

    /** A sentence that offers the nearest valid name, or nothing if none is near. */
    static String suggestion(String name, Names valid) {
        return valid.nearest(name)
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
    }
}
