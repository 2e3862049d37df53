package dev.precast.net.netty;

import dev.precast.net.internal.link.Frame;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts the stream into frames. A bad header is refused before its payload is buffered. */
final class FrameReader extends ByteToMessageDecoder {
    private @Nullable SocketDriver driver;
    private boolean broken;

    FrameReader(SocketDriver driver) {
        this.driver = driver;
    }

    /** Whatever comes from now on goes to another driver, or to none. */
    void redirect(@Nullable SocketDriver next) {
        driver = next;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        while (driver != null && !broken && in.readableBytes() >= Frame.HEADER_BYTES) {
            int code = in.getUnsignedByte(in.readerIndex());
            int length = in.getUnsignedMedium(in.readerIndex() + 1);
            Frame frame = Frame.withCode(code);
            if (frame == null || length > frame.maxBytes) {
                broken = true;
                driver.refuseFrame(code, length);
            } else if (in.readableBytes() < Frame.HEADER_BYTES + length) {
                break;
            } else {
                byte[] payload = new byte[length];
                in.skipBytes(Frame.HEADER_BYTES).readBytes(payload);
                driver.onFrame(frame, payload);
            }
        }
        if (driver == null || broken) {
            in.skipBytes(in.readableBytes());
        }
        if (driver != null) {
            driver.heard(in.isReadable());
        }
    }

    /**
     * Discards the bytes left when the stream ends. They are at most part of a frame, and must not count as activity.
     */
    @Override
    protected void decodeLast(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        in.skipBytes(in.readableBytes());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (driver != null) {
            driver.fail(cause);
        }
    }
}
