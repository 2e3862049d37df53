package dev.precast.examples.cli;

import dev.precast.examples.arena.match.ArenaServer;
import dev.precast.examples.arena.play.Bots;
import dev.precast.examples.arena.play.Model;
import dev.precast.examples.tools.scenario.FrameClock;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.MatchRouter;
import dev.precast.net.transport.Transport;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Serves the arena's page, and one match for browsers and desktops, on loopback. */
@Command(
        name = "web",
        sortOptions = false,
        description = "Serve the arena as a page. 'mvn -q -Pweb' builds the page and runs this.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class WebCommand implements Callable<Integer> {
    private static final int USUAL_PORT = 7780;
    private static final InetSocketAddress ANY_PORT = onLoopback(0);

    @Parameters(paramLabel = "FOLDER", description = "The built page: framework-examples/web/target/page.")
    Path folder;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "The page's port (default " + USUAL_PORT + ", or a free one if that is busy).")
    @Nullable
    Integer port;

    @Option(
            names = "--bots",
            paramLabel = "N",
            description = "Bots besides the boss, up to 16 (default ${DEFAULT-VALUE}).")
    int bots = ArenaServer.USUAL_BOTS;

    @Option(
            names = "--model",
            paramLabel = "past|shared",
            description = "The model that the match starts in (default past).")
    Model model = Model.PAST;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        Arguments.requireWithin(spec, "--port", port == null ? 0 : port, 0, 65_535);
        Arguments.requireWithin(spec, "--bots", bots, 0, Bots.MOST);
        if (!Files.isRegularFile(folder.resolve("index.html"))) {
            throw new ParameterException(
                    spec.commandLine(), folder + " has no index.html. 'mvn -q -Pweb' builds the page.");
        }

        long seed = new SecureRandom().nextLong();
        try (StopOnExit stop = new StopOnExit();
                PageServer page = openPage();
                // docs:begin web-transports
                NettyTransport desktop = NettyTransport.tcpAndUdp().bind(ANY_PORT);
                NettyTransport webTransport =
                        NettyTransport.webTransport(page.origins()).bind(ANY_PORT);
                NettyTransport webSocket =
                        NettyTransport.webSocket(page.origins()).bind(ANY_PORT);
                MatchRouter router = new MatchRouter(Transport.of(desktop, webTransport, webSocket));
                // docs:end web-transports
                GameServer fight = ArenaServer.builder(bots, model, seed).start(router.open(""));
                GameServer practice = ArenaServer.practice(seed).start(router.open(ArenaServer.PRACTICE))) {
            page.start(folder, webSocket.address(), webTransport.address(), webTransport.fingerprint());
            PrintWriter out = spec.commandLine().getOut();
            out.println("open http://127.0.0.1:" + page.port() + "/");
            out.println("or join with: arena --fingerprint " + desktop.fingerprint() + " --connect 127.0.0.1:"
                    + desktop.address().getPort());
            out.flush();
            FrameClock clock = new FrameClock(500);
            while (!stop.isAsked()) {
                double seconds = clock.awaitFrame();
                router.update(seconds);
                fight.update(seconds);
                practice.update(seconds);
            }
        } catch (InterruptedException stopped) {
            // An interrupt is another way to ask the command to stop.
        }
        return ExitCode.OK;
    }

    /** The usual port lets an open page find a server that has been started again. */
    private PageServer openPage() throws IOException {
        try {
            return new PageServer(onLoopback(port == null ? USUAL_PORT : port));
        } catch (BindException busy) {
            if (port != null) {
                throw new IOException("cannot listen on 127.0.0.1:" + port + ": " + busy.getMessage(), busy);
            }
            return new PageServer(ANY_PORT);
        }
    }

    @SuppressWarnings("AddressSelection") // The page connects to exactly this address.
    private static InetSocketAddress onLoopback(int port) {
        return new InetSocketAddress("127.0.0.1", port);
    }
}
