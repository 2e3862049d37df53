package dev.precast.net.netty;

import io.netty.channel.ChannelFuture;
import io.netty.handler.codec.http3.DefaultHttp3SettingsFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3Settings;
import io.netty.handler.codec.http3.Http3SettingsFrame;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * WebTransport over HTTP/3, with one session for each QUIC connection. The client's first stream asks for the session, and its second
 * carries the frames. Netty has HTTP/3 but no WebTransport, so the settings and the two prefixes are here.
 */
final class WebTransportProtocol implements Protocol {
    static final String APPLICATION_PROTOCOL = "h3";
    static final String UPGRADE_TOKEN = "webtransport";

    /** A session's id is the id of the stream that requested it, which is always the first. */
    static final int SESSION_ID = 0;

    /** A stream of a session starts with this and the session's id, and a datagram with a quarter of that id. */
    static final int STREAM_SIGNAL = 0x41;

    static final byte DATAGRAM_PREFIX = SESSION_ID / 4;

    /** Browsers follow different drafts. These turn on drafts 02, 07 and 13, and allow one session. */
    private static final long[] SESSION_SETTINGS = {0x2b60_3742L, 0xc671_706aL, 0x14e9_cd29L};

    private static final int HEADER_BYTES = 16 * 1024;

    /** HTTP/3 needs three, and a browser may open one more that means nothing. */
    private static final int ONE_WAY_STREAMS = 4;

    private static final int ONE_WAY_STREAM_BYTES = 16 * 1024;

    private final Origins origins;
    private final UrlPath path;

    WebTransportProtocol(Origins origins, UrlPath path) {
        this.origins = origins;
        this.path = path;
        var unused = Http3.class; // Fails now, not at the first player, if the game lacks the dependency.
    }

    @Override
    public Protocol withPath(UrlPath named) {
        return new WebTransportProtocol(origins, named);
    }

    @Override
    public Listening listen(Loop loop, InetSocketAddress address, @Nullable ServerIdentity chosen, Lobby lobby)
            throws IOException {
        if (chosen != null) {
            return Listening.await(bind(loop, address, () -> chosen, lobby), chosen::fingerprint);
        }
        PinnableIdentities identities = new PinnableIdentities(Instant::now);
        return Listening.await(bind(loop, address, identities::current, lobby), identities::fingerprint);
    }

    ChannelFuture bind(Loop loop, InetSocketAddress address, Supplier<ServerIdentity> identity, Lobby lobby) {
        Certificate certificate = new Certificate(identity);
        QuicServerCodecBuilder settings = withOneWayStreams(new QuicServerCodecBuilder())
                .initialMaxStreamsBidirectional(2)
                .sslEngineProvider(connection -> certificate.tls().newEngine(connection.alloc()));
        return QuicSockets.listen(
                loop.eventLoop(),
                address,
                lobby,
                settings,
                (connection, driver) -> WebTransportGreeter.serve(connection, driver, origins, path));
    }

    @Override
    public void dial(Loop loop, InetSocketAddress address, ServerTrust trust, SocketDriver driver) {
        QuicSockets.dial(
                loop.eventLoop(),
                address,
                trust,
                driver,
                APPLICATION_PROTOCOL,
                withOneWayStreams(new QuicClientCodecBuilder()),
                (connection, caller) -> WebTransportCaller.call(connection, caller, address, path));
    }

    static <B extends QuicCodecBuilder<B>> B withOneWayStreams(B builder) {
        return builder.initialMaxStreamsUnidirectional(ONE_WAY_STREAMS)
                .initialMaxStreamDataUnidirectional(ONE_WAY_STREAM_BYTES);
    }

    static Http3SettingsFrame settings() {
        // Without a validator, Netty drops the settings that it does not know.
        Http3Settings settings = new Http3Settings((id, value) -> true)
                .maxFieldSectionSize(HEADER_BYTES)
                .enableConnectProtocol(true)
                .enableH3Datagram(true);
        for (long id : SESSION_SETTINGS) {
            settings.put(id, 1L);
        }
        return new DefaultHttp3SettingsFrame(settings);
    }

    /** The TLS context of whichever identity is in use. */
    private static final class Certificate {
        private final Supplier<ServerIdentity> source;
        private ServerIdentity identity;
        private QuicSslContext tls;

        Certificate(Supplier<ServerIdentity> source) {
            this.source = source;
            identity = source.get();
            tls = QuicSockets.serverTls(identity, APPLICATION_PROTOCOL);
        }

        QuicSslContext tls() {
            ServerIdentity due = source.get();
            if (due != identity) {
                identity = due;
                tls = QuicSockets.serverTls(due, APPLICATION_PROTOCOL);
            }
            return tls;
        }
    }
}
