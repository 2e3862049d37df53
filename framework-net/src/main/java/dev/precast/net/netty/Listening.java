package dev.precast.net.netty;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.io.IOException;
import java.util.function.Supplier;

/**
 * A server's bound socket.
 *
 * @param poll reads the UDP packets that bypass the event loop, on the game's thread
 */
record Listening(Channel socket, Supplier<String> fingerprint, Runnable poll) {
    /** Waits for the bind. */
    static Listening await(ChannelFuture bind, Supplier<String> fingerprint) throws IOException {
        if (!bind.awaitUninterruptibly().isSuccess()) {
            throw bind.cause() instanceof IOException io ? io : new IOException(bind.cause());
        }
        return new Listening(bind.channel(), fingerprint, () -> {});
    }
}
