package dev.precast.examples.cli;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** macOS lets only a process's first thread open a window, and Java leaves that thread idle unless told at launch. */
final class FirstThread {
    private static final String FLAG = "-XstartOnFirstThread";
    private static final String RELAUNCHED = "precast.arena.relaunched";

    private FirstThread() {}

    /** Whether this process must start another to get a window. */
    static boolean needsRelaunch() {
        return !Boolean.getBoolean(RELAUNCHED)
                && needsRelaunch(
                        System.getProperty("os.name"),
                        System.getenv(),
                        ProcessHandle.current().pid());
    }

    /** The Java launcher sets this environment variable in a process that was started with the flag. */
    static boolean needsRelaunch(String system, Map<String, String> environment, long pid) {
        return system.startsWith("Mac") && !"1".equals(environment.get("JAVA_STARTED_ON_FIRST_THREAD_" + pid));
    }

    /** Runs a main class in a new process that has the flag, and returns its exit status. */
    static int relaunch(String mainClass, List<String> arguments) throws IOException, InterruptedException {
        Process child =
                new ProcessBuilder(command(mainClass, arguments)).inheritIO().start();
        Runtime.getRuntime().addShutdownHook(new Thread(child::destroy));
        return child.waitFor();
    }

    static List<String> command(String mainClass, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add(FLAG);
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                // A debugger's port is taken by this process.
                .filter(option -> !option.startsWith("-agentlib:jdwp"))
                .forEach(command::add);
        command.addAll(List.of("-D" + RELAUNCHED + "=true", "--enable-native-access=ALL-UNNAMED"));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), mainClass));
        command.addAll(arguments);
        return command;
    }
}
