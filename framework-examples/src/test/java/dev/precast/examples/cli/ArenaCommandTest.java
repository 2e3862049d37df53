package dev.precast.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.examples.arena.match.CountingStage;
import dev.precast.examples.arena.match.Dial;
import dev.precast.examples.arena.match.Match;
import dev.precast.examples.arena.play.Fighters;
import dev.precast.examples.arena.play.Model;
import dev.precast.examples.tools.scenario.FrameClock;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ArenaCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --rtt 701                       | --rtt must be from 0 to 700
            --jitter -1                     | --jitter must be from 0 to 100
            --loss 51                       | --loss must be from 0 to 50
            --input-delay 16                | --input-delay must be from 0 to 15
            --model future                  | --model
            --model shared --replay a.rec   | --model is for a live match
            --bots 17                       | --bots must be from 0 to 16
            --frames 0                      | --frames must be from 1
            --connect 127.0.0.1:7777        | --connect and --fingerprint go together
            --transport tcp                 | --transport needs --connect
            --screenshot no/such/folder.png | a folder that exists
            """)
    void aWrongCallIsRefusedBeforeAnyWindowOpens(String options, String problem) {
        StringWriter err = new StringWriter();

        int status = Main.commandLine().setErr(new PrintWriter(err)).execute(("arena " + options).split(" ", -1));

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains(problem);
    }

    @Test
    void onlyTheArenaServerTakesAModel() {
        StringWriter err = new StringWriter();

        int status =
                Main.commandLine().setErr(new PrintWriter(err)).execute("server", "--port", "0", "--model", "shared");

        assertThat(status).isEqualTo(2);
        assertThat(err.toString()).contains("--model needs --scenario arena");
    }

    @Test
    @Timeout(120)
    void aPlayerJoinsTheServerCommandOverASocketAndHearsWhyItStopped() throws Exception {
        PipedReader announcement = new PipedReader();
        PrintWriter out = new PrintWriter(new PipedWriter(announcement));
        Thread server = new Thread(() -> Main.commandLine()
                .setOut(out)
                .execute("server", "--scenario", "arena", "--model", "shared", "--port", "0"));
        server.start();
        try {
            String[] words = new BufferedReader(announcement).readLine().split(" ", -1);
            InetSocketAddress address = new Arguments.HostAndPort().convert(words[2]);
            try (Match match = Match.join(
                    new CountingStage(), address, ServerTrust.pinned(words[4]), NettyTransport.tcpAndUdp(), 1)) {
                match.pilot().setAutomatic(true);
                match.turn(Dial.ROUND_TRIP, 200);
                FrameClock clock = new FrameClock(60);
                while (match.ledger().accepted() == 0 && match.closeReason() == null) {
                    match.update((float) clock.awaitFrame());
                }
                assertThat(match.scene().actors())
                        .filteredOn(Fighters::isFighter)
                        .hasSize(6);
                assertThat(match.model()).isEqualTo(Model.SHARED);
                assertThat(match.counters().roundTripMillis()).isGreaterThan(150);

                server.interrupt();
                while (match.closeReason() == null) {
                    match.update((float) clock.awaitFrame());
                }
                assertThat(match.closeReason()).contains("shut down");
            }
        } finally {
            server.interrupt();
            server.join();
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withNoDisplayItSaysSoAndPointsToTheDemo(@TempDir Path folder) throws Exception {
        Path output = folder.resolve("output");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder launch = new ProcessBuilder(
                        java,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "arena",
                        "--frames",
                        "1")
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        launch.environment().keySet().removeAll(Set.of("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"));

        Process arena = launch.start();
        try {
            assertThat(arena.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            arena.destroy();
        }

        assertThat(arena.exitValue()).isEqualTo(1);
        assertThat(Files.readString(output))
                .contains("needs a display", "'demo'")
                .doesNotContain("\tat ", "Exception");
    }
}
