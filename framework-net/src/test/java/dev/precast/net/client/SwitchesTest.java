package dev.precast.net.client;

import static dev.precast.net.testing.Game.DASH;
import static dev.precast.net.testing.Game.FAR;
import static dev.precast.net.testing.Game.LOCAL;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.net.internal.wire.Welcome;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.Journal;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.net.transport.Connection;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SwitchesTest {
    private final SimulatedMatch match = SimulatedMatch.start(1, Game.server());

    @Test
    void aPressShowsInOneTickWithPredictionAndAfterTheRoundTripWithout() {
        SimulatedClient ann = match.join(FAR);
        assertThat(ticksUntilADashShows(ann)).isEqualTo(1);

        ann.client().setPredicting(false);
        match.assertConverges();

        assertThat(ticksUntilADashShows(ann)).isBetween(9L, 16L);
    }

    @Test
    void alwaysRollingBackReplaysOnEverySnapshot() {
        SimulatedClient ann = match.join(FAR);
        ClientCounters counters = ann.client().counters();
        match.run(ofSeconds(2), () -> ann.controller().press(DASH));
        long before = counters.rollbacks();
        assertThat(before).isLessThan(2);

        ann.client().setAlwaysRollingBack(true);
        match.run(ofSeconds(2), () -> ann.controller().press(DASH));

        assertThat(counters.rollbacks() - before).isGreaterThan(50);
        match.assertConverges();
    }

    @Test
    void linkConditionsCanBeLaidOverAConnectionAndChangedWhilePlaying() {
        SimulatedClient ann = match.join(LOCAL);

        ann.client().setLinkConditions(LOCAL.withRoundTrip(ofMillis(300)));
        match.run(ofSeconds(10));
        assertThat(ann.client().counters().roundTripMillis()).isBetween(300.0, 360.0);

        ann.client().setLinkConditions(LOCAL);
        match.run(ofSeconds(10));
        assertThat(ann.client().counters().roundTripMillis()).isLessThan(30);
        match.assertConverges();
    }

    @Test
    void aListenerMayCloseItsClient() {
        SimulatedClient ann = match.join(FAR);
        Journal journal = Journal.of(ann);
        ann.client().addListener(new CueListener() {
            @Override
            public void onCuePlayed(CueEvent event) {
                ann.client().close();
            }
        });

        ann.controller().press(DASH);
        match.run(ofSeconds(1));

        assertThat(ann.client().status()).isEqualTo(ClientStatus.CLOSED);
        assertThat(ann.client().actor()).isNull();
        assertThat(journal.outcomes).hasSize(1);
        assertThat(match.server().players()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1, Double.NaN, Double.POSITIVE_INFINITY})
    void anImpossibleFrameTimeIsRefusedOnBothSides(double seconds) {
        GameClient client = match.join(LOCAL).client();

        assertThatThrownBy(() -> client.update(seconds)).hasMessageContaining("seconds since the last call");
        assertThatThrownBy(() -> match.server().update(seconds)).hasMessageContaining("seconds since the last call");
        match.assertConverges();
    }

    @Test
    void aServerThatNeverAnswersIsGivenUpOn() {
        SimulatedNetwork unserved = new SimulatedNetwork(1);
        GameClient client = Game.client().timeout(ofSeconds(1)).connect(() -> unserved.connect(LOCAL));

        IntStream.range(0, 21).forEach(frame -> client.update(0.1));

        assertThat(client.closeReason()).isEqualTo("the server did not answer");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "c0000000", "00000000ff", "40000000", "8000000000000000ffff00"})
    void aMalformedDatagramFromTheServerClosesTheClientWithAReason(String hex) {
        SimulatedNetwork network = new SimulatedNetwork(1);
        GameClient client = Game.client().connect(() -> network.connect(LOCAL));
        Connection server = network.transport().accept();
        server.sendMessage(new Welcome(1, 2, "").encode());

        server.sendDatagram(ByteBuffer.wrap(HexFormat.of().parseHex(hex)));
        client.update(0.01);

        assertThat(client.closeReason()).startsWith("the server broke the protocol: ");
        assertThat(server.closeReason()).isEqualTo(client.closeReason());
    }

    private long ticksUntilADashShows(SimulatedClient client) {
        long start = match.world().tick();
        client.controller().press(DASH);
        match.runUntil(() -> client.actor().ability(DASH).cooldown().isRunning(), ofSeconds(1));
        return match.world().tick() - start;
    }
}
