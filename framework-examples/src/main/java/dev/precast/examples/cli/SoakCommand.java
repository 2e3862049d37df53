package dev.precast.examples.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.precast.examples.tools.soak.Soak;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Runs a range of seeds. It fails if any breaks an invariant. */
@Command(
        name = "soak",
        sortOptions = false,
        description = "Play random abilities under random faults in virtual time, and check the invariants.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SoakCommand implements Callable<Integer> {
    private static final int MAX_COUNT = 10_000_000;
    private static final int BATCH = 100;

    @Option(
            names = "--from-seed",
            paramLabel = "N",
            defaultValue = "1",
            description = "The first seed (default ${DEFAULT-VALUE}).")
    long fromSeed;

    @Option(
            names = "--count",
            paramLabel = "N",
            defaultValue = "100",
            description = "How many seeds, up to ten million (default ${DEFAULT-VALUE}).")
    int count;

    @Option(names = "--trace", description = "Print each seed's kit and every event to standard error.")
    boolean trace;

    @Option(names = "--json", description = "Print one JSON object instead of text.")
    boolean json;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws JsonProcessingException {
        Arguments.requireWithin(spec, "--count", count, 1, MAX_COUNT);
        // The soak disconnects cheating clients, throws from callbacks and builds odd rules on purpose. Logging that
        // would hide real failures.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.precast", "off");
        List<Long> failedSeeds = runAll(spec.commandLine().getErr());
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            Map<String, Object> result = new LinkedHashMap<>();
            result.put("runs", count);
            result.put("failedSeeds", failedSeeds);
            out.println(new JsonMapper().writeValueAsString(result));
        } else {
            out.println("Seeds run: " + count + ", from " + fromSeed + ". Failed: "
                    + (failedSeeds.isEmpty() ? "none" : failedSeeds) + ".");
        }
        out.flush();
        return failedSeeds.isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private List<Long> runAll(PrintWriter err) {
        List<Long> failedSeeds = new ArrayList<>();
        try (ProgressLine progress = new ProgressLine(err, "Soaking")) {
            for (long done = 0; done < count; done += BATCH) {
                long first = fromSeed + done;
                List<Optional<String>> failures = runBatch(first, Math.min(BATCH, count - done), err);
                for (int i = 0; i < failures.size(); i++) {
                    if (failures.get(i).isPresent()) {
                        failedSeeds.add(first + i);
                        progress.wipe();
                        err.println("Seed " + (first + i) + " breaks "
                                + failures.get(i).get());
                        err.println("  Replay it with: soak --from-seed " + (first + i) + " --count 1 --trace");
                        err.flush();
                    }
                }
                progress.accept((double) (done + failures.size()) / count);
            }
        }
        return failedSeeds;
    }

    private List<Optional<String>> runBatch(long first, long size, PrintWriter err) {
        LongStream offsets = LongStream.range(0, size);
        return (trace ? offsets : offsets.parallel())
                .mapToObj(offset -> Soak.run(first + offset, trace ? err::println : null))
                .toList();
    }
}
