package dev.precast.browser.internal;

import dev.precast.net.transport.DatagramPath;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tries one socket, and a second beside it if the first fails or is slow. The first to open carries the connection. */
public final class FallbackSocket implements PageSocket {
    /**
     * Allows for one lost handshake packet. Otherwise a lossy link, which needs datagrams most, would fall back to TCP.
     */
    private static final int HEAD_START_SECONDS = 2;

    private final Candidate preferred;
    private final Candidate fallback;
    private @Nullable Events events;
    private @Nullable PageSocket chosen;
    private int seconds;

    public FallbackSocket(PageSocket preferred, PageSocket fallback) {
        this.preferred = new Candidate(preferred);
        this.fallback = new Candidate(fallback);
    }

    @Override
    public void open(Events listener) {
        events = listener;
        preferred.start();
    }

    @Override
    public void secondPassed() {
        if (++seconds == HEAD_START_SECONDS) {
            fallback.start();
        }
    }

    @Override
    public void send(byte[] bytes) {
        if (chosen != null) {
            chosen.send(bytes);
        }
    }

    @Override
    public boolean sendDatagram(byte[] bytes) {
        return chosen != null && chosen.sendDatagram(bytes);
    }

    @Override
    public int unsentBytes() {
        return chosen == null ? 0 : chosen.unsentBytes();
    }

    @Override
    public void close() {
        preferred.stop();
        fallback.stop();
    }

    private final class Candidate implements Events {
        private final PageSocket socket;
        private boolean hasStarted;
        private boolean isOver;

        Candidate(PageSocket socket) {
            this.socket = socket;
        }

        void start() {
            if (!hasStarted && !isOver) {
                hasStarted = true;
                socket.open(this);
            }
        }

        void stop() {
            if (hasStarted && !isOver) {
                socket.close();
            }
            isOver = true;
        }

        private Candidate other() {
            return this == preferred ? fallback : preferred;
        }

        private Events listener() {
            return Objects.requireNonNull(events);
        }

        @Override
        public void opened(DatagramPath path) {
            chosen = socket;
            other().stop();
            listener().opened(path);
        }

        @Override
        public void received(byte[] bytes) {
            listener().received(bytes);
        }

        @Override
        public void receivedDatagram(byte[] bytes) {
            listener().receivedDatagram(bytes);
        }

        @Override
        public void lost() {
            if (wasLastHope()) {
                listener().lost();
            }
        }

        @Override
        public void refused(String cause) {
            if (wasLastHope()) {
                listener().refused(cause);
            }
        }

        private boolean wasLastHope() {
            stop();
            boolean isLast = other().isOver;
            other().start();
            return isLast;
        }
    }
}
