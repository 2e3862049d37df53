package dev.precast.examples.cli;

import dev.precast.net.server.GameServer;
import dev.precast.operations.ServerMetrics;
import dev.precast.operations.ServerRunner;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** The options for a dedicated server's health checks, metrics and shutdown. */
final class OperationsOptions {
    @Option(
            names = "--health-port",
            paramLabel = "N",
            description = "Serve /healthz, /readyz and /metrics on this port of the host; 0 picks a free one.")
    @Nullable
    Integer healthPort;

    @Option(
            names = "--drain-seconds",
            paramLabel = "N",
            description = "On SIGTERM, refuse new players and give the rest this long to leave (default 0).")
    int drainSeconds;

    @Option(names = "--agones", description = "Report to the Agones sidecar on the port in AGONES_SDK_HTTP_PORT.")
    boolean agones;

    void validate(CommandSpec command) {
        Arguments.requireWithin(command, "--health-port", healthPort == null ? 0 : healthPort, 0, 65_535);
        Arguments.requireWithin(command, "--drain-seconds", drainSeconds, 0, Arguments.MAX_SECONDS);
    }

    ServerRunner runnerOf(GameServer server, String host) {
        ServerRunner runner = ServerRunner.of(server).drainOnExit(Duration.ofSeconds(drainSeconds));
        if (healthPort != null) {
            PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            ServerMetrics.register(server, registry);
            runner.health(new InetSocketAddress(host, healthPort)).metrics(registry::scrape);
        }
        return agones ? runner.agones() : runner;
    }
}
