package dev.precast.net.netty;

import static java.util.Objects.requireNonNull;

import dev.precast.net.internal.link.Frame;
import dev.precast.net.internal.udp.ClientPort;
import dev.precast.net.internal.udp.Lane;
import io.netty.util.concurrent.Future;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A client's end of a session. A change of address often kills a TCP connection silently. So the client sends a check,
 * which asks for a receipt, when it suspects a problem, and dials again if none comes. It keeps the old stream until
 * the new one is ready, so a false alarm is harmless.
 */
final class TcpClientSession extends TcpSession {
    // Counted in Lane.BEAT periods. The client is in doubt if UDP is down or its address has changed. Otherwise a quiet
    // stream more likely means a busy server, so it waits longer.

    private static final int QUIET_BEATS_IN_DOUBT = 4;
    private static final int ANSWER_BEATS = 20;
    private static final int ANSWER_BEATS_IN_DOUBT = 6;

    /** Half a minute, which keeps a router from forgetting an idle stream. */
    private static final int HEARTBEATS_PER_IDLE_CHECK = 6;

    /**
     * When to abandon a connect and dial again. TCP would keep repeating the SYN on a dead network, at ever longer
     * intervals.
     */
    private static final int CONNECT_BEATS = 8;

    /** Opens another secure stream to the server. */
    interface Dialer {
        void dial(SocketDriver driver, Runnable whenSecure) throws SSLException;
    }

    private final Dialer dialer;
    private final Timing timing;
    private byte @Nullable [] ticket;
    private @Nullable InetSocketAddress server;
    private @Nullable ClientPort udp;
    private @Nullable Future<?> timer;
    private int quietBeats;
    private int heartbeats;
    private boolean isChecking;
    private int beatsUnanswered;
    private boolean hasMoved;
    private @Nullable String lostBecause;

    /** Runs the handshake of the next stream. */
    private @Nullable SocketDriver attempt;

    private int attemptBeats;
    private int attempts;

    TcpClientSession(SocketDriver driver, Loop loop, Timing timing, Dialer dialer) {
        super(driver, loop, timing.handshake());
        this.timing = timing;
        this.dialer = dialer;
    }

    @Override
    void opened() {
        server = (InetSocketAddress) driver.link().remoteAddress();
        driver.send(Frame.JOIN, new byte[0]);
    }

    @Override
    boolean canReattach() {
        return ticket != null;
    }

    @Override
    boolean onFrame(Frame frame, byte[] payload) {
        if (frame == Frame.TICKET && ticket == null) {
            ticket = payload;
            timer = loop.repeat(this::beat, Lane.BEAT);
            return true;
        }
        if (frame == Frame.KEYS) {
            takeKeys(payload);
            return true;
        }
        return frame == Frame.RECEIPT && takeReceipt(ByteBuffer.wrap(payload).getLong());
    }

    private void takeKeys(byte[] material) {
        if (udp == null) {
            udp = new ClientPort(requireNonNull(server), driver.connection()::datagramArrived);
            driver.connection().useLane(udp.lane);
        }
        udp.lane.takeKeys(material);
    }

    @Override
    void heard(boolean isMidFrame) {
        quietBeats = 0;
        isChecking = false;
        hasMoved = false;
        dropAttempt();
    }

    @Override
    void streamLost(String cause) {
        super.streamLost(cause);
        boolean isFirstLoss = lostBecause == null && !isChecking;
        lostBecause = cause;
        if (isFirstLoss && attempt == null) {
            redial();
        }
    }

    @Override
    void ended() {
        super.ended();
        dropAttempt();
        if (timer != null) {
            timer.cancel(false);
        }
        if (udp != null) {
            udp.close();
        }
    }

    private void beat() {
        boolean isNewMove = false;
        boolean isAsked = false;
        if (udp != null) {
            udp.beat();
            isNewMove = udp.lane.takeMove();
            isAsked = udp.lane.takeCheckRequest();
        }
        hasMoved |= isNewMove;
        boolean isInDoubt = hasMoved || !isUdpUp();
        if (attempt != null) {
            // A handshake can go silent too. Half of the time-out leaves room for another.
            long patience = attempt.link().isActive() ? timing.handshake().dividedBy(Lane.BEAT) / 2 : CONNECT_BEATS;
            if (++attemptBeats >= patience) {
                dropAttempt();
            }
        } else if (lostBecause != null) {
            redial();
        } else if (isChecking) {
            if (++beatsUnanswered >= (isInDoubt ? ANSWER_BEATS_IN_DOUBT : ANSWER_BEATS)) {
                redial();
            }
        } else if (isNewMove || isAsked || (++quietBeats >= QUIET_BEATS_IN_DOUBT && isInDoubt)) {
            check();
        }
    }

    /** Checks stand in for both ends' pings. Each one wakes the server's event loop, so they are rare while UDP works. */
    @Override
    void heartbeat() {
        if (++heartbeats % HEARTBEATS_PER_IDLE_CHECK == 0 || !isUdpUp() || redelivery.awaitsReceipt()) {
            check();
        }
    }

    /**
     * False while a check is unanswered or the stream is lost. Otherwise UDP would keep alive a connection that can no
     * longer carry messages.
     */
    @Override
    boolean isAliveOverUdp() {
        return isUdpUp() && !isChecking && lostBecause == null;
    }

    private boolean isUdpUp() {
        return udp != null && udp.lane.isUp();
    }

    private void check() {
        if (!isChecking) {
            awaitAnswer();
        }
        sendReceipt(Frame.CHECK);
    }

    private void awaitAnswer() {
        isChecking = true;
        beatsUnanswered = 0;
    }

    private void redial() {
        SocketDriver next = new SocketDriver(loop, timing, "cannot reattach");
        attempt = next;
        attemptBeats = 0;
        next.whenEnded(() -> attemptEnded(next));
        try {
            dialer.dial(next, () -> reattach(next));
        } catch (SSLException | RuntimeException e) {
            next.fail(e);
        }
    }

    private void attemptEnded(SocketDriver ended) {
        if (attempt == ended) {
            attempt = null;
            if (lostBecause != null
                    && String.valueOf(ended.connection().closeReason()).endsWith(Reasons.NO_SERVER)) {
                driver.abort(lostBecause);
            }
        }
    }

    private void reattach(SocketDriver secure) {
        if (attempt != secure) {
            return;
        }
        attempt = null;
        lostBecause = null;
        redelivery.pause();
        if (!secure.handStreamTo(driver)) {
            return;
        }
        awaitAnswer();
        if (udp != null && !isUdpUp()) {
            udp.renew();
        }
        driver.send(
                Frame.REATTACH,
                ByteBuffer.allocate(Frame.REATTACH.maxBytes)
                        .put(requireNonNull(ticket))
                        .putInt(++attempts)
                        .putLong(redelivery.takeReceipt())
                        .array());
    }

    private void dropAttempt() {
        SocketDriver dropped = attempt;
        attempt = null;
        if (dropped != null) {
            dropped.abort("it is no longer wanted");
        }
    }
}
