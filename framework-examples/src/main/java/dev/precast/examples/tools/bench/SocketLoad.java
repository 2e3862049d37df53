package dev.precast.examples.tools.bench;

import dev.precast.examples.tools.bench.LoadCost.Usage;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.server.GameServer;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import dev.precast.net.transport.Transport;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Fight} in real time on loopback, with its clients in a second process. The game and the bare transport take
 * turns on the same connections, half a second each, so that both get the same machine load.
 */
final class SocketLoad implements Load {
    /** A long timeout, so that slow clients lower the measured pace instead of ending the run. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int SEEN = 50;
    private static final int TURN_FRAMES = 30;
    private static final int JOINING_TURNS = 30;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final List<Understudy> links = new ArrayList<>();
    private final Stack stack;
    private final Fight fight;
    private final Metronome metronome = new Metronome();
    private final GameServer server;
    private final Process clients;

    private int wanted;
    private long frames;
    private Usage game = Usage.NONE;
    private Usage bare = Usage.NONE;

    /** @param puppets whether the players are {@link Puppet}s, and not real clients */
    SocketLoad(Stack stack, boolean puppets) throws IOException {
        this.stack = stack;
        fight = puppets ? Fight.onField(SEEN) : new Fight(SEEN);
        try {
            NettyTransport socket =
                    stack.builder().eventLoop(loop).bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            server = fight.server().timeout(PATIENCE).start(new Noting(socket));
            clients = LoadClients.start(stack, socket, puppets);
        } catch (IOException | RuntimeException e) {
            stopLoop();
            throw e;
        }
    }

    @Override
    public boolean grow(int players) throws IOException {
        wanted = players;
        LoadClients.order(clients, players);
        for (int turn = 0; turn < JOINING_TURNS && server.players().size() < players && clients.isAlive(); turn++) {
            takeTurns();
        }
        return server.players().size() == players;
    }

    @Override
    public LoadCost measure(int warmUpSeconds, int seconds) {
        for (int i = 0; i < warmUpSeconds; i++) {
            takeTurns();
        }
        game = Usage.NONE;
        bare = Usage.NONE;
        int players = server.players().size();
        long presses = server.counters().presses();
        for (int i = 0; i < seconds; i++) {
            takeTurns();
        }
        List<String> shortfalls = new ArrayList<>(fight.shortfalls(server));
        if (players < wanted) {
            shortfalls.add("only " + players + " of " + wanted + " clients were playing");
        }
        if (stack == Stack.DEFAULT && links.stream().anyMatch(link -> link.datagramPath() != DatagramPath.UDP)) {
            shortfalls.add("some clients had fallen back to TCP");
        }
        if (server.counters().presses() == presses) {
            shortfalls.add("no client pressed anything");
        }
        return new LoadCost(wanted, game, bare, shortfalls);
    }

    private void takeTurns() {
        Usage start = reading();
        double frameSeconds = Fight.TICK_SECONDS;
        for (int frame = 0; frame < TURN_FRAMES; frame++, frames++) {
            server.update(frameSeconds);
            links.forEach(Understudy::endGameFrame);
            frameSeconds = metronome.await();
        }
        Usage pause = reading();
        for (int frame = 0; frame < TURN_FRAMES; frame++, frames++) {
            links.forEach(Understudy::bareFrame);
            metronome.await();
        }
        game = game.plus(start, pause);
        bare = bare.plus(pause, reading());
    }

    private Usage reading() {
        long network = loop.submit(THREADS::getCurrentThreadCpuTime)
                .syncUninterruptibly()
                .getNow();
        return new Usage(
                frames,
                System.nanoTime(),
                THREADS.getCurrentThreadCpuTime() + network,
                links.stream().mapToLong(Understudy::datagrams).sum());
    }

    @Override
    public void close() {
        try {
            clients.destroyForcibly().onExit().join();
            server.close();
        } finally {
            stopLoop();
        }
    }

    private void stopLoop() {
        loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    }

    private final class Noting implements Transport {
        private final Transport socket;

        Noting(Transport socket) {
            this.socket = socket;
        }

        @Override
        public @Nullable Connection accept() {
            Connection connection = socket.accept();
            if (connection == null) {
                return null;
            }
            links.add(new Understudy(connection));
            return links.get(links.size() - 1);
        }

        @Override
        public void close() {
            socket.close();
        }
    }
}
