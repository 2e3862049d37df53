package dev.precast.net.netty;

import dev.precast.net.internal.link.Frame;
import dev.precast.net.internal.link.MessageQueue;
import dev.precast.net.internal.link.QueuedConnection;
import dev.precast.net.transport.DatagramPath;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.util.concurrent.Future;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The life of one connection, the same for every transport, on the event loop: handshake, heartbeat, close.
 *
 * <p>The end that closes sends its last messages and a close frame, then waits for the other end to hang up. A broken
 * stream looks the same, so a session waits for a close frame in return, and reattaches if the stream ends without one.
 */
final class SocketDriver {
    private static final Logger LOG = LoggerFactory.getLogger(SocketDriver.class);
    private static final int HEARTBEAT_PHASES = 5;

    private final Loop loop;
    private final Timing timing;
    private final String handshakeFailure;
    private final QueuedConnection connection = new QueuedConnection(this::wake);
    private final AtomicBoolean awake = new AtomicBoolean();
    private final Runnable flush = this::flush;
    private final CompletableFuture<Void> greeted = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    private @Nullable Channel link;
    private @Nullable FrameWriter writer;
    private @Nullable Future<?> timer;
    private @Nullable TcpSessions sessions;
    private @Nullable TcpSession session;
    private Runnable beforeHangingUp = () -> {};
    private boolean hasOpened;
    private boolean isShuttingDown;
    private boolean lingering;
    private boolean hangingUp;
    private int silentBeats;

    /** @param handshakeFailure how the reason starts if the link never comes up */
    SocketDriver(Loop loop, Timing timing, String handshakeFailure) {
        this.loop = loop;
        this.timing = timing;
        this.handshakeFailure = handshakeFailure;
    }

    QueuedConnection connection() {
        return connection;
    }

    Timing timing() {
        return timing;
    }

    /** The channel that was attached, while there is one. */
    Channel link() {
        return Objects.requireNonNull(link);
    }

    /** Lets the client's first frame start one of these sessions, or return to one. */
    void offer(TcpSessions table) {
        sessions = table;
    }

    /** Attaches a session. Call it before any message has been sent. */
    void use(TcpSession own) {
        session = own;
        whenEnded(own::ended);
        if (writer != null) {
            writer.keepMessagesIn(own.redelivery);
        }
    }

    /** Sets an action that sends the protocol's own close message. Nothing waits for an answer. */
    void beforeHangingUp(Runnable goodbye) {
        beforeHangingUp = goodbye;
    }

    /** Runs when the first well-formed frame arrives. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void whenGreeted(Runnable action) {
        greeted.thenRun(action);
    }

    boolean hasOpened() {
        return hasOpened;
    }

    boolean isGreeted() {
        return greeted.isDone();
    }

    /** Runs once the link has closed. */
    @SuppressWarnings("FutureReturnValueIgnored")
    void whenEnded(Runnable action) {
        ended.thenRun(action);
    }

    /** Starts the handshake's clock on the channel whose life is the connection's: a socket or a QUIC connection. */
    void attach(Channel channel) {
        link = channel;
        if (hangingUp) {
            closeLink();
            return;
        }
        watch(channel);
        if (!lingering) {
            setTimer(timing.handshake(), () -> abort("no answer within " + text(timing.handshake())));
        }
    }

    /** The secure stream is ready. The first frame tells the other end that it has reached a Precast transport. */
    void open(Channel stream, @Nullable QuicDatagrams datagramChannel, boolean client) {
        if (hangingUp) {
            return;
        }
        hasOpened = true;
        FrameWriter opened = startWriting(stream, datagramChannel);
        if (session != null) {
            session.opened();
        }
        connection.markUp(datagramChannel == null ? DatagramPath.TCP : DatagramPath.UDP);
        if (client) {
            startHeartbeat();
            opened.pingIfQuiet();
        } else {
            whenGreeted(this::startHeartbeat);
        }
    }

    private FrameWriter startWriting(Channel stream, @Nullable QuicDatagrams datagramChannel) {
        FrameWriter next = new FrameWriter(connection, stream, datagramChannel, this::fail);
        if (session != null) {
            next.keepMessagesIn(session.redelivery);
        }
        writer = next;
        return next;
    }

    private void watch(Channel channel) {
        channel.closeFuture().addListener(closed -> lostLater(channel));
    }

    private void lostLater(@Nullable Channel channel) {
        later(() -> {
            if (link == channel) {
                lost();
            }
        });
    }

    /**
     * Ends this driver, and replaces the heir's stream with this driver's. Returns false if either driver has ended.
     */
    boolean handStreamTo(SocketDriver heir) {
        if (hangingUp || heir.hangingUp) {
            return false;
        }
        Channel stream = link();
        link = null;
        stopWriting();
        abort("its stream went to another connection");
        heir.dropStream();
        heir.link = stream;
        heir.watch(stream);
        stream.pipeline().get(FrameReader.class).redirect(heir);
        heir.startWriting(stream, null).dropStaleDatagrams();
        return true;
    }

    private void dropStream() {
        Channel old = link;
        link = null;
        stopWriting();
        if (old != null) {
            FrameReader reader = old.pipeline().get(FrameReader.class);
            if (reader != null) {
                reader.redirect(null);
            }
            later(() -> close(old, () -> {}));
        }
    }

    private void stopWriting() {
        if (writer != null) {
            writer.stop();
            writer = null;
        }
    }

    /** Sends a frame of the session. Without a stream it is lost. */
    void send(Frame frame, byte[] payload) {
        if (writer != null) {
            writer.queue(frame, payload);
            wake();
        }
    }

    /** @param isMidFrame whether the bytes that were read end inside a frame */
    void heard(boolean isMidFrame) {
        silentBeats = 0;
        if (session != null) {
            session.heard(isMidFrame);
        }
    }

    void onFrame(Frame frame, byte[] payload) {
        if (hangingUp) {
            return;
        }
        if (frame.isOfSession() && !takeSessionFrame(frame, payload)) {
            refuseFrame(frame.code, payload.length);
        }
        // A client that came only to reattach, or was refused, is not for the game to accept.
        if (connection.closeReason() == null) {
            greeted.complete(null);
        }
        if (frame == Frame.CLOSE) {
            connection.markClosed(Frame.shorten(new String(payload, StandardCharsets.UTF_8)));
            if (session != null && writer != null) {
                writer.answerClose();
            }
            hangUp();
        } else if (frame == Frame.DATAGRAM) {
            connection.datagramArrived(payload);
        } else if (frame == Frame.MESSAGE) {
            takeMessage(payload);
        }
    }

    private boolean takeSessionFrame(Frame frame, byte[] payload) {
        if (payload.length != frame.maxBytes) {
            return false;
        }
        return session != null
                ? session.onFrame(frame, payload)
                : sessions != null && sessions.greet(this, frame, ByteBuffer.wrap(payload));
    }

    private void takeMessage(byte[] message) {
        if (session != null) {
            session.messageArrived(message.length);
        }
        if (connection.closeReason() == null && !connection.messagesIn.offer(message)) {
            refuse(MessageQueue.FULL);
        }
    }

    void refuseFrame(int code, int length) {
        refuse("malformed frame: kind " + code + " with " + length + " bytes");
    }

    /** The server takes no more streams, so there is no reattachment to wait for. */
    void shutDown() {
        isShuttingDown = true;
        refuse(Reasons.SHUT_DOWN);
        if (link == null) {
            hangUp();
        }
    }

    /** Closes the connection, telling the peer why if it has shown that it speaks this framing. */
    void refuse(String reason) {
        if (isGreeted()) {
            connection.close(reason);
        } else {
            abort(reason);
        }
    }

    /** Logged only at debug level, because any stranger can cause it. */
    void fail(Throwable cause) {
        LOG.debug("A connection failed", cause);
        if (cause instanceof ClosedChannelException) {
            lostLater(link);
        } else {
            loseStream(Reasons.of(cause));
        }
    }

    void lost() {
        loseStream(
                hasOpened
                        ? "the other end hung up without a reason"
                        : "it hung up during the handshake; it may be busy, or not a Precast server");
    }

    private void loseStream(String cause) {
        if (loop.eventLoop().isShuttingDown()) {
            abort(Reasons.LOOP_STOPPED);
        } else if (hangingUp || isShuttingDown || session == null || !session.canReattach()) {
            abort(cause);
        } else {
            dropStream();
            session.streamLost(cause);
        }
    }

    /** Ends the connection now, with nothing more sent. The first reason given stands. */
    void abort(String cause) {
        connection.markClosed((hasOpened ? "connection lost" : handshakeFailure) + ": " + cause);
        hangUp();
    }

    private void hangUp() {
        if (!hangingUp) {
            hangingUp = true;
            cancelTimer();
            // Not from inside a callback of the TLS or QUIC engine that closing would free.
            later(this::closeLink);
        }
    }

    private void closeLink() {
        if (link == null) {
            end();
        } else {
            beforeHangingUp.run();
            close(link, this::end);
        }
    }

    private void close(Channel channel, Runnable whenClosed) {
        // Starting at the head skips TLS's own goodbye, which would wait for a slow peer and then log a warning.
        ChannelHandlerContext head = channel.pipeline().firstContext();
        (head == null ? channel.close() : head.close()).addListener(closed -> later(whenClosed));
    }

    private void end() {
        connection.release();
        ended.complete(null);
    }

    /** From any thread: schedules a flush of the outboxes. */
    void wake() {
        if (!awake.getAndSet(true)) {
            loop.flushSoon(flush);
        }
    }

    private void flush() {
        awake.set(false);
        if (hangingUp) {
            return;
        }
        if (!lingering && connection.reasonToSend() != null) {
            lingering = true;
            setTimer(Timing.LINGER, this::hangUp);
        }
        if (writer != null) {
            writer.flush();
        }
    }

    private void startHeartbeat() {
        if (!lingering) {
            // On a grid, so that a server's connections share a few wake-ups of the event loop.
            long pastGrid = Math.floorMod(System.nanoTime(), timing.heartbeat().toNanos() / HEARTBEAT_PHASES);
            setTimer(timing.heartbeat().minusNanos(pastGrid), this::beat);
        }
    }

    private void beat() {
        if (session != null && (session.isAliveOverUdp() || session.isBetweenStreams())) {
            silentBeats = 0;
        }
        if (++silentBeats > Timing.SILENT_BEATS) {
            abort("nothing was heard for " + text(timing.heartbeat().multipliedBy(Timing.SILENT_BEATS)));
        } else {
            startHeartbeat();
            if (session != null) {
                session.heartbeat();
            } else if (writer != null) {
                writer.pingIfQuiet();
            }
        }
    }

    private void setTimer(Duration delay, Runnable task) {
        cancelTimer();
        timer = loop.schedule(task, delay);
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
        }
    }

    private void later(Runnable task) {
        if (!loop.execute(task)) {
            task.run();
        }
    }

    private static String text(Duration time) {
        return time.toMillis() % 1000 == 0 ? time.toMillis() / 1000 + " s" : time.toMillis() + " ms";
    }
}
