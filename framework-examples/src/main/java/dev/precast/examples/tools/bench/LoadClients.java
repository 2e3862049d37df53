package dev.precast.examples.tools.bench;

import static java.time.Duration.ofMillis;

import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import dev.precast.net.transport.Connection;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The second process of a {@link SocketLoad}: real clients, each with a socket of its own, that only ever dial
 * loopback. It is told on standard input how many to run, and ends when that closes or after ten minutes.
 */
final class LoadClients {
    private static final long LIFE_NANOS = TimeUnit.MINUTES.toNanos(10);
    private static final int JOINS_PER_FRAME = 2;

    private static final int PUPPET_LEAD_TICKS = 5;
    private static final int SCRIPT_TICKS = 60 * 120;

    private record Seat(DoubleConsumer frame, BooleanSupplier isPlaying, Understudy link) {}

    /** Null for real clients. */
    private final @Nullable Script script;

    private final List<Seat> seats = new ArrayList<>();
    private volatile int wanted;
    private volatile boolean dismissed;

    private LoadClients(boolean puppets) {
        // On a long link each press is repeated for longer, so a puppet survives the datagrams that a busy socket
        // drops.
        script = puppets ? new Script(Fight.TYPICAL_LINK.withRoundTrip(ofMillis(300)), SCRIPT_TICKS, false) : null;
    }

    static Process start(Stack stack, NettyTransport server, boolean puppets) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:+UseSerialGC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LoadClients.class.getName(),
                        stack.name(),
                        Integer.toString(server.address().getPort()),
                        server.fingerprint(),
                        Boolean.toString(puppets))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    static void order(Process clients, int count) throws IOException {
        DataOutputStream orders = new DataOutputStream(clients.getOutputStream());
        orders.writeInt(count);
        orders.flush();
    }

    /** Takes the stack's name, and the server's port and fingerprint. */
    public static void main(String[] args) {
        EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
        try {
            NettyTransport.Builder stack = Stack.valueOf(args[0]).builder().eventLoop(loop);
            InetSocketAddress server =
                    new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[1]));
            ServerTrust trust = ServerTrust.pinned(args[2]);
            new LoadClients(Boolean.parseBoolean(args[3])).run(() -> stack.connect(server, trust));
        } finally {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }

    private void run(Supplier<Connection> dialer) {
        Thread listener = new Thread(this::takeOrders, "orders");
        listener.setDaemon(true);
        listener.start();
        Metronome metronome = new Metronome();
        for (long start = System.nanoTime(); !dismissed && System.nanoTime() - start < LIFE_NANOS; ) {
            double seconds = metronome.await();
            for (int i = 0; i < JOINS_PER_FRAME && seats.size() < wanted; i++) {
                seats.add(seat(new Understudy(dialer.get())));
            }
            seats.forEach(seat -> frame(seat, seconds));
        }
    }

    private Seat seat(Understudy link) {
        ClientBuilder settings = GameClient.builder(Fight.rules(script != null)).timeout(SocketLoad.PATIENCE);
        if (script != null) {
            Puppet puppet = new Puppet(link, settings, script, seats.size(), PUPPET_LEAD_TICKS);
            return new Seat(puppet::frame, puppet::isPlaying, link);
        }
        Fighter fighter = new Fighter(settings.connect(() -> link), seats.size());
        return new Seat(
                seconds -> {
                    fighter.play();
                    fighter.client.update(seconds);
                },
                () -> fighter.client.status() == ClientStatus.PLAYING,
                link);
    }

    // A client pauses its game while the server's is paused. Neither clock runs meanwhile, so neither notices. A client
    // that is still joining does not pause: the server is waiting to hear from it, and would never wake it.
    private static void frame(Seat seat, double seconds) {
        if (seat.link.peerIsBare() && seat.isPlaying.getAsBoolean()) {
            seat.link.bareFrame();
        } else {
            seat.frame.accept(seconds);
            seat.link.endGameFrame();
        }
    }

    private void takeOrders() {
        try (DataInputStream orders = new DataInputStream(System.in)) {
            while (true) {
                wanted = Math.min(Fight.MAX_PLAYERS, orders.readInt());
            }
        } catch (IOException closed) {
            dismissed = true;
        }
    }
}
