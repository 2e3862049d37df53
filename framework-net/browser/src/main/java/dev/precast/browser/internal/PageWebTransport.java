package dev.precast.browser.internal;

import dev.precast.net.internal.link.DatagramQueue;
import dev.precast.net.transport.DatagramPath;
import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;
import org.teavm.jso.typedarrays.Int8Array;

/** The browser's WebTransport: one session, with one stream and datagrams. */
@SuppressWarnings("UnusedVariable") // The script uses the parameters.
public final class PageWebTransport implements PageSocket {
    private static final String SCRIPT = """
            var hashes = pins.split(',').filter(Boolean).map(function (pin) {
              var bytes = pin.match(/../g).map(function (pair) { return parseInt(pair, 16); });
              return {algorithm: 'sha-256', value: new Uint8Array(bytes)};
            });
            var session = new WebTransport(url, hashes.length ? {serverCertificateHashes: hashes} : {});
            var datagrams = session.datagrams, streamOut, datagramsOut, unsent = 0, isOver = false;
            var end = function () {
              if (!isOver) { isOver = true; onLost(); }
            };
            var readAll = function (reader, take) {
              reader.read().then(function (chunk) {
                if (chunk.done) end();
                if (isOver) return;
                readAll(reader, take);
                take(new Int8Array(chunk.value.buffer, chunk.value.byteOffset, chunk.value.byteLength));
              }, end);
            };
            // Chromium keeps only one datagram each way by default, which would lose the parts of a large snapshot.
            ['incomingHighWaterMark', 'outgoingHighWaterMark', 'incomingMaxBufferedDatagrams', 'outgoingMaxBufferedDatagrams']
              .forEach(function (limit) { datagrams[limit] = capacity; });
            session.closed.then(end, end);
            session.ready.then(function () { return session.createBidirectionalStream(); }).then(function (stream) {
              if (isOver) return;
              streamOut = stream.writable.getWriter();
              datagramsOut = (datagrams.writable || datagrams.createWritable()).getWriter();
              readAll(stream.readable.getReader(), onBytes);
              readAll(datagrams.readable.getReader(), onDatagram);
              onOpen();
            }).then(null, end);
            return {
              send: function (bytes) {
                var size = bytes.length;
                unsent += size;
                streamOut.write(bytes).then(function () { unsent -= size; }, end);
              },
              sendDatagram: function (bytes) {
                if (bytes.length > datagrams.maxDatagramSize) return false;
                if (datagramsOut.desiredSize > -capacity) datagramsOut.write(bytes).then(null, end);
                return true;
              },
              unsentBytes: function () { return unsent; },
              close: function () {
                isOver = true;
                // Some browsers throw for a session that has failed.
                try { session.close(); } catch (failed) {}
              }
            };
            """;

    @JSFunctor
    interface Signal extends JSObject {
        void fire();
    }

    @JSFunctor
    interface Receiver extends JSObject {
        void take(Int8Array bytes);
    }

    interface Session extends JSObject {
        void send(Int8Array bytes);

        boolean sendDatagram(Int8Array bytes);

        int unsentBytes();

        void close();
    }

    private final String url;
    private final String pins;
    private @Nullable Session session;

    /** The pins are comma-separated SHA-256 hashes in hex. With none, the certificate must be CA-signed. */
    public PageWebTransport(String url, String pins) {
        this.url = url;
        this.pins = pins;
    }

    @Override
    public void open(Events events) {
        if (!isSupported()) {
            events.refused("this browser has no WebTransport, or the page is not from https or localhost");
            return;
        }
        try {
            session = start(
                    url,
                    pins,
                    DatagramQueue.CAPACITY,
                    () -> events.opened(DatagramPath.UDP),
                    bytes -> events.received(bytes.copyToJavaArray()),
                    bytes -> events.receivedDatagram(bytes.copyToJavaArray()),
                    events::lost);
        } catch (RuntimeException refused) {
            events.refused(String.valueOf(refused.getMessage()));
        }
    }

    @Override
    public void send(byte[] bytes) {
        if (session != null) {
            session.send(Int8Array.copyFromJavaArray(bytes));
        }
    }

    @Override
    public boolean sendDatagram(byte[] bytes) {
        return session != null && session.sendDatagram(Int8Array.copyFromJavaArray(bytes));
    }

    @Override
    public int unsentBytes() {
        return session == null ? 0 : session.unsentBytes();
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
            session = null;
        }
    }

    @JSBody(script = "return typeof WebTransport === 'function';")
    private static native boolean isSupported();

    @JSBody(
            params = {"url", "pins", "capacity", "onOpen", "onBytes", "onDatagram", "onLost"},
            script = SCRIPT)
    private static native Session start(
            String url, String pins, int capacity, Signal onOpen, Receiver onBytes, Receiver onDatagram, Signal onLost);
}
