package dev.precast.browser.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.precast.net.internal.link.Frame;
import dev.precast.net.internal.link.MessageQueue;
import dev.precast.net.internal.link.QueuedConnection;
import dev.precast.net.transport.Connection;
import dev.precast.net.transport.DatagramPath;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * The handshake, framing and timeouts of a page's connection. It never calls the browser, so that it can be tested on
 * the JVM. One thread uses it.
 */
public final class PageLink implements PageSocket.Events {
    private static final int HANDSHAKE_SECONDS = 8;
    private static final int PING_SECONDS = 5;
    private static final int SILENT_SECONDS = 30;
    private static final int LINGER_SECONDS = 3;
    /** Keeps the browser's send buffer short, because bytes in it can no longer be replaced by newer ones. */
    private static final int MOST_UNSENT_BYTES = 16 * 1024;

    private static final long FRESH_NANOS = 50_000_000;

    private final String url;
    private final PageSocket socket;
    private final QueuedConnection connection = new QueuedConnection(this::flush);

    /** The start of a frame whose rest has not come yet. */
    private byte[] unread = {};

    private int unreadBytes;
    private boolean isOpen;
    private boolean isBroken;
    private boolean isBlocked;
    private boolean hasSentClose;
    private boolean hasEnded;
    private int seconds;
    private int silentSeconds;
    private int lingeredSeconds;

    public PageLink(String url, PageSocket socket) {
        this.url = url;
        this.socket = socket;
    }

    public Connection connection() {
        return connection;
    }

    public boolean hasEnded() {
        return hasEnded;
    }

    @Override
    public void opened(DatagramPath path) {
        isOpen = true;
        connection.markUp(path);
        send(Frame.PING, new byte[0]);
        flush();
    }

    /** A bad header is refused before its payload is buffered. */
    @Override
    public void received(byte[] bytes) {
        silentSeconds = 0;
        if (unread.length < unreadBytes + bytes.length) {
            unread = Arrays.copyOf(unread, 2 * (unreadBytes + bytes.length));
        }
        System.arraycopy(bytes, 0, unread, unreadBytes, bytes.length);
        unreadBytes += bytes.length;
        int taken = isBroken ? unreadBytes : takeFrames();
        if (taken > 0) {
            unreadBytes -= taken;
            System.arraycopy(unread, taken, unread, 0, unreadBytes);
        }
        flush();
    }

    /** Handles the complete frames, and returns how many bytes it consumed. */
    private int takeFrames() {
        int at = 0;
        while (!hasEnded && at + Frame.HEADER_BYTES <= unreadBytes) {
            int header = ByteBuffer.wrap(unread).getInt(at);
            int start = at + Frame.HEADER_BYTES;
            int length = header & 0xFFFFFF;
            Frame frame = Frame.withCode(header >>> 24);
            if (frame == null || frame.isOfSession() || length > frame.maxBytes) {
                isBroken = true;
                connection.close("malformed frame: kind " + (header >>> 24) + " with " + length + " bytes");
                return unreadBytes;
            }
            if (start + length > unreadBytes) {
                break;
            }
            at = start + length;
            take(frame, Arrays.copyOfRange(unread, start, at));
        }
        return at;
    }

    @Override
    public void receivedDatagram(byte[] bytes) {
        silentSeconds = 0;
        int kind = bytes.length == 0 ? 0 : bytes[0];
        if (kind == Frame.PING.code && bytes.length == 1 + Long.BYTES) {
            // Echo the challenge. The server has seen this page at a new address, and sends little until it gets the
            // echo.
            socket.sendDatagram(bytes);
        } else if (kind == Frame.DATAGRAM.code && bytes.length <= 1 + Frame.DATAGRAM.maxBytes) {
            connection.datagramArrived(Arrays.copyOfRange(bytes, 1, bytes.length));
        } else {
            connection.close("malformed datagram of " + bytes.length + " bytes");
        }
    }

    private void take(Frame frame, byte[] payload) {
        if (frame == Frame.CLOSE) {
            end(Frame.shorten(new String(payload, UTF_8)));
        } else if (frame == Frame.DATAGRAM) {
            connection.datagramArrived(payload);
        } else if (frame == Frame.MESSAGE
                && connection.closeReason() == null
                && !connection.messagesIn.offer(payload)) {
            connection.close(MessageQueue.FULL);
        }
    }

    @Override
    public void lost() {
        refused(
                isOpen
                        ? "the other end hung up without a reason"
                        : "no server is listening there, or it refused this page's origin, or its certificate is not trusted");
    }

    @Override
    public void refused(String cause) {
        end((isOpen ? "connection lost" : "cannot connect to " + url) + ": " + cause);
    }

    /** Timeouts count these calls instead of clock time, so that a tab that was asleep does not time out on waking. */
    public void secondPassed() {
        seconds++;
        socket.secondPassed();
        if (!isOpen && seconds >= HANDSHAKE_SECONDS) {
            refused("no answer within " + HANDSHAKE_SECONDS + " s");
        } else if (++silentSeconds > SILENT_SECONDS
                || (connection.reasonToSend() != null && ++lingeredSeconds > LINGER_SECONDS)) {
            refused("nothing was heard for " + SILENT_SECONDS + " s");
        } else if (seconds % PING_SECONDS == 0 && canSend()) {
            send(Frame.PING, new byte[0]);
        }
        flush();
    }

    private boolean canSend() {
        return isOpen && !hasEnded && !hasSentClose && socket.unsentBytes() < MOST_UNSENT_BYTES;
    }

    private void flush() {
        // On WebTransport, datagrams bypass the stream, so send them even if the stream is blocked.
        boolean isDirect = !hasEnded && connection.datagramPath() == DatagramPath.UDP;
        for (byte[] datagram; isDirect && (datagram = connection.datagramsOut.poll()) != null; ) {
            if (!sendDatagram(datagram) && canSend()) {
                send(Frame.DATAGRAM, datagram);
            }
        }
        if (!canSend()) {
            isBlocked = true;
            return;
        }
        if (isBlocked) {
            connection.datagramsOut.keepNewest(FRESH_NANOS);
            isBlocked = false;
        }
        for (byte[] datagram; (datagram = connection.datagramsOut.poll()) != null; ) {
            send(Frame.DATAGRAM, datagram);
        }
        for (byte[] message; canSend() && (message = connection.messagesOut.poll()) != null; ) {
            send(Frame.MESSAGE, message);
        }
        String reasonToSend = connection.reasonToSend();
        if (reasonToSend != null && connection.messagesOut.isEmpty()) {
            hasSentClose = true;
            send(Frame.CLOSE, Frame.shorten(reasonToSend).getBytes(UTF_8));
        }
    }

    private boolean sendDatagram(byte[] payload) {
        return socket.sendDatagram(ByteBuffer.allocate(1 + payload.length)
                .put((byte) Frame.DATAGRAM.code)
                .put(payload)
                .array());
    }

    private void send(Frame frame, byte[] payload) {
        socket.send(ByteBuffer.allocate(Frame.HEADER_BYTES + payload.length)
                .putInt(frame.code << 24 | payload.length)
                .put(payload)
                .array());
    }

    private void end(String reason) {
        if (!hasEnded) {
            hasEnded = true;
            connection.markClosed(reason);
            connection.release();
            socket.close();
        }
    }
}
