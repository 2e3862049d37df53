package dev.precast.examples.tools.bench;

import dev.precast.net.transport.Connection;
import dev.precast.net.transport.Transport;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * A transport that records what a server receives from another one, and can then play that to further servers with no
 * clients present. It keeps a checksum of the datagrams that a server sends.
 */
final class Tape implements Transport {
    /** A payload's frame, channel and length. */
    private static final int HEADER_BYTES = 3 * Integer.BYTES;

    private final List<Track> tracks = new ArrayList<>();
    private final CRC32C sent = new CRC32C();
    private @Nullable Transport source;
    private ByteBuffer received = ByteBuffer.allocate(1024);
    private ByteBuffer view = received.duplicate();
    private int next;
    private int accepted;
    private int frame;

    Tape(Transport source) {
        this.source = source;
    }

    void nextFrame() {
        frame++;
    }

    long checksum() {
        return sent.getValue();
    }

    /** Ends the recording, or a playback, and starts from the first frame again. */
    void rewind() {
        source = null;
        accepted = 0;
        frame = 0;
        sent.reset();
        next = 0;
        tracks.forEach(track -> track.live = null);
    }

    @Override
    public @Nullable Connection accept() {
        Connection live = source == null ? null : source.accept();
        if (live != null) {
            tracks.add(new Track(live));
        }
        return accepted < tracks.size() && tracks.get(accepted).firstFrame <= frame ? tracks.get(accepted++) : null;
    }

    @Override
    public void close() {}

    /** Stores payloads contiguously, in the order in which the server reads them, as freshly received ones would be. */
    private @Nullable ByteBuffer record(int channel, @Nullable ByteBuffer payload) {
        if (payload != null) {
            int needed = HEADER_BYTES + payload.remaining();
            if (received.remaining() < needed) {
                received = ByteBuffer.allocate(2 * received.capacity() + needed).put(received.flip());
                view = received.duplicate();
            }
            received.putInt(frame).putInt(channel).putInt(payload.remaining()).put(payload.duplicate());
        }
        return payload;
    }

    private @Nullable ByteBuffer play(int channel) {
        if (next == received.position()
                || received.getInt(next) != frame
                || received.getInt(next + Integer.BYTES) != channel) {
            return null;
        }
        int start = next + HEADER_BYTES;
        next = start + received.getInt(start - Integer.BYTES);
        return view.limit(next).position(start);
    }

    private final class Track implements Connection {
        private final int firstFrame = frame;
        private final int datagrams = 2 * tracks.size();
        private final int messages = datagrams + 1;
        private @Nullable Connection live;

        Track(Connection live) {
            this.live = live;
        }

        @Override
        public void sendDatagram(ByteBuffer payload) {
            if (live != null) {
                live.sendDatagram(payload.duplicate());
            }
            sent.update(payload);
        }

        @Override
        public void sendMessage(ByteBuffer payload) {
            if (live != null) {
                live.sendMessage(payload);
            }
        }

        @Override
        public @Nullable ByteBuffer receiveDatagram() {
            return live == null ? play(datagrams) : record(datagrams, live.receiveDatagram());
        }

        @Override
        public @Nullable ByteBuffer receiveMessage() {
            return live == null ? play(messages) : record(messages, live.receiveMessage());
        }

        @Override
        public void close(String reason) {}

        @Override
        public @Nullable String closeReason() {
            return null;
        }
    }
}
