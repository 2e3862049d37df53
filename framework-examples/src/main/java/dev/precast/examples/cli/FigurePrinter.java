package dev.precast.examples.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.precast.examples.tools.measure.Figures;
import dev.precast.net.client.TrafficBreakdown;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;

/** Prints the result of {@code lab} or {@code bot}. */
final class FigurePrinter {
    private static final int MAX_PROBLEMS = 10;

    private FigurePrinter() {}

    /** Figures go to standard output and problems to standard error. Returns the exit status. */
    static int print(CommandLine command, String heading, Figures figures, boolean json)
            throws JsonProcessingException {
        return print(command, heading, figures, null, json);
    }

    static int print(
            CommandLine command, String heading, Figures figures, @Nullable TrafficBreakdown traffic, boolean json)
            throws JsonProcessingException {
        PrintWriter out = command.getOut();
        if (json) {
            Map<String, Object> byKey = new LinkedHashMap<>();
            figures.values().forEach((figure, value) -> byKey.put(figure.key(), value));
            if (traffic != null) {
                byKey.put("bytes", traffic.totalBytes());
                byKey.put("byteParts", partsOf(traffic));
            }
            out.println(new JsonMapper().writeValueAsString(byKey));
        } else {
            out.println(heading);
            figures.values()
                    .keySet()
                    .forEach(figure ->
                            out.printf("  %-20s %8s  %s%n", figure.key(), figures.text(figure), figure.meaning()));
            if (traffic != null) {
                out.println();
                traffic.toString().lines().forEachOrdered(out::println);
            }
        }
        out.flush();
        List<String> problems = figures.problems();
        problems.stream().limit(MAX_PROBLEMS).forEach(command.getErr()::println);
        if (problems.size() > MAX_PROBLEMS) {
            command.getErr().println("... and " + (problems.size() - MAX_PROBLEMS) + " more");
        }
        command.getErr().flush();
        return problems.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** One object of {@code byteParts}. */
    public record BytePart(String archetype, String kind, String name, double bytes) {}

    private static List<BytePart> partsOf(TrafficBreakdown traffic) {
        List<BytePart> parts = new ArrayList<>();
        for (String archetype : traffic.byArchetype().keySet()) {
            traffic.values(archetype)
                    .forEach((name, bytes) -> parts.add(new BytePart(archetype, "VALUE", name, bytes)));
            traffic.events(archetype)
                    .forEach((name, bytes) -> parts.add(new BytePart(archetype, "EVENT", name, bytes)));
            traffic.overhead(archetype)
                    .forEach((name, bytes) -> parts.add(new BytePart(archetype, "OVERHEAD", name, bytes)));
        }
        parts.sort(Comparator.comparingDouble(BytePart::bytes).reversed());
        return parts;
    }
}
