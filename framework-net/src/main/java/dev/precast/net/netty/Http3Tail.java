package dev.precast.net.netty;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.util.ReferenceCountUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Ends the pipeline of one of HTTP/3's own streams. Without it, any peer could fill the log with Netty's warnings by
 * making a stream fail.
 */
class Http3Tail extends ChannelInboundHandlerAdapter {
    private static final Logger LOG = LoggerFactory.getLogger(Http3Tail.class);

    static void log(Throwable failure) {
        LOG.debug("An HTTP/3 stream failed", failure);
    }

    void onFrame(ChannelHandlerContext context, Object frame) {}

    /** The stream has failed, or the peer has finished it. */
    void onEnd() {}

    @Override
    public final void channelRead(ChannelHandlerContext context, Object frame) {
        try {
            onFrame(context, frame);
        } finally {
            ReferenceCountUtil.release(frame);
        }
    }

    @Override
    public final void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            onEnd();
        }
    }

    @Override
    public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        log(cause);
        onEnd();
    }
}
