package dev.precast.examples.tools.demo;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;

/** Prints who saw what, and when. One machine's events within a frame share a line, as far as they fit. */
final class Timeline {
    private static final int WIDTH = 84;

    private final PrintWriter out;
    private final DoubleSupplier seconds;
    private final Map<String, List<String>> frame = new LinkedHashMap<>();
    private double start = Double.NaN;

    Timeline(PrintWriter out, DoubleSupplier seconds) {
        this.out = out;
        this.seconds = seconds;
    }

    /** Counted from the first line. */
    long millis() {
        start = Double.isNaN(start) ? seconds.getAsDouble() : start;
        return Math.round((seconds.getAsDouble() - start) * 1000);
    }

    void say(String who, String what) {
        frame.computeIfAbsent(who, key -> new ArrayList<>()).add(what);
    }

    /** Ends a frame. */
    void flush() {
        frame.forEach((who, parts) -> {
            String margin = String.format(Locale.ROOT, "%6d ms  %-6s  ", millis(), who);
            StringJoiner line = new StringJoiner("; ");
            for (String part : parts) {
                if (line.length() > 0 && line.length() + part.length() > WIDTH) {
                    out.println(margin + line + ";");
                    margin = " ".repeat(margin.length());
                    line = new StringJoiner("; ");
                }
                line.add(part);
            }
            out.println(margin + line);
        });
        frame.clear();
        out.flush();
    }

    void conclude(String... lines) {
        out.println();
        Stream.of(lines).forEach(out::println);
        out.flush();
    }
}
