package dev.precast.examples.tools.bench;

import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.GameClient;
import dev.precast.net.transport.Connection;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A fake player that costs almost nothing to run. A real client does the handshake. The puppet then acks snapshots
 * without decoding them, and resends a script's recorded input under the current tick. The server can tell no
 * difference.
 */
final class Puppet implements Connection {
    /** See docs/protocol.md. Input begins with its tick's low bits. So does a delta snapshot, after one set bit. */
    private static final int DOWN_HEADER_BYTES = 4;

    private static final int UP_HEADER_BYTES = 5;
    private static final int SNAPSHOT = 1;
    private static final int FRAGMENT = 2;
    private static final int HAS_ACK = 0x80;

    private final Connection connection;
    private final List<byte[]> input;
    private final ByteBuffer out = ByteBuffer.allocate(MAX_DATAGRAM_BYTES);
    private final int leadTicks;
    private final boolean isSeeing;
    private final long authorId;
    private long playerId;
    private @Nullable GameClient usher;
    private int framesToWait;
    private int sequence;
    private int ack = -1;
    private int tick;
    private int played;
    private long snapshots;

    /** @param leadTicks how far ahead of its newest snapshot it stamps its input: the round trip and a little more */
    Puppet(Connection connection, ClientBuilder settings, Script script, int seat, int leadTicks) {
        this.connection = connection;
        this.leadTicks = leadTicks;
        input = script.inputOf(seat);
        isSeeing = script.isSeeing;
        authorId = script.playerIdOf(seat);
        // Views refer to past ticks, so wait until none can refer to a tick before the first snapshot.
        framesToWait = seat / Script.PLAYERS * 7 % 24 + (isSeeing ? leadTicks : 0);
        usher = settings.connect(() -> this);
    }

    void frame(double seconds) {
        if (usher != null && (ack < 0 || framesToWait-- > 0)) {
            usher.update(seconds);
            return;
        }
        if (usher != null) {
            playerId = usher.playerId();
            usher = null;
            tick = ack + leadTicks;
        }
        while (receiveDatagram() != null) {
            snapshots++;
        }
        int ahead = (short) (tick - ack);
        if (played < input.size() && ahead < 2 * leadTicks) {
            byte[] recorded = input.get(played++);
            tick += Math.max(1, leadTicks - 2 - ahead);
            if (isSeeing && Script.isOnBeat(tick, playerId) != Script.isOnBeat(recorded[UP_HEADER_BYTES], authorId)) {
                // A view is sent as an age. It names a real snapshot only if this tick has the same parity as the
                // recorded one.
                tick += ahead < leadTicks ? 1 : -1;
            }
            out.clear()
                    .put((byte) HAS_ACK)
                    .put((byte) (sequence + 1))
                    .putChar((char) ack)
                    .put((byte) 0);
            out.put((byte) tick).put((byte) (tick >> 8));
            sendDatagram(out.put(recorded, UP_HEADER_BYTES + 2, recorded.length - UP_HEADER_BYTES - 2)
                    .flip());
        }
    }

    boolean isPlaying() {
        return usher == null;
    }

    long snapshots() {
        return snapshots;
    }

    @Override
    public @Nullable ByteBuffer receiveDatagram() {
        ByteBuffer datagram = connection.receiveDatagram();
        if (datagram != null) {
            noteTick(datagram, datagram.position());
        }
        return datagram;
    }

    private void noteTick(ByteBuffer datagram, int start) {
        int kind = (datagram.get(start) & 0xFF) >> 6;
        int body = start + DOWN_HEADER_BYTES;
        if (kind == SNAPSHOT && (datagram.get(body) & 1) != 0) {
            int bits =
                    (datagram.get(body) & 0xFF) | (datagram.get(body + 1) & 0xFF) << 8 | datagram.get(body + 2) << 16;
            acknowledge(bits >> 1);
        } else if (kind == FRAGMENT && ack >= 0 && datagram.get(body + 4) == datagram.get(body + 5) - 1) {
            acknowledge(datagram.getInt(body));
        }
    }

    private void acknowledge(int snapshotTick) {
        ack = ack < 0 || (short) (snapshotTick - ack) > 0 ? snapshotTick & 0xFFFF : ack;
    }

    @Override
    public void sendDatagram(ByteBuffer payload) {
        sequence = payload.get(payload.position() + 1);
        connection.sendDatagram(payload);
    }

    @Override
    public void sendMessage(ByteBuffer payload) {
        connection.sendMessage(payload);
    }

    @Override
    public @Nullable ByteBuffer receiveMessage() {
        return connection.receiveMessage();
    }

    @Override
    public void close(String reason) {
        connection.close(reason);
    }

    @Override
    public @Nullable String closeReason() {
        return connection.closeReason();
    }
}
