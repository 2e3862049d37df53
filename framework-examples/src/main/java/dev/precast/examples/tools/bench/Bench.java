package dev.precast.examples.tools.bench;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the benchmarks one after another. It throws {@link IllegalStateException} if one did not do its work. A
 * quick run on a slow machine does not throw: its figures are marked as rough.
 */
public final class Bench {
    private static final int ACTORS = 10_000;
    private static final int PUPPETS_PER_STEP = 100;
    private static final int MOST_PUPPETS = 1_200;
    private final boolean quick;
    private final Timings timings;
    private final Consumer<Result> report;

    Bench(boolean quick, Timings timings, Consumer<Result> report) {
        this.quick = quick;
        this.timings = timings;
        this.report = report;
    }

    /**
     * Reports each figure as soon as it is known.
     *
     * @param quick whether to measure briefly, and without the larger loads on sockets
     */
    public static void run(boolean quick, Consumer<Result> report) throws IOException {
        new Bench(quick, new Timings(quick), report).run();
    }

    void run() throws IOException {
        effects();
        ticks();
        rollback();
        bodies();
        bandwidth();
        serverTicks();
        recordings();
        sockets(Stack.QUIC);
        defaultTransport();
        if (!quick) {
            sockets(Stack.DEFAULT);
            sockets(Stack.TCP);
            mostPlayers(Stack.DEFAULT);
            mostPlayers(Stack.QUIC);
            mostPlayers(Stack.TCP);
        }
    }

    private void effects() {
        double instant = timings.nanos(EffectBenchmark.class, "instant", Map.of());
        time("instantEffectNanos", instant, 50.0, "apply an instant effect");
        double timed = timings.nanos(EffectBenchmark.class, "timed", Map.of());
        time("timedEffectNanos", timed, 150.0, "apply and remove a timed effect");
    }

    private void ticks() {
        double tick = tickMicros(ACTORS, Crowd.USUAL_EFFECTS);
        time("tick10kMicros", tick, 150.0, "one tick of 10,000 actors with five effects each");
        time("tickGrowth", tickMicros(10 * ACTORS, Crowd.USUAL_EFFECTS) / tick, 15.0, "at ten times the actors");
        double crowded = tickMicros(ACTORS, 10 * Crowd.USUAL_EFFECTS);
        time("tickEffectsGrowth", crowded / tick, 15.0, "at ten times the effects");
        count("tickAllocatedBytes", Memory.tickAllocatedBytes(), 0.0, "garbage of a steady tick, replay included");
        double heap = Memory.actorHeapBytes();
        count("actorHeapBytes", heap, 1_100.0, "heap for each such actor");
        double copy = timings.nanos(CopyBenchmark.class, "copy", Map.of("actors", ACTORS, "bytes", (int) heap)) / 1e3;
        time("copy10kMicros", copy, null, "the tick's floor: copy that many bytes for 10,000 actors");
    }

    private double tickMicros(int actors, int effects) {
        return timings.nanos(TickBenchmark.class, "tick", Map.of("actors", actors, "effects", effects)) / 1e3;
    }

    private void rollback() {
        double micros = timings.nanos(RollbackBenchmark.class, "frame", Map.of()) / 1e3;
        time("rollback30Micros", micros, 20.0, "restore and replay 30 ticks of a moving, dashing player");
        double owned = timings.nanos(OwnedRollbackBenchmark.class, "frame", Map.of()) / 1e3;
        time("rollbackOwned30Micros", owned, 300.0, "the same with 10 homing bolts, and 50 actors in sight");
        double shared = timings.nanos(SharedRollbackBenchmark.class, "frame", Map.of()) / 1e3;
        time("rollbackShared20Micros", shared, 500.0, "restore and replay 20 ticks of 12 shared fighters");
    }

    private void bodies() {
        double step = bodiesMicros(100_000, false);
        time("moverStepMicros", step, 10.0, "one step of a walking capsule, on 100,000 triangles");
        count("moverAllocatedBytes", Memory.moverAllocatedBytes(), 0.0, "its garbage");
        time("moverGrowth", bodiesMicros(1_000_000, false) / step, 1.5, "that step at ten times the triangles");
        time(
                "rayMicros",
                bodiesMicros(100_000, true) / Walker.RAYS_PER_TICK,
                5.0,
                "a 100 m ray against that level and 50 actors' hitboxes");
    }

    private double bodiesMicros(int triangles, boolean shoots) {
        return timings.nanos(BodiesBenchmark.class, "tick", Map.of("triangles", triangles, "shoots", shoots ? 1 : 0))
                / 1e3;
    }

    private void bandwidth() {
        int seconds = quick ? 40 : 300;
        Bandwidth.Rates rates = Bandwidth.ofFighters(seconds);
        count("bytesDown12PerSecond", rates.down(), 4_500.0, "payload to one of 12 fighting players");
        count("bytesUp12PerSecond", rates.up(), 2_000.0, "payload from that player");
        count(
                "bytesDownShared12PerSecond",
                SharedFight.bytesDown(seconds / 2),
                20_000.0,
                "payload to one of 12 shared fighters");
        double each = Bandwidth.perObservedActor(seconds / 4);
        count("bytesPerObservedActor", each, 60.0, "payload a second for a still actor that uses an ability a second");
    }

    private void serverTicks() {
        ServerTicks.Times times = timings.serverTicks(200, 50, quick ? 100 : 1800);
        time("serverTick200Micros", times.p99(), 2_000.0, "p99 of a server's tick: 200 fighters, each seeing 50");
        time("serverTick200MeanMicros", times.mean(), null, "the mean of those ticks");
        // A short run makes several times the garbage of a long one, so a quick run marks this figure as rough too.
        time("serverTick200AllocatedBytes", times.allocatedBytes(), null, "their mean garbage");
        double few = timings.serverTicks(50, 10, quick ? 100 : 600).mean();
        double many = timings.serverTicks(500, 10, quick ? 100 : 600).mean();
        time("serverTickPlayersGrowth", many / few, 13.0, "the mean tick of 500 fighters over 50, each seeing 10");
        ServerTicks.Times field = timings.fieldTicks(1000, 50, quick ? 100 : 900, false);
        time(
                "serverTick1000Micros",
                field.p99(),
                12_000.0,
                "p99 on one thread: 1,000 who move, shoot and see the nearest 50");
        time("serverTick1000MeanMicros", field.mean(), null, "the mean of those ticks");
        double seeing = timings.fieldTicks(1000, 50, quick ? 100 : 900, true).mean();
        time("serverTick1000SeeingMeanMicros", seeing, null, "the same, with hits through seen");
        double match = timings.serverTicks(12, 11, quick ? 600 : 3600).mean();
        time("serverTick12MeanMicros", match, null, "the mean tick of a match of 12");
    }

    private void recordings() throws IOException {
        RecordedFight.Figures fight = timings.recordedFight();
        count("recordingBytesPerMinute", fight.bytesPerMinute(), 600_000.0, "a recording of those 12 players");
        time(
                "recordingOverhead",
                timings.recordingOverhead(),
                1.25,
                "their server's tick with a recorder, over without");
        time(
                "seekMillis",
                fight.seekMillis(),
                50.0,
                quick ? "the slowest seek in 30 s of it" : "the slowest seek in an hour of it");
    }

    void sockets(Stack stack) throws IOException {
        try (Load load = timings.load(stack)) {
            if (!quick) {
                // With few players the JIT compiler sees few calls, so this load takes the longest to warm up.
                reportCost(stack, measure(load, 10, 25, 10));
            }
            reportCost(stack, quick ? measure(load, 100, 2, 2) : measure(load, 100, 25, 20));
        }
    }

    void defaultTransport() throws IOException {
        time(
                "datagramsOverPlainUdp",
                timings.datagramsOverPlainUdp(),
                1.8,
                "server CPU for 200 players' datagrams, over plain UDP");
        LoadCost usual = matchOf12(Stack.DEFAULT);
        LoadCost quic = matchOf12(Stack.QUIC);
        List<String> doubts = Stream.concat(usual.doubts().stream(), quic.doubts().stream())
                .distinct()
                .toList();
        time(
                "match12CorePercent",
                100 * usual.cores(),
                null,
                "of a core, for a match of 12 on real sockets",
                usual.doubts());
        time("match12OverQuic", usual.cores() / quic.cores(), 0.3, "that over the same match on QUIC", doubts);
    }

    private LoadCost matchOf12(Stack stack) throws IOException {
        try (Load load = timings.load(stack)) {
            return quick ? measure(load, 12, 3, 4) : measure(load, 12, 25, 15);
        }
    }

    /** Adds a hundred puppets at a time, until the server passes one core or either process falls behind. */
    void mostPlayers(Stack stack) throws IOException {
        LoadCost held = null;
        try (Load load = timings.puppetLoad(stack)) {
            for (int players = PUPPETS_PER_STEP;
                    players <= MOST_PUPPETS && load.grow(players);
                    players += PUPPETS_PER_STEP) {
                LoadCost cost = load.measure(held == null ? 15 : 4, 5);
                if (!cost.isHeld()) {
                    break;
                }
                held = cost;
            }
        }
        if (held != null) {
            reportMost(stack, held);
        }
    }

    private LoadCost measure(Load load, int players, int warmUpSeconds, int seconds) throws IOException {
        load.grow(players);
        LoadCost cost = load.measure(warmUpSeconds, seconds);
        // A quick run on a busy machine may be too short for a real fight, so only a full run fails on a shortfall.
        Work.require(quick || cost.shortfalls().isEmpty(), String.join("; ", cost.shortfalls()));
        return cost;
    }

    private void reportCost(Stack stack, LoadCost cost) {
        String key = stack.name().toLowerCase(Locale.ROOT) + cost.players();
        List<String> doubts = cost.doubts();
        if (stack == Stack.QUIC && cost.players() == 100) {
            time(
                    "serverCpuOverTransport",
                    cost.overTransport(),
                    1.3,
                    "CPU with 100 QUIC clients, over bare QUIC",
                    doubts);
        } else {
            time(key + "OverTransport", cost.overTransport(), null, "CPU over bare " + stack, doubts);
        }
        String clients = cost.players() + " " + stack + " clients";
        time(key + "CorePercent", 100 * cost.cores(), null, "of a core, for " + clients, doubts);
        time(key + "PacePercent", 100 * cost.pace(), null, "of the ticks and datagrams that 60 Hz calls for");
    }

    private void reportMost(Stack stack, LoadCost held) throws IOException {
        String key = stack.name().toLowerCase(Locale.ROOT);
        time(key + "MostPlayers", held.players(), null, "the most held at 60 Hz, in steps of a hundred");
        time(key + "MostCorePercent", 100 * held.cores(), null, "of a core, for those");
        time(key + "MostOverTransport", held.overTransport(), null, "that over bare " + stack);
        time(
                key + "MostBareCorePercent",
                100 * held.bareCores(),
                null,
                "of a core, for their datagrams over bare " + stack);
        double udp = timings.udpCores(held.players());
        time(key + "MostUdpCorePercent", 100 * udp, null, "of a core, for as many over plain UDP");
    }

    /** Reports a figure that does not depend on the machine's speed. */
    private void count(String key, double value, @Nullable Double limit, String meaning) {
        report.accept(new Result(key, value, limit, meaning, List.of()));
    }

    private void time(String key, double value, @Nullable Double limit, String meaning) {
        time(key, value, limit, meaning, List.of());
    }

    private void time(String key, double value, @Nullable Double limit, String meaning, List<String> doubts) {
        report.accept(
                new Result(key, value, limit, meaning, quick && doubts.isEmpty() ? List.of("quick run") : doubts));
    }
}
