package dev.precast.net.internal.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RulesDigestTest {
    @Test
    void itNamesWhatDiffersAndWhatEitherSideLacks() {
        SortedMap<String, String> server = new TreeMap<>(Map.of("a", "1", "b", "1", "c", "1"));
        SortedMap<String, String> client = new TreeMap<>(Map.of("a", "1", "b", "2", "d", "1"));

        assertThat(describe(server, client))
                .endsWith(": b is not the same; c is only on the server; d is only on the client");
    }

    @Test
    void rulesTooLargeForOneMessageBlameNothingThatWasLeftOut() {
        SortedMap<String, String> server = new TreeMap<>();
        IntStream.range(1000, 5000).forEach(i -> server.put(i + "x".repeat(100), "1"));
        SortedMap<String, String> client = new TreeMap<>(server);
        client.put(client.firstKey(), "2");

        assertThat(describe(server, client)).endsWith(": " + client.firstKey() + " is not the same");
    }

    private static String describe(SortedMap<String, String> server, SortedMap<String, String> client) {
        ByteBuffer message = RulesDigest.encode(server);
        assertThat(Messages.kind(message)).isEqualTo(Messages.RULES);
        return RulesDigest.describe(message, client);
    }
}
