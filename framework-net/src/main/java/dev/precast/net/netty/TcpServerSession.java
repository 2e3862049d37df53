package dev.precast.net.netty;

import dev.precast.net.internal.link.Frame;
import dev.precast.net.internal.udp.ServerLane;
import java.nio.ByteBuffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A server's end of one session. It answers checks, and waits for the client to come back when the stream breaks. */
final class TcpServerSession extends TcpSession {
    private final @Nullable ServerLane lane;
    private int attempts;

    /** @param lane null on a server without UDP */
    TcpServerSession(SocketDriver driver, Loop loop, Duration patience, @Nullable ServerLane lane) {
        super(driver, loop, patience);
        this.lane = lane;
    }

    void start(byte[] ticket) {
        driver.use(this);
        driver.send(Frame.TICKET, ticket);
        if (lane != null) {
            driver.connection().useLane(lane);
            lane.changeKeys();
        }
    }

    /** Takes over the newcomer's stream. False for an attempt that a later one has overtaken, or with a false receipt. */
    boolean reattach(SocketDriver newcomer, int attempt, long receipt) {
        if (attempt <= attempts || !redelivery.isPossible(receipt) || !newcomer.handStreamTo(driver)) {
            return false;
        }
        attempts = attempt;
        redelivery.pause();
        sendReceipt(Frame.RECEIPT);
        if (lane != null) {
            lane.setStreamLost(false);
            // The last keys may have been lost with the old stream.
            lane.changeKeys();
        }
        return takeReceipt(receipt);
    }

    @Override
    void streamLost(String cause) {
        super.streamLost(cause);
        if (lane != null) {
            lane.setStreamLost(true);
        }
    }

    @Override
    boolean canReattach() {
        return true;
    }

    @Override
    boolean onFrame(Frame frame, byte[] payload) {
        if (frame == Frame.CHECK) {
            sendReceipt(Frame.RECEIPT);
        }
        return (frame == Frame.CHECK || frame == Frame.RECEIPT)
                && takeReceipt(ByteBuffer.wrap(payload).getLong());
    }

    @Override
    void heartbeat() {
        if (lane != null && lane.isUp() && redelivery.awaitsReceipt()) {
            lane.askForCheck();
        }
    }

    @Override
    boolean isAliveOverUdp() {
        return lane != null && lane.isUp();
    }

    @Override
    void heard(boolean isMidFrame) {
        // A check may be stuck behind a long message on a slow link. Without an answer the client would start it over.
        if (isMidFrame) {
            sendReceipt(Frame.RECEIPT);
        }
    }
}
