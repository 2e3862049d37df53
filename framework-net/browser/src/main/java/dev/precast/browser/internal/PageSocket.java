package dev.precast.browser.internal;

import dev.precast.net.transport.DatagramPath;

/** One of a browser's ways to reach a server: a stream of bytes, and perhaps datagrams beside it. */
public interface PageSocket {
    /** What a socket reports. It reports nothing once it has been closed. */
    interface Events {
        void opened(DatagramPath path);

        /** The next bytes of the stream, which need not end with a frame. */
        void received(byte[] bytes);

        /** A datagram, which starts with its kind. */
        void receivedDatagram(byte[] bytes);

        /** The socket has closed, or never opened. A browser does not tell a page why. */
        void lost();

        /** The browser will not even try, for this reason. */
        void refused(String cause);
    }

    void open(Events events);

    void send(byte[] bytes);

    /** Returns false if the bytes cannot go as a datagram, and must be sent on the stream. */
    default boolean sendDatagram(byte[] bytes) {
        return false;
    }

    /** How many bytes of the stream are waiting to be sent. */
    int unsentBytes();

    default void secondPassed() {}

    void close();
}
