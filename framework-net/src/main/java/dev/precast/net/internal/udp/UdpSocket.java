package dev.precast.net.internal.udp;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.StandardSocketOptions;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A UDP socket that never blocks. Nothing waits on it: the game's own loop polls it. */
final class UdpSocket implements PacketOut {
    private static final Logger LOG = LoggerFactory.getLogger(UdpSocket.class);

    /** The buffer must hold a whole tick's packets from all clients. The system may grant less. */
    private static final int SERVER_BUFFER_BYTES = 4 * 1024 * 1024;

    private static final int CLIENT_BUFFER_BYTES = 256 * 1024;

    /**
     * One failed send does not show that the socket is broken: each ICMP error fails one call, and anyone can forge
     * one.
     */
    private static final int FAILURES_IN_A_ROW = 2;

    private final DatagramChannel channel;

    /** Given a heap buffer, the JDK would look up a temporary direct buffer for each packet and copy into that. */
    private final ByteBuffer outgoing = ByteBuffer.allocateDirect(Packets.MAX_BYTES);

    private long failedSends;

    private interface Setup {
        void apply(DatagramChannel channel) throws IOException;
    }

    private UdpSocket(int bufferBytes, Setup setup) throws IOException {
        channel = DatagramChannel.open();
        try {
            channel.configureBlocking(false);
            askForBuffers(bufferBytes);
            setup.apply(channel);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    private void askForBuffers(int bytes) {
        try {
            channel.setOption(StandardSocketOptions.SO_RCVBUF, bytes);
            channel.setOption(StandardSocketOptions.SO_SNDBUF, bytes);
        } catch (IOException e) {
            LOG.debug("This system refuses socket buffers of {} bytes, where Linux would grant less", bytes, e);
        }
    }

    static UdpSocket bind(InetSocketAddress address) throws IOException {
        return new UdpSocket(SERVER_BUFFER_BYTES, channel -> channel.bind(address));
    }

    /** Opens a socket that receives only the server's packets. */
    static UdpSocket connect(InetSocketAddress server) throws IOException {
        return new UdpSocket(CLIENT_BUFFER_BYTES, channel -> channel.connect(server));
    }

    /**
     * Opens a second socket on this wildcard socket's port, bound to one local address. SO_REUSEADDR is on only during
     * the bind, so that no other program can bind the port later.
     */
    UdpSocket bindBeside(InetSocketAddress address) throws IOException {
        channel.setOption(StandardSocketOptions.SO_REUSEADDR, true);
        try {
            return new UdpSocket(
                    SERVER_BUFFER_BYTES,
                    other -> other.setOption(StandardSocketOptions.SO_REUSEADDR, true)
                            .bind(address)
                            .setOption(StandardSocketOptions.SO_REUSEADDR, false));
        } finally {
            channel.setOption(StandardSocketOptions.SO_REUSEADDR, false);
        }
    }

    int port() {
        return channel.socket().getLocalPort();
    }

    @Override
    public synchronized void send(byte[] packet, int length, InetSocketAddress to) {
        // Through Buffer, since older Androids lack ByteBuffer's own forms of these methods.
        ((Buffer) outgoing).clear();
        ((Buffer) outgoing.put(packet, 0, length)).flip();
        try {
            channel.send(outgoing, to);
            failedSends = 0;
        } catch (IOException e) {
            if (!(e instanceof PortUnreachableException) && ++failedSends == FAILURES_IN_A_ROW) {
                LOG.debug("A UDP socket cannot send", e);
            }
        }
    }

    /** Returns the sender, or null if no packet waits. */
    @Nullable
    InetSocketAddress receive(ByteBuffer into) {
        try {
            return (InetSocketAddress) channel.receive(into);
        } catch (IOException reportOrClosed) {
            return null;
        }
    }

    /** Whether the system keeps refusing to send from it, as when its address is gone. */
    synchronized boolean hasFailed() {
        return failedSends >= FAILURES_IN_A_ROW;
    }

    void close() {
        try {
            channel.close();
        } catch (IOException e) {
            LOG.debug("A UDP socket failed to close", e);
        }
    }
}
