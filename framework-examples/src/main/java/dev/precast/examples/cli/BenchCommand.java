package dev.precast.examples.cli;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.precast.examples.bench.Bench;
import dev.precast.examples.bench.Result;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "bench",
        sortOptions = false,
        description = {
            "Measure time, garbage and bytes, in about eight minutes. Run it on an idle machine.",
            "It fails if a benchmark did not do its work. A figure past its limit is only marked, since times"
                    + " depend on the machine."
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BenchCommand implements Callable<Integer> {
    private static final MathContext DIGITS = new MathContext(4);

    @Option(names = "--quick", description = "Measure the main figures roughly, in under 45 seconds.")
    boolean quick;

    @Option(names = "--json", description = "Print one JSON object instead of text.")
    boolean json;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        PrintWriter lines = json ? spec.commandLine().getErr() : out;
        Map<String, BigDecimal> byKey = new LinkedHashMap<>();
        Bench.run(quick, result -> {
            byKey.put(result.key(), rounded(result.value()));
            lines.println(lineOf(result));
            lines.flush();
        });
        if (json) {
            out.println(new JsonMapper().writeValueAsString(byKey));
            out.flush();
        }
        return ExitCode.OK;
    }

    static String lineOf(Result result) {
        Double limit = result.limit();
        String verdict = limit == null ? "" : (result.isOver() ? "OVER " : "within ") + rounded(limit);
        return String.format("%-28s %8s  %-12s %s", result.key(), rounded(result.value()), verdict, result.meaning());
    }

    private static BigDecimal rounded(double value) {
        BigDecimal digits = BigDecimal.valueOf(value).round(DIGITS).stripTrailingZeros();
        return digits.setScale(Math.max(0, digits.scale()));
    }
}
