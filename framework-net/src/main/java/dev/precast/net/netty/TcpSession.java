package dev.precast.net.netty;

import dev.precast.net.internal.link.Frame;
import io.netty.util.concurrent.Future;
import io.netty.util.concurrent.GenericFutureListener;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the default transport adds to a TCP connection: a UDP lane for datagrams, and the ability to outlive a broken
 * stream. When the stream breaks, the client dials again and shows its ticket, and both ends resend what the other has
 * missed. It runs on the event loop.
 */
abstract class TcpSession {
    final SocketDriver driver;
    final Loop loop;
    final Redelivery redelivery = new Redelivery();
    private final Duration patience;

    /**
     * Ends the session if the game's event loop stops. The loop closes its channels, but a session between streams has
     * none to close.
     */
    private final GenericFutureListener<Future<Object>> onLoopStopped = this::loopStopped;

    private @Nullable Future<?> deadline;

    /** @param patience how long it may go without a stream */
    TcpSession(SocketDriver driver, Loop loop, Duration patience) {
        this.driver = driver;
        this.loop = loop;
        this.patience = patience;
    }

    /** False for a frame that this end must not be sent. Its size has been checked. */
    abstract boolean onFrame(Frame frame, byte[] payload);

    /** Whether the ticket for reattaching may have reached the client. */
    abstract boolean canReattach();

    /** The first stream is ready, and nothing has been written to it. */
    void opened() {}

    /** Takes the place of the ping that a connection without a session would send now. */
    abstract void heartbeat();

    /** Whether the connection counts as heard although its stream is quiet. */
    abstract boolean isAliveOverUdp();

    /** @param isMidFrame whether the bytes that were read end inside a frame */
    abstract void heard(boolean isMidFrame);

    void streamLost(String cause) {
        redelivery.pause();
        if (deadline == null) {
            deadline = loop.schedule(() -> driver.abort(cause), patience);
            loop.eventLoop().terminationFuture().addListener(onLoopStopped);
        }
    }

    /** While this is true, the session's own deadline decides when to give up. */
    final boolean isBetweenStreams() {
        return deadline != null;
    }

    void ended() {
        cancelDeadline();
    }

    final void messageArrived(int bytes) {
        if (redelivery.countReceived(bytes)) {
            sendReceipt(Frame.RECEIPT);
        }
    }

    final void sendReceipt(Frame kind) {
        driver.send(
                kind,
                ByteBuffer.allocate(Long.BYTES)
                        .putLong(redelivery.takeReceipt())
                        .array());
    }

    /** False if the count cannot be true. The first receipt on a new stream completes the reattachment. */
    final boolean takeReceipt(long count) {
        if (!redelivery.isPossible(count)) {
            return false;
        }
        cancelDeadline();
        redelivery.confirm(count);
        driver.wake();
        return true;
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
            loop.eventLoop().terminationFuture().removeListener(onLoopStopped);
        }
    }

    private void loopStopped(Future<Object> termination) {
        driver.abort(Reasons.LOOP_STOPPED);
    }
}
