package dev.precast.operations;

import static dev.precast.operations.Probe.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.net.server.GameServer;
import dev.precast.operations.StandInSidecar.Mood;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class AgonesTest {
    private static Running runningBeside(int port) {
        return new Running(Tally.serverWithNoSocket(), runner -> runner.agones(port));
    }

    @Test
    void aServerGivesItsFingerprintIsReadyPingsAndShutsDownOnceAllIsSaved() throws IOException {
        GameServer server = Tally.server().bind(Probe.ANY_PORT);
        try (StandInSidecar sidecar = new StandInSidecar(0)) {
            Running running = new Running(
                    server, runner -> runner.agones(sidecar.port()).onClosed(() -> sidecar.calls.add("saved")));
            await("it has pinged twice", () -> sidecar.count("/health") >= 2);
            running.close();

            assertThat(sidecar.calls.stream().filter(call -> !call.equals("POST /health {}")))
                    .containsExactly(
                            "PUT /metadata/annotation {\"key\":\"fingerprint\",\"value\":\"" + server.fingerprint()
                                    + "\"}",
                            "POST /ready {}",
                            "saved",
                            "POST /shutdown {}");
        }
    }

    @Test
    void aSidecarThatStartsLateAndThenFailsIsTriedAgain() throws IOException {
        int port;
        try (StandInSidecar placeholder = new StandInSidecar(0)) {
            port = placeholder.port();
        }
        try (Running running = runningBeside(port)) {
            await("a call has gone unanswered", () -> running.server.counters().ticks() > 60);
            try (StandInSidecar sidecar = new StandInSidecar(port)) {
                sidecar.mood = path -> !path.equals("/gameserver") && sidecar.count(path) < 1 ? Mood.FAILS : Mood.WORKS;
                await("it is ready", () -> sidecar.state.equals("Ready"));
                running.server.drain("the match is over", Duration.ZERO);
                running.awaitEnd();

                assertThat(sidecar.count("/shutdown")).isEqualTo(2);
            }
        }
    }

    @Test
    void aSidecarThatHangsStopsNoTickAndIsNotToldReadyTwice() throws IOException {
        try (StandInSidecar sidecar = new StandInSidecar(0)) {
            sidecar.mood = path -> path.equals("/gameserver") ? Mood.WORKS : Mood.HANGS;
            try (Running running = runningBeside(sidecar.port())) {
                await("it is ready", () -> sidecar.state.equals("Ready"));
                sidecar.state = "Allocated";
                long ticks = running.server.counters().ticks();
                await("it has pinged twice", () -> sidecar.count("/health") >= 2);

                assertThat(running.server.counters().ticks()).isGreaterThan(ticks);
            }
            assertThat(sidecar.state).isEqualTo("Allocated");
            assertThat(sidecar.count("/shutdown")).isEqualTo(3);
        }
    }

    @Test
    void pingsStopWhileTheGameIsStuck() throws IOException {
        AtomicLong checks = new AtomicLong();
        try (StandInSidecar sidecar = new StandInSidecar(0)) {
            AgonesReporter reporter =
                    new AgonesReporter(sidecar.port(), () -> "", () -> checks.incrementAndGet() == 2, () -> true, null);
            reporter.start();
            await("it has looked four times", () -> checks.get() >= 4);
            reporter.finish();

            assertThat(sidecar.calls).containsExactly("POST /ready {}", "POST /health {}", "POST /shutdown {}");
        }
    }

    @Test
    void readyWaitsForTheFingerprintAndIsNotRepeatedWhileTheStateIsUnknown() throws IOException {
        try (StandInSidecar sidecar = new StandInSidecar(0)) {
            sidecar.mood = path -> switch (path) {
                case "/metadata/annotation" -> sidecar.count(path) < 1 ? Mood.FAILS : Mood.WORKS;
                case "/ready", "/gameserver" -> Mood.FAILS;
                default -> Mood.WORKS;
            };
            AgonesReporter reporter = new AgonesReporter(sidecar.port(), () -> "ab", () -> true, () -> true, null);
            reporter.start();
            await("it has asked for the state", () -> sidecar.count("/gameserver") >= 1);
            reporter.finish();

            assertThat(sidecar.calls.stream()
                            .map(call -> call.split(" ", 3)[1])
                            .filter(path -> !path.equals("/health")))
                    .startsWith("/metadata/annotation", "/metadata/annotation", "/ready", "/gameserver")
                    .containsOnlyOnce("/ready");
        }
    }

    @Test
    void aNewFingerprintIsPublishedOnce() throws IOException {
        try (StandInSidecar sidecar = new StandInSidecar(0)) {
            AgonesReporter reporter = new AgonesReporter(
                    sidecar.port(), () -> sidecar.count("/health") == 0 ? "ab" : "cd", () -> true, () -> true, null);
            reporter.start();
            await("it has pinged three times", () -> sidecar.count("/health") >= 3);
            reporter.finish();

            assertThat(sidecar.calls.stream().filter(call -> call.startsWith("PUT")))
                    .satisfiesExactly(
                            first -> assertThat(first).contains("\"ab\""),
                            second -> assertThat(second).contains("\"cd\""));
        }
    }

    @Test
    void theGameHearsOfEachAllocationOnceOnItsOwnThread() throws IOException {
        List<String> heard = new CopyOnWriteArrayList<>();
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Consumer<Allocation> game = allocation -> {
            threads.add(Thread.currentThread());
            heard.add(allocation.labels().get("game.example/map"));
            throw new IllegalStateException("planted");
        };
        try (StandInSidecar sidecar = new StandInSidecar(0);
                Running running = new Running(
                        Tally.serverWithNoSocket(),
                        runner -> runner.agones(sidecar.port()).onAllocated(game))) {
            await("it watches", () -> sidecar.watches == 1);
            sidecar.publish(update("Ready", "", "none"));
            sidecar.publish(update("Allocated", "12:00", "docks"));
            sidecar.publish("{\"error\":{\"code\":14}}");
            sidecar.publish(update("Allocated", "12:00", "relabelled"));
            sidecar.endTheWatch();
            await("it watches again", () -> sidecar.watches == 2);
            sidecar.publish(update("Allocated", "12:30", "forest"));
            await("it has heard twice", () -> heard.size() >= 2);

            assertThat(heard).containsExactly("docks", "forest");
            assertThat(threads).containsExactly(running.thread);
        }
        assertThatThrownBy(ServerRunner.of(Tally.serverWithNoSocket()).onAllocated(game)::run)
                .hasMessageContaining("Call ServerRunner.agones too");
    }

    private static String update(String state, String allocatedAt, String map) {
        return ("{'result':{'object_meta':{'annotations':{'agones.dev/last-allocated':'" + allocatedAt
                        + "'},'labels':{'game.example/map':'" + map + "'}},'status':{'state':'" + state + "'}}}")
                .replace('\'', '"');
    }

    @Test
    void thePortComesFromTheEnvironment() {
        assertThat(Sidecar.portIn(null)).isEqualTo(9358);
        assertThat(Sidecar.portIn(" 59358\n")).isEqualTo(59_358);
        assertThatThrownBy(() -> Sidecar.portIn("70000")).hasMessageContainingAll("AGONES_SDK_HTTP_PORT", "70000");
    }
}
