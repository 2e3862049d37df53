package dev.precast.net.netty;

import io.netty.channel.Channel;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.channel.socket.DatagramPacket;
import java.net.InetSocketAddress;
import java.net.PortUnreachableException;
import java.net.SocketException;
import org.jspecify.annotations.Nullable;

/**
 * Lets a QUIC client survive a change of its own address. A connected socket keeps sending from its original address.
 * So when that address is gone, this disconnects the socket, and the system picks an address for each packet.
 */
@SuppressWarnings("FutureReturnValueIgnored") // If the socket stays unusable, the heartbeat ends the connection.
final class QuicRoaming extends ChannelDuplexHandler {
    private final ChannelFutureListener afterWrite = this::afterWrite;

    // Both are null while the socket is connected.
    private @Nullable InetSocketAddress server;
    private @Nullable InetSocketAddress firstLocal;

    @Override
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
        context.write(message, server == null ? promise.unvoid().addListener(afterWrite) : promise);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        DatagramPacket packet = (DatagramPacket) message;
        if (server != null && !server.equals(packet.sender())) {
            packet.release();

        } else if (server == null) {
            context.fireChannelRead(packet);
        } else {
            // The QUIC engine ignores a packet that is not for the address it began with.
            context.fireChannelRead(new DatagramPacket(packet.content(), firstLocal, server));
        }
    }

    private void afterWrite(ChannelFuture write) {
        if (write.cause() instanceof SocketException && !(write.cause() instanceof PortUnreachableException)) {
            // Not from inside the channel's own write loop, which is what calls a listener.
            write.channel().eventLoop().execute(() -> disconnect(write.channel()));
        }
    }

    private void disconnect(Channel socket) {
        if (server == null && socket.isOpen()) {
            server = (InetSocketAddress) socket.remoteAddress();
            firstLocal = (InetSocketAddress) socket.localAddress();
            socket.disconnect();
        }
    }
}
