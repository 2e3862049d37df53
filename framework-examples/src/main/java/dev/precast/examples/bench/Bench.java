package dev.precast.examples.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the benchmarks one after another. It throws {@link IllegalStateException} if one did not do its work. */
public final class Bench {
    private static final int ACTORS = 10_000;

    private final boolean quick;
    private final Consumer<Result> report;
    private final Jmh jmh;

    private Bench(boolean quick, Consumer<Result> report) {
        this.quick = quick;
        this.report = report;
        jmh = new Jmh(quick);
    }

    /**
     * Reports each figure as soon as it is known.
     *
     * @param quick whether to measure briefly, and little besides the figures that have a limit
     */
    public static void run(boolean quick, Consumer<Result> report) throws IOException {
        Bench bench = new Bench(quick, report);
        bench.effects();
        bench.ticks();
        bench.rollback();
        bench.bandwidth();
        bench.serverTicks();
        bench.sockets(Stack.QUIC);
        if (!quick) {
            bench.sockets(Stack.TCP);
        }
    }

    private void effects() {
        double instant = jmh.nanos(EffectBenchmark.class, "instant", Map.of());
        limited("instantEffectNanos", instant, 50, "apply an instant effect");
        double timed = jmh.nanos(EffectBenchmark.class, "timed", Map.of());
        limited("timedEffectNanos", timed, 150, "apply and remove a timed effect");
    }

    private void ticks() {
        double tick = tickMicros(ACTORS, Crowd.USUAL_EFFECTS);
        limited("tick10kMicros", tick, 400, "one tick of 10,000 actors with five effects each");
        limited("tickGrowth", tickMicros(10 * ACTORS, Crowd.USUAL_EFFECTS) / tick, 15, "at ten times the actors");
        if (!quick) {
            note("tickEffectsGrowth", tickMicros(ACTORS, 10 * Crowd.USUAL_EFFECTS) / tick, "at ten times the effects");
        }
        limited("tickAllocatedBytes", Memory.tickAllocatedBytes(), 0, "garbage of a steady tick, replay included");
        double heap = Memory.actorHeapBytes();
        limited("actorHeapBytes", heap, 1_500, "heap for each such actor");
        if (!quick) {
            double copy = jmh.nanos(CopyBenchmark.class, "copy", Map.of("actors", ACTORS, "bytes", (int) heap)) / 1e3;
            note("copy10kMicros", copy, "the tick's floor: copy that many bytes for 10,000 actors");
        }
    }

    private double tickMicros(int actors, int effects) {
        return jmh.nanos(TickBenchmark.class, "tick", Map.of("actors", actors, "effects", effects)) / 1e3;
    }

    private void rollback() {
        double micros = jmh.nanos(RollbackBenchmark.class, "frame", Map.of()) / 1e3;
        limited("rollback30Micros", micros, 20, "restore and replay 30 ticks of a moving, dashing player");
    }

    private void bandwidth() {
        int seconds = quick ? 40 : 300;
        Bandwidth.Rates rates = Bandwidth.ofFighters(seconds);
        limited("bytesDown12PerSecond", rates.down(), 4_000, "payload to one of 12 fighting players");
        limited("bytesUp12PerSecond", rates.up(), 2_000, "payload from that player");
        double each = Bandwidth.perObservedActor(seconds / 4);
        limited("bytesPerObservedActor", each, 100, "payload a second for a still actor that uses an ability a second");
    }

    private void serverTicks() {
        ServerTicks.Times times =
                quick ? new ServerTicks(200, 50, 100).measure(1, 2) : new ServerTicks(200, 50, 1800).measure(2, 5);
        limited("serverTick200Micros", times.p99(), 2_000, "p99 of a server's tick: 200 fighters, each seeing 50");
        note("serverTick200MeanMicros", times.mean(), "the mean of those ticks");
        note("serverTick200AllocatedBytes", times.allocatedBytes(), "their mean garbage");
        if (!quick) {
            double few = new ServerTicks(50, 10, 600).measure(2, 5).mean();
            double many = new ServerTicks(500, 10, 600).measure(2, 5).mean();
            note("serverTickPlayersGrowth", many / few, "the mean tick of 500 fighters over 50, each seeing 10");
            double match = new ServerTicks(12, 11, 3600).measure(2, 5).mean();
            note("serverTick12MeanMicros", match, "the mean tick of a match of 12");
        }
    }

    private void sockets(Stack stack) throws IOException {
        try (SocketLoad load = new SocketLoad(stack)) {
            List<SocketLoad.Cost> costs = new ArrayList<>();
            if (!quick) {
                // Few players give the compiler few calls to count, so they take the longest to warm up.
                costs.add(measure(load, 10, 25, 10));
                noteCost(stack, costs.get(0));
                costs.add(measure(load, 50, 10, 6));
                costs.add(measure(load, 75, 5, 6));
            }
            SocketLoad.Cost last = quick ? measure(load, 100, 2, 2) : measure(load, 100, 10, 20);
            if (stack == Stack.QUIC) {
                limited(
                        "serverCpuOverTransport",
                        last.overTransport(),
                        1.3,
                        "CPU with 100 QUIC clients, over bare QUIC");
            }
            noteCost(stack, last);
            if (!quick) {
                // A quarter more at a time, until the server passes one core or either process falls behind.
                while (last.isHeld()) {
                    costs.add(last);
                    int more = last.players() * 5 / 4;
                    if (more > Fight.MAX_PLAYERS || !load.grow(more)) {
                        break;
                    }
                    last = load.measure(5, 6);
                }
                noteMost(stack, costs);
            }
        }
    }

    private static SocketLoad.Cost measure(SocketLoad load, int players, int warmUpSeconds, int seconds)
            throws IOException {
        Work.require(load.grow(players), "not all of " + players + " clients joined");
        SocketLoad.Cost cost = load.measure(warmUpSeconds, seconds);
        load.verify(players);
        return cost;
    }

    private void noteCost(Stack stack, SocketLoad.Cost cost) {
        String key = stack.name().toLowerCase(Locale.ROOT) + cost.players();
        note(key + "CorePercent", 100 * cost.cores(), "of a core, for " + cost.players() + " " + stack + " clients");
        note(key + "PacePercent", 100 * cost.pace(), "of the ticks and datagrams that 60 Hz calls for");
        if (stack != Stack.QUIC || cost.players() != 100) {
            note(key + "OverTransport", cost.overTransport(), "that over bare " + stack);
        }
    }

    private void noteMost(Stack stack, List<SocketLoad.Cost> costs) {
        String key = stack.name().toLowerCase(Locale.ROOT);
        costs.stream()
                .filter(SocketLoad.Cost::isHeld)
                .max(Comparator.comparingInt(SocketLoad.Cost::players))
                .ifPresent(held -> {
                    note(key + "MostPlayers", held.players(), "the most held at 60 Hz, beside their clients");
                    note(key + "MostCorePercent", 100 * held.cores(), "of a core, for those");
                    note(key + "MostOverTransport", held.overTransport(), "that over bare " + stack);
                });
    }

    private void limited(String key, double value, double limit, String meaning) {
        report.accept(new Result(key, value, limit, meaning));
    }

    private void note(String key, double value, String meaning) {
        report.accept(new Result(key, value, null, meaning));
    }
}
