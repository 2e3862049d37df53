package dev.precast.examples.bench;

import dev.precast.net.netty.NettyTransport;
import dev.precast.net.server.GameServer;
import dev.precast.net.transport.Connection;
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
 * turns on the same connections, half a second each, so that both meet the same machine.
 */
final class SocketLoad implements AutoCloseable {
    /** Clients that fall behind show in the pace, and end no run. */
    static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final int SEEN = 50;
    private static final int TURN_FRAMES = 30;
    private static final int JOINING_TURNS = 30;

    /** 60 up and 30 down. */
    private static final int DATAGRAMS_PER_PLAYER_SECOND = 90;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final List<Understudy> links = new ArrayList<>();
    private final Fight fight = new Fight(SEEN);
    private final Metronome metronome = new Metronome();
    private final GameServer server;
    private final Process clients;

    /**
     * What a number of players cost.
     *
     * @param cores the CPU time of the game's thread and the network's, over the time that passed
     * @param overTransport that CPU time over the bare transport's, for the same number of datagrams
     * @param pace the share of the ticks and the datagrams that 60 Hz calls for which there really were
     */
    record Cost(int players, double cores, double overTransport, double pace) {
        boolean isHeld() {
            return cores <= 1 && pace >= 0.97;
        }
    }

    SocketLoad(Stack stack) throws IOException {
        try {
            NettyTransport socket =
                    stack.builder().eventLoop(loop).bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            server = fight.server().timeout(PATIENCE).start(new Noting(socket));
            clients = LoadClients.start(stack, socket);
        } catch (IOException | RuntimeException e) {
            stopLoop();
            throw e;
        }
    }

    /** Brings the players up to this number, and returns whether all are there within a bounded time. */
    boolean grow(int players) throws IOException {
        LoadClients.order(clients, players);
        for (int turn = 0; turn < JOINING_TURNS && server.players().size() < players && clients.isAlive(); turn++) {
            takeTurns(new Usage(), new Usage());
        }
        return server.players().size() == players;
    }

    /** Measures for some seconds, after some that warm up. */
    Cost measure(int warmUpSeconds, int seconds) {
        int players = server.players().size();
        for (int i = 0; i < warmUpSeconds; i++) {
            takeTurns(new Usage(), new Usage());
        }
        Usage game = new Usage();
        Usage bare = new Usage();
        long presses = server.counters().presses();
        for (int i = 0; i < seconds; i++) {
            takeTurns(game, bare);
        }
        Work.require(server.counters().presses() > presses, "no client pressed anything");
        Work.require(bare.datagrams * 2 > game.datagrams, "the bare transport moved too few datagrams");
        double passed = game.nanos / 1e9;
        return new Cost(
                players,
                game.cpuNanos / (double) game.nanos,
                game.cpuNanos / (double) game.datagrams / (bare.cpuNanos / (double) bare.datagrams),
                Math.min(
                        seconds * TURN_FRAMES * Fight.TICK_SECONDS / passed,
                        game.datagrams / (passed * players * DATAGRAMS_PER_PLAYER_SECOND)));
    }

    void verify(int players) {
        fight.verify(server, players);
    }

    private void takeTurns(Usage game, Usage bare) {
        game.add(-1);
        double frameSeconds = Fight.TICK_SECONDS;
        for (int frame = 0; frame < TURN_FRAMES; frame++) {
            server.update(frameSeconds);
            links.forEach(Understudy::endGameFrame);
            frameSeconds = metronome.await();
        }
        game.add(1);
        bare.add(-1);
        for (int frame = 0; frame < TURN_FRAMES; frame++) {
            links.forEach(Understudy::bareFrame);
            metronome.await();
        }
        bare.add(1);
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

    /** Sums over turns: the readings at a turn's start are taken off, and those at its end added. */
    private final class Usage {
        long nanos;
        long cpuNanos;
        long datagrams;

        void add(int sign) {
            long network = loop.submit(THREADS::getCurrentThreadCpuTime)
                    .syncUninterruptibly()
                    .getNow();
            cpuNanos += sign * (THREADS.getCurrentThreadCpuTime() + network);
            nanos += sign * System.nanoTime();
            datagrams += sign * links.stream().mapToLong(Understudy::datagrams).sum();
        }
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
