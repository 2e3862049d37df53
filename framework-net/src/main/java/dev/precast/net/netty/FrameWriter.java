package dev.precast.net.netty;

import dev.precast.net.internal.link.DatagramQueue;
import dev.precast.net.internal.link.Frame;
import dev.precast.net.internal.link.QueuedConnection;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Empties a connection's outboxes, on the event loop. Only one batch at a time is given to the stream, so whatever a
 * slow peer holds up stays in the outboxes, where it is bounded and can still be dropped.
 */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write reaches a listener or the pipeline.
final class FrameWriter {
    private static final long FRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    private static final int MESSAGE_BYTES_PER_BATCH = 16 * 1024;
    private static final byte[] EMPTY = {};

    private final QueuedConnection connection;
    private final Channel stream;
    private final @Nullable QuicDatagrams datagramChannel;
    private final Consumer<Throwable> onFailure;

    /** A newer frame of one kind makes an unsent one pointless, so these cannot pile up. */
    private final Map<Frame, byte[]> sessionFrames = new EnumMap<>(Frame.class);

    private @Nullable Redelivery redelivery;
    private boolean blocked;
    private boolean finished;
    private boolean stopped;
    private boolean pingDue;
    private boolean wroteLately;

    /** Without a datagram channel, datagrams are framed on the stream. */
    FrameWriter(
            QueuedConnection connection,
            Channel stream,
            @Nullable QuicDatagrams datagramChannel,
            Consumer<Throwable> onFailure) {
        this.connection = connection;
        this.stream = stream;
        this.datagramChannel = datagramChannel;
        this.onFailure = onFailure;
    }

    void keepMessagesIn(Redelivery kept) {
        redelivery = kept;
    }

    /** Queues a session frame, which goes ahead of everything else in the next batch. */
    void queue(Frame frame, byte[] payload) {
        sessionFrames.put(frame, payload);
    }

    /** Tells the other end that its close frame has arrived, unless this end has sent one too. */
    void answerClose() {
        if (!finished) {
            finished = true;
            stream.writeAndFlush(append(null, Frame.CLOSE, EMPTY));
        }
    }

    /** Call it when the stream is abandoned. The writer then sends nothing more, and reports no failure. */
    void stop() {
        finished = true;
        stopped = true;
    }

    /** Sends a ping, unless something was written since the last call. */
    void pingIfQuiet() {
        pingDue = !wroteLately;
        flush();
        wroteLately = false;
    }

    void flush() {
        if (datagramChannel != null && !finished) {
            writeDatagrams(datagramChannel);
        }
        while (!blocked && !finished) {
            ByteBuf batch = nextBatch();
            if (batch == null) {
                return;
            }
            wroteLately = true;
            ChannelFuture write = stream.writeAndFlush(batch);
            if (!write.isSuccess()) {
                blocked = true;
                write.addListener(done -> resume(write));
                return;
            }
        }
    }

    private void resume(ChannelFuture write) {
        if (stopped) {
            return;
        }
        if (!write.isSuccess()) {
            finished = true;
            onFailure.accept(write.cause());
            return;
        }
        // Not from inside the channel's own write loop, which is what calls a listener.
        stream.eventLoop().execute(() -> {
            blocked = false;
            dropStaleDatagrams();
            flush();
        });
    }

    /** Drops the datagrams that grew stale while the stream was blocked. */
    void dropStaleDatagrams() {
        if (datagramChannel == null) {
            connection.datagramsOut.keepNewest(FRESH_NANOS);
        }
    }

    private void writeDatagrams(QuicDatagrams channel) {
        byte[] datagram = connection.datagramsOut.poll();
        if (datagram == null) {
            return;
        }
        for (int count = 1; datagram != null; count++) {
            channel.write(Frame.DATAGRAM, datagram);
            datagram = count < DatagramQueue.CAPACITY ? connection.datagramsOut.poll() : null;
        }
        wroteLately = true;
        channel.flush();
    }

    /** Takes all the datagrams or none, so that a snapshot in several parts is not cut in two again and again. */
    private @Nullable ByteBuf nextBatch() {
        // Read first: every message sent before the close is then sure to be in the outbox.
        String reasonToSend = connection.reasonToSend();
        ByteBuf batch = null;
        if (!sessionFrames.isEmpty()) {
            for (Map.Entry<Frame, byte[]> frame : sessionFrames.entrySet()) {
                batch = append(batch, frame.getKey(), frame.getValue());
            }
            sessionFrames.clear();
        }
        for (int count = 0; datagramChannel == null && count < DatagramQueue.CAPACITY; count++) {
            byte[] datagram = connection.datagramsOut.poll();
            if (datagram == null) {
                break;
            }
            batch = append(batch, Frame.DATAGRAM, datagram);
        }
        for (int bytes = 0; bytes < MESSAGE_BYTES_PER_BATCH; ) {
            byte[] message =
                    redelivery == null ? connection.messagesOut.poll() : redelivery.next(connection.messagesOut);
            if (message == null) {
                break;
            }
            batch = append(batch, Frame.MESSAGE, message);
            bytes += Frame.HEADER_BYTES + message.length;
        }
        if (reasonToSend != null
                && connection.messagesOut.isEmpty()
                && (redelivery == null || redelivery.isUpToDate())) {
            finished = true;
            batch = append(batch, Frame.CLOSE, Frame.shorten(reasonToSend).getBytes(StandardCharsets.UTF_8));
        }
        if (pingDue && batch == null) {
            batch = append(null, Frame.PING, EMPTY);
        }
        pingDue = false;
        return batch;
    }

    private ByteBuf append(@Nullable ByteBuf batch, Frame frame, byte[] payload) {
        ByteBuf out = batch != null ? batch : stream.alloc().buffer(Frame.HEADER_BYTES + payload.length);
        return out.writeByte(frame.code).writeMedium(payload.length).writeBytes(payload);
    }
}
