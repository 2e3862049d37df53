package dev.precast.net.testing;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A router between one client and a server, all on loopback. It maps one port for both TCP and UDP, under another number than the
 * server's, and can block, cut and move what passes.
 */
public final class Middlebox implements AutoCloseable {
    /** How a TCP connection ends. */
    public enum Cut {
        RESET,
        CLOSE,
        /** Neither end is told, and whatever they send is swallowed. */
        SILENT,
        /** The server gets a reset, and the client is not told. */
        RESET_SERVER_ONLY,
        /** Neither end is told until one sends something. Then both get a reset. */
        FORGOTTEN
    }

    private final InetSocketAddress server;
    private final Queue<Closeable> sockets = new ConcurrentLinkedQueue<>();
    private final Queue<Stream> streams = new ConcurrentLinkedQueue<>();
    private final Queue<ByteBuffer> sentUp = new ConcurrentLinkedQueue<>();
    private final Queue<ByteBuffer> sentDown = new ConcurrentLinkedQueue<>();
    private final AtomicInteger streamsOpened = new AtomicInteger();
    private final AtomicBoolean swallowsNext = new AtomicBoolean();
    private ServerSocket tcp;
    private DatagramSocket front;
    private volatile DatagramSocket back;
    private volatile SocketAddress client;
    private volatile boolean udpUp = true;
    private volatile boolean udpDown = true;
    private volatile boolean takesTcp = true;

    public Middlebox(InetSocketAddress server) throws IOException {
        this.server = server;
        for (int tries = 1; front == null; tries++) {
            tcp = kept(new ServerSocket(0, 50, requireLoopback(server.getAddress())));
            try {
                front = kept(new DatagramSocket(tcp.getLocalSocketAddress()));
            } catch (BindException busy) {
                if (tries == 20) {
                    throw busy;
                }
            }
        }
        moveUdpTo(server.getAddress());
        repeat(this::acceptOne);
        repeat(() -> {
            DatagramPacket packet = receive(front, sentUp);
            client = packet.getSocketAddress();
            forward(udpUp, packet, back, server);
        });
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) tcp.getLocalSocketAddress();
    }

    /** Up is towards the server. */
    public void passUdp(boolean up, boolean down) {
        udpUp = up;
        udpDown = down;
    }

    /** While false, it hangs up on each new TCP connection. */
    public void takeTcp(boolean on) {
        takesTcp = on;
    }

    /** Accepts the next TCP connection, and never answers it. */
    public void swallowNextStream() {
        swallowsNext.set(true);
    }

    /** The server sees the client's UDP come from a new port of this host. */
    public void moveUdpTo(InetAddress host) throws IOException {
        DatagramSocket old = back;
        DatagramSocket next = kept(new DatagramSocket(0, requireLoopback(host)));
        back = next;
        repeat(() -> forward(receive(next, sentDown)));
        if (old != null) {
            old.close();
        }
    }

    /** Ends the TCP connections that are open now. */
    public void cutTcp(Cut how) {
        for (int open = streams.size(); open > 0; open--) {
            streams.remove().cut(how);
        }
    }

    public int streamsOpened() {
        return streamsOpened.get();
    }

    /** Every UDP packet from the client so far, blocked or not. */
    public List<ByteBuffer> sentUp() {
        return List.copyOf(sentUp);
    }

    public List<ByteBuffer> sentDown() {
        return List.copyOf(sentDown);
    }

    @Override
    public void close() throws IOException {
        for (Closeable socket : sockets) {
            socket.close();
        }
    }

    private void acceptOne() throws IOException {
        Socket near = kept(tcp.accept());
        if (swallowsNext.getAndSet(false)) {
            return;
        }
        Socket far = kept(new Socket());
        try {
            if (takesTcp) {
                far.connect(server);
                new Stream(near, far).start();
                return;
            }
        } catch (IOException serverGone) {
            // The client learns of it as it would through any proxy.
        }
        near.close();
    }

    private static DatagramPacket receive(DatagramSocket socket, Queue<ByteBuffer> log) throws IOException {
        DatagramPacket packet = new DatagramPacket(new byte[2048], 2048);
        socket.receive(packet);
        log.add(ByteBuffer.wrap(Arrays.copyOf(packet.getData(), packet.getLength())));
        return packet;
    }

    private void forward(DatagramPacket fromServer) {
        forward(udpDown, fromServer, front, client);
    }

    private static void forward(boolean passes, DatagramPacket packet, DatagramSocket from, SocketAddress to) {
        try {
            if (passes) {
                packet.setSocketAddress(to);
                from.send(packet);
            }
        } catch (IOException moved) {
            // The packet is lost, as on a real network.
        }
    }

    private <T extends Closeable> T kept(T socket) {
        sockets.add(socket);
        return socket;
    }

    private static InetAddress requireLoopback(InetAddress address) {
        if (!address.isLoopbackAddress()) {
            throw new IllegalArgumentException("the middlebox stays on loopback, which " + address + " is not");
        }
        return address;
    }

    private interface Work {
        void run() throws IOException;
    }

    private static void repeat(Work work) {
        Thread thread = new Thread(() -> {
            try {
                while (true) {
                    work.run();
                }
            } catch (IOException closed) {
                // That is how each thread ends.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    private final class Stream {
        private final List<Socket> ends;
        private volatile boolean isSilent;
        private volatile boolean isForgotten;

        Stream(Socket near, Socket far) {
            ends = List.of(near, far);
        }

        void start() throws IOException {
            streams.add(this);
            streamsOpened.incrementAndGet();
            for (int side = 0; side < 2; side++) {
                Socket from = ends.get(side);
                Socket to = ends.get(1 - side);
                from.setTcpNoDelay(true);
                byte[] bytes = new byte[4096];
                repeat(() -> copy(from, to, bytes));
            }
        }

        private void copy(Socket from, Socket to, byte[] bytes) throws IOException {
            try {
                int count = from.getInputStream().read(bytes);
                if (count < 0) {
                    throw new IOException("hung up");
                }
                if (isForgotten) {
                    cut(Cut.RESET);
                } else if (!isSilent) {
                    to.getOutputStream().write(bytes, 0, count);
                }
            } catch (IOException ended) {
                if (!isSilent) {
                    cut(Cut.CLOSE);
                }
                throw ended;
            }
        }

        synchronized void cut(Cut how) {
            isSilent = how != Cut.RESET && how != Cut.CLOSE;
            isForgotten = how == Cut.FORGOTTEN;
            try {
                for (Socket end : ends) {
                    boolean isTold = !isSilent || (how == Cut.RESET_SERVER_ONLY && end.equals(ends.get(1)));
                    if (isTold && !end.isClosed()) {
                        end.setSoLinger(how != Cut.CLOSE, 0);
                        end.close();
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
