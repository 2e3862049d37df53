package dev.precast.examples.tools.bench;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs one JMH benchmark at a time, each in fresh JVMs. */
final class Jmh {
    private final boolean quick;

    Jmh(boolean quick) {
        this.quick = quick;
        if (quick) {
            // JMH refuses to start beside another run, to protect its figures. Quick figures are rough anyway.
            System.setProperty("jmh.ignoreLock", "true");
        }
    }

    /** The median, over all forks' iterations, of the mean nanoseconds that a call took. */
    double nanos(Class<?> benchmark, String method, Map<String, Integer> parameters) {
        TimeValue iteration = TimeValue.milliseconds(quick ? 100 : 500);
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + "." + method) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(quick ? 1 : 3)
                .warmupIterations(warmUps(benchmark))
                .warmupTime(iteration)
                .measurementIterations(quick ? 3 : 5)
                .measurementTime(iteration)
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        try {
            return new Runner(options.build())
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
        } catch (RunnerException e) {
            throw new IllegalStateException(method + " failed: " + rootOf(e).getMessage(), e);
        }
    }

    // A rollback or a mover runs much of the engine, which takes the compiler longer than one effect does.
    private int warmUps(Class<?> benchmark) {
        if (benchmark.getSimpleName().endsWith("RollbackBenchmark") || benchmark == BodiesBenchmark.class) {
            return 20;
        }
        return quick ? 7 : 4;
    }

    // JMH keeps what a benchmark threw among the suppressed exceptions of a cause.
    private static Throwable rootOf(Throwable failure) {
        Throwable inner = failure.getSuppressed().length > 0 ? failure.getSuppressed()[0] : failure.getCause();
        return inner == null ? failure : rootOf(inner);
    }
}
