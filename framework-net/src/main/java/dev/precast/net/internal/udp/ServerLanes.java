package dev.precast.net.internal.udp;

import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * All the lanes of one port. Each packet goes to the lane that owns the key id in its header. Other packets are dropped
 * with no answer.
 */
public final class ServerLanes implements PacketIn {
    /**
     * Keys are changed after this many packets, which is 19 hours at 60 a second. It is half of a key's limit, so the
     * change has ample time to finish.
     */
    public static final long PACKETS_PER_KEY = Keys.MAX_PACKETS / 2;

    private final SecureRandom random;
    private final long packetsPerKey;
    private final Map<Integer, ServerLane> byKeysId = new ConcurrentHashMap<>();
    private final Set<ServerLane> all = ConcurrentHashMap.newKeySet();

    public ServerLanes(SecureRandom random, long packetsPerKey) {
        this.random = random;
        this.packetsPerKey = packetsPerKey;
    }

    /**
     * The lane has no keys until {@link ServerLane#changeKeys}.
     *
     * @param keysOut sends new keys to the client, over TLS
     */
    public ServerLane open(BooleanSupplier reader, Consumer<byte[]> inbox, Consumer<byte[]> keysOut) {
        ServerLane lane = new ServerLane(this, reader, inbox, keysOut);
        all.add(lane);
        return lane;
    }

    @Override
    public void receive(byte[] packet, int length, InetSocketAddress sender, PacketOut via) {
        ServerLane lane = Packets.isPossibleLength(length) ? byKeysId.get(Packets.keysId(packet)) : null;
        if (lane != null) {
            lane.receive(packet, length, sender, via);
        }
    }

    /** Call it once every {@link Lane#BEAT}. */
    public void beat() {
        for (ServerLane lane : all) {
            lane.beat();
            if (lane.hasWornKeys(packetsPerKey)) {
                lane.changeKeys();
            }
        }
    }

    int count() {
        return all.size();
    }

    byte[] newKeysFor(ServerLane lane) {
        byte[] material;
        do {
            material = Keys.newMaterial(random);
        } while (byKeysId.putIfAbsent(Packets.keysId(material), lane) != null);
        return material;
    }

    void forget(int keysId) {
        byKeysId.remove(keysId);
    }

    void remove(ServerLane lane) {
        all.remove(lane);
    }
}
