package dev.precast.net.transport;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@link Transport} and {@link Connection} promise, checked on a link that loses nothing. */
public abstract class TransportContract {
    private final List<Connection> clients = new ArrayList<>();
    private Transport transport;
    private Connection client;
    private Connection server;

    protected TransportContract() {}

    protected abstract Transport listen();

    protected abstract Connection connect();

    /** Lets time pass until the poll returns something, or fails. */
    protected abstract <T> T await(Supplier<T> poll);

    @BeforeEach
    void connectOneClient() {
        transport = listen();
        client = newClient();
        server = await(transport::accept);
    }

    @AfterEach
    void closeEverything() {
        clients.forEach(connection -> connection.close("the test is over"));
        transport.close();
    }

    @Test
    void aFreshConnectionIsOpenAndEmpty() {
        assertThat(transport.accept()).isNull();
        for (Connection end : List.of(client, server)) {
            assertThat(end.closeReason()).isNull();
            assertThat(end.receiveDatagram()).isNull();
            assertThat(end.receiveMessage()).isNull();
        }
    }

    @Test
    void datagramsFromEmptyToTheLimitArriveWholeInBothDirections() {
        for (int size : new int[] {0, 1, 400, Connection.MAX_DATAGRAM_BYTES}) {
            client.sendDatagram(noise(size));
            assertThat(await(server::receiveDatagram)).isEqualTo(noise(size));
            server.sendDatagram(noise(size));
            assertThat(await(client::receiveDatagram)).isEqualTo(noise(size));
        }
    }

    @Test
    void aBurstOfFullDatagramsArrivesComplete() {
        for (int i = 0; i < 32; i++) {
            server.sendDatagram(noise(Connection.MAX_DATAGRAM_BYTES).putInt(0, i));
        }
        List<Integer> numbers = new ArrayList<>();
        for (int i = 0; i < 32; i++) {
            numbers.add(await(client::receiveDatagram).getInt());
        }
        assertThat(numbers).doesNotHaveDuplicates().allMatch(number -> number >= 0 && number < 32);
    }

    @Test
    @Tag("slow")
    void messagesFromEmptyToTheLimitArriveOnceAndInOrder() {
        List<Integer> sizes =
                new ArrayList<>(List.of(0, Connection.MAX_MESSAGE_BYTES, 1, Connection.MAX_MESSAGE_BYTES));
        new Random(1).ints(500, 0, 3000).forEach(sizes::add);
        for (int size : sizes) {
            client.sendMessage(noise(size));
            server.sendMessage(noise(size));
        }
        for (int size : sizes) {
            assertThat(await(server::receiveMessage)).isEqualTo(noise(size));
            assertThat(await(client::receiveMessage)).isEqualTo(noise(size));
        }
        assertThat(server.receiveMessage()).isNull();
    }

    @Test
    void onlyTheRemainingBytesAreSentAndTheyAreCopied() {
        ByteBuffer buffer =
                ByteBuffer.allocateDirect(8).put(text("abcdefgh")).position(2).limit(5);
        client.sendDatagram(buffer);
        client.sendMessage(buffer);
        buffer.put(3, (byte) 'X');
        assertThat(await(server::receiveDatagram)).isEqualTo(text("cde"));
        assertThat(await(server::receiveMessage)).isEqualTo(text("cde"));
    }

    @Test
    void oneByteTooManyIsRefusedAndTheConnectionGoesOn() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.sendDatagram(noise(Connection.MAX_DATAGRAM_BYTES + 1)))
                .withMessageContaining("1100");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.sendMessage(noise(Connection.MAX_MESSAGE_BYTES + 1)))
                .withMessageContaining("262144");
        client.sendMessage(text("still here"));
        assertThat(await(server::receiveMessage)).isEqualTo(text("still here"));
    }

    @Test
    void aMessageAndACloseBeforeTheLinkIsUpStillArrive() {
        Connection hasty = newClient();
        hasty.sendMessage(text("hello"));
        hasty.close("goodbye");
        Connection accepted = await(transport::accept);
        assertThat(await(accepted::closeReason)).isEqualTo("goodbye");
        assertThat(accepted.receiveMessage()).isEqualTo(text("hello"));
    }

    @Test
    void earlierMessagesAndThenTheFirstReasonReachThePeer() {
        server.sendMessage(noise(Connection.MAX_MESSAGE_BYTES));
        server.close("kicked: \u00fcber \u706b");
        server.close("a second reason");
        server.sendMessage(text("too late"));
        assertThat(server.closeReason()).isEqualTo("kicked: \u00fcber \u706b");
        assertThat(await(client::closeReason)).isEqualTo("kicked: \u00fcber \u706b");
        assertThat(client.receiveMessage()).isEqualTo(noise(Connection.MAX_MESSAGE_BYTES));
        assertThat(client.receiveMessage()).isNull();
    }

    @Test
    void clientsAreKeptApartAndOneLeavingDoesNotDisturbAnother() {
        Connection other = newClient();
        Connection otherOnServer = await(transport::accept);
        client.sendMessage(text("first"));
        client.close("bye");
        assertThat(await(server::closeReason)).isEqualTo("bye");
        other.sendMessage(text("second"));
        assertThat(await(otherOnServer::receiveMessage)).isEqualTo(text("second"));
        assertThat(other.closeReason()).isNull();
    }

    @Test
    @Tag("slow")
    void closingTheTransportDeliversWhatWasSentAndClosesEveryClient() {
        server.sendMessage(text("last words"));
        transport.close();
        assertThat(server.closeReason()).isEqualTo("the server shut down");
        assertThat(await(client::closeReason)).isEqualTo("the server shut down");
        assertThat(client.receiveMessage()).isEqualTo(text("last words"));
        assertThat(transport.accept()).isNull();
        assertThat(await(newClient()::closeReason)).contains("no server is listening");
    }

    @Test
    void tooManyUnreadMessagesCloseTheConnectionWithAReason() {
        for (int i = 0; i < 20_000; i++) {
            client.sendMessage(noise(1));
        }
        assertThat(await(client::closeReason)).contains("too many messages", "4096");
        assertThat(await(server::closeReason)).contains("too many messages");
    }

    @Test
    @Tag("slow")
    void tooManyUnreadBytesCloseTheConnectionWithAReason() {
        ByteBuffer large = noise(Connection.MAX_MESSAGE_BYTES);
        for (int i = 0; i < 40; i++) {
            client.sendMessage(large);
        }
        assertThat(await(client::closeReason)).contains("too many messages", "4194304");
    }

    private Connection newClient() {
        Connection connection = connect();
        clients.add(connection);
        return connection;
    }

    private static ByteBuffer text(String text) {
        return ByteBuffer.wrap(text.getBytes(UTF_8));
    }

    private static ByteBuffer noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        return ByteBuffer.wrap(bytes);
    }
}
