package dev.precast.examples.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FirstThreadTest {
    @Test
    void onlyAMacProcessWithoutTheFlagIsLaunchedAgain() {
        Map<String, String> marked = Map.of("JAVA_STARTED_ON_FIRST_THREAD_42", "1");

        assertThat(FirstThread.needsRelaunch("Mac OS X", Map.of(), 42)).isTrue();
        assertThat(FirstThread.needsRelaunch("Mac OS X", marked, 43))
                .as("the mark of a parent")
                .isTrue();
        assertThat(FirstThread.needsRelaunch("Mac OS X", marked, 42)).isFalse();
        assertThat(FirstThread.needsRelaunch("Linux", Map.of(), 42)).isFalse();
        assertThat(FirstThread.needsRelaunch("Windows 11", Map.of(), 42)).isFalse();
    }

    @Test
    void theNewProcessGetsTheFlagAndTheSameArguments() {
        List<String> command = FirstThread.command("game.Main", List.of("arena", "--screenshot", "my shot.png"));

        assertThat(command.get(1)).isEqualTo("-XstartOnFirstThread");
        assertThat(command)
                .endsWith(
                        "-cp",
                        System.getProperty("java.class.path"),
                        "game.Main",
                        "arena",
                        "--screenshot",
                        "my shot.png");
    }
}
