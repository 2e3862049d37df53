package dev.precast.net.server;

import static dev.precast.net.testing.Game.FAR;
import static dev.precast.net.testing.Game.LOCAL;
import static dev.precast.net.testing.Game.RULES;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.internal.wire.Hello;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.Logged;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JoiningTest {
    @Test
    void nobodyJoinsUntilTheAuthenticatorAnswersFromItsOwnThread() throws InterruptedException {
        CompletableFuture<Admission> answer = new CompletableFuture<>();
        List<String> tokens = new ArrayList<>();
        SimulatedMatch match = SimulatedMatch.start(1, Game.server().authenticator(token -> {
            tokens.add(token);
            return answer;
        }));
        SimulatedClient ann = match.connect(FAR, Game.client().token("secret"));
        match.run(ofSeconds(3));
        assertThat(match.server().players()).isEmpty();

        Thread service = new Thread(() -> answer.complete(Admission.accept("ann")));
        service.start();
        service.join();
        match.run(ofSeconds(1));

        assertThat(tokens).containsExactly("secret");
        assertThat(ann.player().identity()).isEqualTo("ann");
        assertThat(ann.client().status()).isEqualTo(ClientStatus.PLAYING);
    }

    @Test
    void theAuthenticatorsReasonReachesTheClient() {
        ServerBuilder server =
                Game.server().authenticator(token -> CompletableFuture.completedFuture(Admission.refuse("banned")));

        assertThat(refusal(server, Game.client())).isEqualTo("banned");
    }

    @Test
    void anAuthenticatorThatFailsRefusesWithoutTellingTheClientWhy() {
        List<Function<String, ? extends CompletionStage<Admission>>> broken = List.of(
                token -> CompletableFuture.failedFuture(new IllegalStateException("database down")),
                token -> CompletableFuture.completedFuture(null),
                token -> null);

        String log = Logged.during(() -> assertThat(broken)
                .map(each -> refusal(Game.server().authenticator(each), Game.client()))
                .containsOnly("the server could not check the token"));

        assertThat(log).contains("database down");
    }

    @Test
    void anAuthenticatorThatNeverAnswersRefusesAtTheTimeout() {
        assertThat(refusal(Game.server().authenticator(token -> new CompletableFuture<>()), Game.client()))
                .isEqualTo("joining took too long");
    }

    @Test
    void differentRulesAreNamed() {
        Rules other = Game.rules().add(Tag.of("Extra")).tickRate(30).build();

        assertThat(refusal(Game.server(), GameClient.builder(other)))
                .isEqualTo("the client's rules differ from the server's: the tick rate is not the same;"
                        + " tag 'Extra' is only on the client");
    }

    @Test
    void aDifferentGameVersionIsNamed() {
        assertThat(refusal(Game.server().gameVersion("1.2"), Game.client().gameVersion("1.1")))
                .isEqualTo("the server runs version '1.2' of the game, and the client '1.1'");
    }

    @Test
    void aFullServerRefusesUntilSomeoneLeaves() {
        SimulatedMatch match = SimulatedMatch.start(1, Game.server().maxPlayers(1));
        SimulatedClient ann = match.join(FAR);

        assertThatThrownBy(() -> match.join(FAR)).hasMessageContaining("the server is full");
        ann.client().close();
        match.run(ofSeconds(1));

        assertThat(match.join(FAR).player().id()).isEqualTo(2);
        assertThat(match.server().counters().refusals()).isEqualTo(1);
    }

    @Test
    void noMoreThanTheLimitAwaitTheAuthenticator() {
        AtomicInteger asked = new AtomicInteger();
        SimulatedMatch match = SimulatedMatch.start(1, Game.server().authenticator(token -> {
            asked.incrementAndGet();
            return new CompletableFuture<>();
        }));
        ByteBuffer hello = new Hello(RULES.fingerprint(), "", "", "", "").encode();
        IntStream.range(0, 300).forEach(i -> match.network().connect(LOCAL).sendMessage(hello));

        match.run(ofSeconds(1));

        assertThat(asked).hasValue(256);
    }

    @Test
    void aServerSeedsItsWorldUnpredictablyUnlessATestFixesIt() {
        assertThat(draws(Game.server())).isNotEqualTo(draws(Game.server()));
        assertThat(draws(Game.server().seed(5))).isEqualTo(draws(Game.server().seed(5)));
    }

    @Test
    void aSettingOutOfRangeIsRefusedWithItsRange() {
        assertThatThrownBy(() -> Game.server().maxPlayers(0))
                .hasMessage("maxPlayers must be from 1 to 10000, but was 0.");
        assertThatThrownBy(() -> Game.server().timeout(Duration.ZERO)).hasMessageContaining("from 1 to 120 seconds");
        assertThatThrownBy(() -> Game.client().token("x".repeat(8193))).hasMessageContaining("at most 8192 bytes");
        assertThatThrownBy(() -> GameServer.builder(World.create(RULES)).data("map"))
                .hasMessageContaining("World.builder");
    }

    private static List<Float> draws(ServerBuilder builder) {
        World world = builder.start(new SimulatedNetwork(1).transport()).world();
        return List.of(world.random(), world.random(), world.random());
    }

    private static String refusal(ServerBuilder server, ClientBuilder settings) {
        SimulatedMatch match = SimulatedMatch.start(1, server);
        GameClient client = match.connect(FAR, settings).client();
        match.runUntil(() -> client.status() != ClientStatus.CONNECTING, ofSeconds(15));
        assertThat(match.server().players()).isEmpty();
        return client.closeReason();
    }
}
