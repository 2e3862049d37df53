package dev.precast.net.netty;

import static dev.precast.net.netty.Sockets.ANY_PORT;
import static dev.precast.net.netty.Sockets.assertConnects;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.net.testing.CleanNetwork;
import dev.precast.net.transport.Connection;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.quic.Quic;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

@Timeout(60)
@ExtendWith(CleanNetwork.class)
@Tag("slow")
class AddressValidationTest {
    private static final InetSocketAddress CLIENT = new InetSocketAddress(ANY_PORT.getAddress(), 1000);
    private static final int LONG_FORM_AND_TYPE = 0xf0;
    private static final int RETRY = 0xf0;

    private long nanos;
    private final RetryTokens tokens = new RetryTokens(() -> nanos);
    private final ByteBuf firstId = Unpooled.wrappedBuffer(new byte[] {1, 2, 3, 4, 5, 6, 7, 8});
    private final ByteBuf secondId =
            Unpooled.wrappedBuffer(RetryTokens.CONNECTION_IDS.newId(firstId.nioBuffer(), Quic.MAX_CONN_ID_LEN));

    @Test
    void aSenderThatNeverAnswersTakesNoPlaceAndGetsLessThanItSent() throws IOException {
        ByteBuffer greeting = firstPacketOfAClient();
        NettyTransport.Builder onePlace =
                Stack.QUIC.builder().maxPendingHandshakes(1).handshakeTimeout(Duration.ofMinutes(1));
        try (NettyTransport server = onePlace.bind(ANY_PORT)) {
            for (int i = 0; i < 10; i++) {
                try (DatagramChannel mute = DatagramChannel.open().bind(ANY_PORT)) {
                    mute.send(greeting.duplicate(), server.address());
                    ByteBuffer answer = receive(mute);
                    assertThat(answer.get(0) & LONG_FORM_AND_TYPE).isEqualTo(RETRY);
                    assertThat(answer.remaining()).isLessThan(greeting.remaining());
                }
            }
            assertConnects(Stack.QUIC.connect(server), server);
        }
    }

    @Test
    void aFirstPacketThatIsTooSmallIsNotAnswered() throws IOException {
        ByteBuffer greeting = firstPacketOfAClient();
        try (NettyTransport server = Stack.QUIC.builder().bind(ANY_PORT);
                DatagramChannel sender = DatagramChannel.open().bind(ANY_PORT)) {
            for (int size : new int[] {0, 1, 13, 14, 60, 1199}) {
                sender.send(greeting.slice(0, size), server.address());
            }
            assertConnects(Stack.QUIC.connect(server), server);
            sender.configureBlocking(false);
            assertThat(receive(sender).remaining()).isZero();
        }
    }

    @Test
    void aTokenIsGoodForOneServerOneAddressAndOneConnection() {
        ByteBuf token = token();

        assertThat(isValid(token)).isTrue();
        assertThat(new RetryTokens(() -> nanos).validateToken(token, CLIENT)).isNegative();
        assertThat(tokens.validateToken(token, new InetSocketAddress(CLIENT.getAddress(), 1001)))
                .isNegative();
        assertThat(tokens.validateToken(token, new InetSocketAddress("127.0.0.2", 1000)))
                .isNegative();
        assertThat(tokens.validateToken(token, CLIENT, firstId).isValid()).isFalse();
    }

    @Test
    void aTokenExpires() {
        ByteBuf token = token();
        nanos += RetryTokens.LIFETIME.toNanos();
        assertThat(isValid(token)).isTrue();
        nanos++;
        assertThat(isValid(token)).isFalse();
    }

    @Test
    void aTokenThatIsCutOrAlteredAnywhereIsRefused() {
        for (int i = 0; i < token().readableBytes(); i++) {
            ByteBuf token = token();
            assertThat(isValid(token.slice(0, i))).isFalse();
            assertThat(isValid(token.setByte(i, token.getByte(i) ^ 1))).isFalse();
        }
    }

    private ByteBuf token() {
        ByteBuf token = Unpooled.buffer();
        tokens.writeToken(token, firstId, CLIENT);
        return token;
    }

    private boolean isValid(ByteBuf token) {
        return tokens.validateToken(token, CLIENT, secondId).isValid();
    }

    private static ByteBuffer firstPacketOfAClient() throws IOException {
        try (DatagramChannel listener = DatagramChannel.open().bind(ANY_PORT)) {
            Connection client = Stack.QUIC
                    .builder()
                    .handshakeTimeout(Duration.ofMillis(500))
                    .connect((InetSocketAddress) listener.getLocalAddress(), ServerTrust.insecureTrustAnyServer());
            ByteBuffer packet = receive(listener);
            Sockets.await(client::closeReason);
            return packet;
        }
    }

    private static ByteBuffer receive(DatagramChannel channel) throws IOException {
        ByteBuffer packet = ByteBuffer.allocate(2048);
        channel.receive(packet);
        return packet.flip();
    }
}
