package dev.precast.net.internal.udp;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's UDP port. Only {@link #read} is called off the event loop.
 *
 * <p>On a host with several addresses, a wildcard socket answers from whichever the system prefers, and the client's router drops such
 * an answer. Java cannot choose the source of one packet. So each address that a client has dialled over TCP gets a socket of its own,
 * which then receives that address's packets.
 */
public final class ServerPort {
    private static final Logger LOG = LoggerFactory.getLogger(ServerPort.class);
    private static final int MAX_DIALLED_ADDRESSES = 64;
    private static final int PACKETS_PER_READ = 1024;
    private static final int MORE_PACKETS_PER_LANE = 4;

    private final UdpSocket bound;
    private final boolean isWildcard;
    private final ServerLanes lanes;
    private final PacketReader reader;
    private final Map<InetAddress, UdpSocket> dialled = new HashMap<>();
    private final Map<InetAddress, Integer> clientsAt = new HashMap<>();
    private volatile int readLimit = PACKETS_PER_READ;

    public ServerPort(InetSocketAddress address, long packetsPerKey) throws IOException {
        lanes = new ServerLanes(new SecureRandom(), packetsPerKey);
        reader = new PacketReader(lanes);
        isWildcard = address.getAddress().isAnyLocalAddress();
        bound = UdpSocket.bind(address);
        listSockets();
    }

    public int number() {
        return bound.port();
    }

    /** Opens the lane of a client whose TCP connection reached this host at that local address. */
    public ServerLane open(InetAddress local, Consumer<byte[]> inbox, Consumer<byte[]> keysOut) {
        clientsAt.merge(local, 1, Integer::sum);
        if (isWildcard && !dialled.containsKey(local) && dialled.size() < MAX_DIALLED_ADDRESSES) {
            try {
                dialled.put(local, bound.bindBeside(new InetSocketAddress(local, number())));
                listSockets();
            } catch (IOException e) {
                LOG.debug("Answers to clients of {} will leave from the wildcard socket", local, e);
            }
        }
        ServerLane lane = lanes.open(this::read, inbox, keysOut);
        readLimit = PACKETS_PER_READ + MORE_PACKETS_PER_LANE * lanes.count();
        return lane;
    }

    public void close(ServerLane lane, InetAddress local) {
        lane.close();
        if (clientsAt.computeIfPresent(local, (address, count) -> count == 1 ? null : count - 1) == null) {
            UdpSocket unused = dialled.remove(local);
            if (unused != null) {
                listSockets();
                unused.close();
            }
        }
    }

    /**
     * Reads the waiting packets, from any thread. Returns false without reading if the sockets have just been read, or
     * another thread is reading.
     */
    public boolean read() {
        return reader.read(readLimit);
    }

    /** Call it once every {@link Lane#BEAT}. */
    public void beat() {
        reader.readIfNeglected(readLimit);
        lanes.beat();
    }

    public void close() {
        reader.readFrom(List.of());
        dialled.values().forEach(UdpSocket::close);
        bound.close();
    }

    private void listSockets() {
        List<UdpSocket> all = new ArrayList<>(dialled.values());
        all.add(bound);
        reader.readFrom(all);
    }
}
