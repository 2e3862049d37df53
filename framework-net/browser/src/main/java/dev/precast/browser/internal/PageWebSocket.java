package dev.precast.browser.internal;

import dev.precast.net.transport.DatagramPath;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.typedarrays.Int8Array;
import org.teavm.jso.websocket.WebSocket;

/** The browser's WebSocket. */
public final class PageWebSocket implements PageSocket {
    private static final int NORMAL_CLOSURE = 1000;

    private final String url;
    private @Nullable WebSocket socket;

    public PageWebSocket(String url) {
        this.url = url;
    }

    @Override
    public void open(Events events) {
        WebSocket opening;
        try {
            opening = new WebSocket(url);
        } catch (RuntimeException refused) {
            events.refused(String.valueOf(refused.getMessage()));
            return;
        }
        socket = opening;
        opening.setBinaryType("arraybuffer");
        opening.onOpen(event -> events.opened(DatagramPath.TCP));
        opening.onMessage(event -> events.received(new Int8Array(event.getDataAsArray()).copyToJavaArray()));
        // This is the only event that still fires after our own close(), so ignore it then.
        opening.onClose(event -> {
            if (socket != null) {
                events.lost();
            }
        });
    }

    @Override
    public void send(byte[] bytes) {
        if (socket != null) {
            socket.send(Int8Array.copyFromJavaArray(bytes));
        }
    }

    @Override
    public int unsentBytes() {
        return socket == null ? 0 : socket.getBufferedAmount();
    }

    @Override
    public void close() {
        if (socket != null) {
            socket.close(NORMAL_CLOSURE);
            socket = null;
        }
    }
}
