package dev.precast.net.netty;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http3.DefaultHttp3HeadersFrame;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.http3.Http3Headers;
import io.netty.handler.codec.http3.Http3HeadersFrame;
import io.netty.handler.codec.http3.Http3ServerConnectionHandler;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.util.List;
import java.util.stream.Collectors;

/** Answers a connection's one request for a session, and hands its other two-way stream to the driver. */
@SuppressWarnings("FutureReturnValueIgnored") // If the answer is lost, the handshake times out.
final class WebTransportGreeter extends Http3Tail {
    private final SocketDriver driver;
    private final QuicEvents events;
    private final Origins origins;
    private final UrlPath path;
    private boolean hasAnswered;
    private boolean hasSession;

    private WebTransportGreeter(SocketDriver driver, QuicEvents events, Origins origins, UrlPath path) {
        this.driver = driver;
        this.events = events;
        this.origins = origins;
        this.path = path;
    }

    static QuicEvents serve(QuicChannel connection, SocketDriver driver, Origins origins, UrlPath path) {
        QuicEvents events = new QuicEvents(connection, driver, false, WebTransportProtocol.DATAGRAM_PREFIX);
        WebTransportGreeter greeter = new WebTransportGreeter(driver, events, origins, path);
        ChannelHandler http = new Http3ServerConnectionHandler(
                greeter, new Http3Tail(), null, WebTransportProtocol.settings(), /* disableQpackDynamicTable= */ true);
        connection.pipeline().addLast(greeter.new Streams(http), http, new QuietStreams(), events);
        return events;
    }

    @Override
    void onFrame(ChannelHandlerContext context, Object frame) {
        if (hasAnswered || !(frame instanceof Http3HeadersFrame request)) {
            return;
        }
        hasAnswered = true;
        HttpResponseStatus status = judge(request.headers());
        hasSession = status.equals(HttpResponseStatus.OK);
        Http3HeadersFrame response = new DefaultHttp3HeadersFrame();
        response.headers().status(status.codeAsText()).set("sec-webtransport-http3-draft", "draft02");
        context.writeAndFlush(response);
        Channel control = Http3.getLocalControlStream(context.channel().parent());
        if (control != null) {
            control.pipeline().addLast(new Http3Tail());
        }
    }

    private HttpResponseStatus judge(Http3Headers request) {
        if (!"CONNECT".contentEquals(String.valueOf(request.method()))
                || !WebTransportProtocol.UPGRADE_TOKEN.equals(String.valueOf(request.protocol()))) {
            return HttpResponseStatus.BAD_REQUEST;
        }
        if (!path.admits(String.valueOf(request.path()))) {
            return HttpResponseStatus.NOT_FOUND;
        }
        return origins.admit(
                        request.getAll("origin").stream().map(String::valueOf).collect(Collectors.toList()))
                ? HttpResponseStatus.OK
                : HttpResponseStatus.FORBIDDEN;
    }

    /** A session lasts as long as the stream that asked for it. */
    @Override
    void onEnd() {
        driver.lost();
    }

    /**
     * Routes a session's stream past HTTP/3's handlers, which would mistake its bytes for an unfinished HTTP/3 frame.
     */
    private final class Streams extends ChannelInboundHandlerAdapter {
        private final ChannelHandler http;

        Streams(ChannelHandler http) {
            this.http = http;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof QuicStreamChannel stream
                    && stream.type() == QuicStreamType.BIDIRECTIONAL
                    && stream.streamId() != WebTransportProtocol.SESSION_ID) {
                stream.pipeline().addLast(new StreamHeader());
                context.pipeline().context(http).fireChannelRead(stream);
            } else {
                context.fireChannelRead(message);
            }
        }
    }

    /** Catches the failures of one-way streams. It lets frames through, since HTTP/3 adds more handlers behind it. */
    private static final class QuietStreams extends ChannelInboundHandlerAdapter {
        @Override
        public void channelRead(ChannelHandlerContext context, Object message) {
            if (message instanceof QuicStreamChannel stream && stream.type() == QuicStreamType.UNIDIRECTIONAL) {
                stream.pipeline().addLast(new ChannelInboundHandlerAdapter() {
                    @Override
                    public void exceptionCaught(ChannelHandlerContext failed, Throwable cause) {
                        Http3Tail.log(cause);
                    }
                });
            }
            context.fireChannelRead(message);
        }
    }

    private final class StreamHeader extends ByteToMessageDecoder {
        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
            in.markReaderIndex();
            long signal = readVariableInteger(in);
            long session = signal < 0 ? -1 : readVariableInteger(in);
            if (session < 0) {
                in.resetReaderIndex();
            } else if (hasSession
                    && signal == WebTransportProtocol.STREAM_SIGNAL
                    && session == WebTransportProtocol.SESSION_ID) {
                events.onStream(context.channel());
                context.pipeline().remove(this);
            } else {
                in.skipBytes(in.readableBytes());
                driver.abort("the other end opened a stream outside a session");
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            driver.fail(cause);
        }
    }

    /** As in RFC 9000, section 16. Returns -1 if it has not all come. */
    private static long readVariableInteger(ByteBuf in) {
        int length = in.isReadable() ? 1 << (in.getUnsignedByte(in.readerIndex()) >> 6) : 1;
        if (in.readableBytes() < length) {
            return -1;
        }
        long value = in.readUnsignedByte() & 0x3F;
        for (int i = 1; i < length; i++) {
            value = value << Byte.SIZE | in.readUnsignedByte();
        }
        return value;
    }
}
