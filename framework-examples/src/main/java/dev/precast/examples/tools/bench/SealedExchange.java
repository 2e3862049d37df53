package dev.precast.examples.tools.bench;

import dev.precast.net.netty.NettyTransport;
import dev.precast.net.netty.ServerTrust;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The default transport with no game. The server's CPU time includes its network thread's, which keeps up the TCP connections. */
final class SealedExchange extends Exchange {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** Warm-up frames run flat out. The JDK's cipher is fast only once the JIT has fully compiled it. */
    private static final int WARM_UP_FRAMES = 1500;

    private final EventLoopGroup serverLoop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final EventLoopGroup clientLoop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final NettyTransport server =
            settings(serverLoop).bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final List<Connection> clients = new ArrayList<>();
    private final List<Connection> accepted = new ArrayList<>();
    private long networkNanos;

    private SealedExchange(int players) {
        super(players);
    }

    /** The server's CPU time over that of plain UDP. Both run in every frame, and take turns to go first. */
    static double overPlainUdp(int players, int frames) throws IOException {
        try (SealedExchange sealed = new SealedExchange(players);
                UdpFloor plain = new UdpFloor(players)) {
            sealed.join();
            List<Exchange> both = List.of(sealed, plain);
            Metronome metronome = new Metronome();
            for (int frame = -WARM_UP_FRAMES; frame < frames; frame++) {
                if (frame == 0) {
                    both.forEach(Exchange::takeCpuNanos);
                }
                both.get(frame & 1).frame();
                both.get(~frame & 1).frame();
                if (frame >= 0) {
                    metronome.await();
                }
            }
            double ratio = sealed.takeCpuNanos() / (double) plain.takeCpuNanos();
            both.forEach(Exchange::requireDelivery);
            sealed.awaitUdp();
            return ratio;
        }
    }

    private static NettyTransport.Builder settings(EventLoopGroup loop) {
        return NettyTransport.tcpAndUdp().eventLoop(loop).handshakeTimeout(PATIENCE);
    }

    /** One at a time, so that both lists have the same order. */
    private void join() {
        ServerTrust trust = ServerTrust.pinned(server.fingerprint());
        while (clients.size() < players) {
            Connection client = settings(clientLoop).connect(server.address(), trust);
            clients.add(client);
            Connection other;
            while ((other = server.accept()) == null) {
                Work.require(client.closeReason() == null, String.valueOf(client.closeReason()));
                LockSupport.parkNanos(500_000);
            }
            accepted.add(other);
        }
        awaitUdp();
    }

    private void awaitUdp() {
        long start = System.nanoTime();
        while (!accepted.stream().allMatch(end -> end.datagramPath() == DatagramPath.UDP)) {
            Work.require(System.nanoTime() - start < PATIENCE.toNanos(), "datagrams did not move to UDP");
            LockSupport.parkNanos(10_000_000);
        }
    }

    @Override
    void play(int player) {
        clients.get(player).receiveDatagram();
        clients.get(player).sendDatagram(input());
    }

    @Override
    int serve(int first, int end, int frame) {
        int count = 0;
        for (int player = first; player < end; player++) {
            Connection client = accepted.get(player);
            while (client.receiveDatagram() != null) {
                count++;
            }
            if ((player + frame) % 2 == 0) {
                client.sendDatagram(snapshot());
            }
        }
        return count;
    }

    @Override
    long takeCpuNanos() {
        long before = networkNanos;
        networkNanos = serverLoop
                .submit(THREADS::getCurrentThreadCpuTime)
                .syncUninterruptibly()
                .getNow();
        return super.takeCpuNanos() + networkNanos - before;
    }

    @Override
    public void close() {
        server.close();
        for (EventLoopGroup loop : List.of(clientLoop, serverLoop)) {
            loop.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
        }
    }
}
