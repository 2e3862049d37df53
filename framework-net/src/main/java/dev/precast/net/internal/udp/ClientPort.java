package dev.precast.net.internal.udp;

import dev.precast.net.internal.link.DatagramQueue;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A client's UDP socket and its lane. A connected socket keeps the local address that it was opened with, so it is
 * replaced whenever the client may have changed networks. If no socket can be opened, the lane stays down.
 */
public final class ClientPort {
    private static final Logger LOG = LoggerFactory.getLogger(ClientPort.class);

    public final ClientLane lane;
    private final InetSocketAddress server;
    private final PacketReader reader;
    private volatile @Nullable UdpSocket socket;
    private volatile boolean isForbidden;

    public ClientPort(InetSocketAddress server, Consumer<byte[]> inbox) {
        this.server = server;
        lane = new ClientLane(server, this::send, this::read, inbox);
        reader = new PacketReader(lane);
        renew();
    }

    /** Call it once every {@link Lane#BEAT}. */
    public void beat() {
        if (isForbidden) {
            close();
            return;
        }
        reader.readIfNeglected(DatagramQueue.CAPACITY);
        UdpSocket open = socket;
        if (open == null || open.hasFailed()) {
            renew();
        }
        if (lane.beat()) {
            renew();
        }
    }

    public void renew() {
        closeSocket();
        try {
            UdpSocket opened = UdpSocket.connect(server);
            socket = opened;
            reader.readFrom(List.of(opened));
        } catch (IOException e) {
            LOG.debug("No UDP socket to {} could be opened", server, e);
        }
    }

    public void close() {
        lane.close();
        closeSocket();
    }

    private void closeSocket() {
        UdpSocket open = socket;
        socket = null;
        reader.readFrom(List.of());
        if (open != null) {
            open.close();
        }
    }

    private void send(byte[] packet, int length, InetSocketAddress to) {
        UdpSocket open = socket;
        try {
            if (open != null) {
                open.send(packet, length, to);
            }
        } catch (RuntimeException e) {
            giveUp(e);
        }
    }

    private boolean read() {
        try {
            return reader.read(DatagramQueue.CAPACITY);
        } catch (RuntimeException e) {
            giveUp(e);
            return false;
        }
    }

    /** Stops using UDP for this connection. Android throws a RuntimeException if its main thread uses a socket. */
    private void giveUp(RuntimeException cause) {
        if (!isForbidden) {
            isForbidden = true;
            LOG.warn("The thread that updates the client may not use UDP, so datagrams will go over TCP", cause);
        }
    }
}
