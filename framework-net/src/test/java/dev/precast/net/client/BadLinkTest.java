package dev.precast.net.client;

import static dev.precast.net.testing.Game.AWFUL;
import static dev.precast.net.testing.Game.BEAM;
import static dev.precast.net.testing.Game.BOLT;
import static dev.precast.net.testing.Game.BURSTY;
import static dev.precast.net.testing.Game.DASH;
import static dev.precast.net.testing.Game.FAR;
import static dev.precast.net.testing.Game.HEALTH;
import static dev.precast.net.testing.Game.HERO;
import static dev.precast.net.testing.Game.LOCAL;
import static dev.precast.net.testing.Game.MANA;
import static dev.precast.net.testing.Game.MOVE;
import static dev.precast.net.testing.Game.STATUE;
import static dev.precast.net.testing.Game.STUN;
import static dev.precast.net.testing.Game.TYPICAL;
import static dev.precast.net.testing.Game.X;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Actor;
import dev.precast.ability.Reasons;
import dev.precast.actor.Progress;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.ServerCounters;
import dev.precast.net.testing.Game;
import dev.precast.net.testing.Journal;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Outcome;
import dev.precast.shape.ChannelAbility;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadLinkTest {
    private final SimulatedMatch match = SimulatedMatch.start(2, Game.server());

    @Test
    void noReleaseGoesMissingAtTenPercentLoss() {
        SimulatedClient ann = match.join(TYPICAL.withLoss(10, 1));
        Progress onServer = ann.serverActor().ability(BEAM).activation();

        for (int i = 0; i < 300; i++) {
            ann.controller().press(BEAM);
            match.run(ofMillis(400));
            assertThat(onServer.isRunning()).isTrue();
            ann.controller().release(BEAM);
            match.run(ofMillis(400));
            assertThat(onServer.isRunning()).isFalse();
        }
    }

    @Test
    void theFrameInWhichInputStopsSurvivesLoss() {
        SimulatedClient ann = match.join(FAR);
        Journal journal = Journal.of(ann);
        ann.controller().set(MOVE, 1);
        match.run(ofSeconds(1));

        ann.controller().set(MOVE, 0);
        ann.link().dropNextUp(1);
        match.run(ofSeconds(1));

        assertThat(ann.serverActor().get(X)).isCloseTo(6, within(0.11f));
        assertThat(journal.mispredictions).isEmpty();
    }

    @Test
    void aLagSpikeThatResetsTheClockWhileAKeyIsHeldJamsNothing() {
        SimulatedClient ann = match.join(LOCAL);
        ann.controller().press(BEAM);
        ann.controller().set(MOVE, 1);
        match.run(ofSeconds(1));

        ann.setConditions(LOCAL.withRoundTrip(ofMillis(900)));
        match.run(ofSeconds(2));
        assertThat(ann.client().counters().clockJumps()).isPositive();
        ann.setConditions(LOCAL);
        match.run(ofMillis(200));
        ann.controller().release(BEAM);
        ann.controller().set(MOVE, 0);
        match.assertConverges();

        float stoppedAt = ann.serverActor().get(X);
        assertThat(ann.serverActor().has(ChannelAbility.CHANNELING)).isFalse();
        assertThat(ann.controller().press(BEAM).isSent()).isTrue();
        match.run(ofSeconds(1));
        assertThat(ann.serverActor().has(ChannelAbility.CHANNELING)).isTrue();
        assertThat(ann.serverActor().get(X)).isEqualTo(stoppedAt);
    }

    @Test
    void anActionThatEverySnapshotConfirmsAgainGetsOneVerdict() {
        SimulatedClient ann = match.join(FAR.withDuplicates(50));
        Journal journal = Journal.of(ann);
        ann.controller().press(DASH);
        match.run(ofMillis(50));

        ann.link().setConditions(FAR.withLoss(100, 1), FAR.withDuplicates(50));
        match.run(ofMillis(900));
        match.assertConverges();

        assertThat(journal.outcomes).singleElement().matches(Outcome::isAccepted);
        assertThat(journal.cues).containsExactly("played", "confirmed");
    }

    @Test
    void pastTheHistoryAClientSaysSoAndRefusesPressesAndStillGetsItsOutcomes() {
        SimulatedClient ann = match.join(FAR);
        Journal journal = Journal.of(ann);
        ann.setConditions(FAR.withLoss(100, 1));
        ann.controller().press(DASH);

        match.run(ofSeconds(4));
        assertThat(ann.client().isStalled()).isTrue();
        assertThat(ann.controller().press(DASH).refusal().has(Reasons.NO_CONNECTION))
                .isTrue();
        match.assertConverges();

        assertThat(journal.stalls).containsExactly(true, false);
        assertThat(journal.outcomes)
                .singleElement()
                .matches(outcome -> outcome.refusal().has(Reasons.TOO_LATE));
        assertThat(journal.cues).containsExactly("played", "cancelled");
        assertThat(ann.player().counters().rejectionsByReason()).containsEntry(Reasons.TOO_LATE, 1L);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPauseLongerThanTheTimeoutIsNotBlamedOnThePeer(boolean onServer) {
        SimulatedMatch patient = SimulatedMatch.start(3, Game.server().timeout(ofSeconds(onServer ? 2 : 60)));
        SimulatedClient ann = patient.join(FAR, Game.client().timeout(ofSeconds(onServer ? 60 : 2)));
        ann.controller().set(MOVE, 1);

        (onServer ? patient.serverMachine() : ann.machine()).freeze(ofSeconds(20));
        Journal journal = Journal.of(ann);
        patient.run(ofSeconds(22));

        assertThat(ann.client().closeReason()).isNull();
        assertThat(patient.server().counters().skippedTicks() > 0).isEqualTo(onServer);
        patient.assertConverges();
        assertThat(journal.stalls).isEqualTo(onServer ? List.of(true, false) : List.of());
    }

    @Test
    void aSpeedBuffThatStartsAndEndsWhileMovingNeedsNoCorrection() {
        SimulatedClient ann = match.join(FAR.withJitter(ofMillis(10)));
        Journal journal = Journal.of(ann);
        ann.controller().set(MOVE, 1);
        match.run(ofSeconds(1));

        ann.controller().press(DASH);
        match.run(ofSeconds(1));

        assertThat(ann.actor().get(X)).isCloseTo(12 + 24 * 0.15f, within(0.5f));
        assertThat(journal.mispredictions).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {(1L << 16) - 200, (1L << 31) - 200, (1L << 32) - 200, (1L << 44) - 200})
    void theLowBitsOfTheTickWrapUnnoticed(long startTick) {
        World world = World.builder(Game.RULES).startTick(startTick).build();
        SimulatedMatch old =
                SimulatedMatch.start(1, GameServer.builder(world).onJoin(player -> player.control(world.spawn(HERO))));
        SimulatedClient ann = old.join(FAR);
        Journal journal = Journal.of(ann);

        old.run(ofSeconds(15), () -> ann.controller().press(DASH));
        old.assertConverges();

        assertThat(journal.accepted()).isEqualTo(50);
        assertThat(journal.mispredictions).isEmpty();
    }

    @Test
    void aCommitAtTheEndOfACastIsPredictedWithNoCorrection() {
        SimulatedClient ann = match.join(FAR);
        Journal journal = Journal.of(ann);

        ann.controller().press(BOLT);
        match.runUntil(() -> ann.actor().get(MANA) < 1_000_000, ofSeconds(1));

        assertThat(ann.serverActor().get(MANA)).isEqualTo(1_000_000);
        match.assertConverges();
        assertThat(ann.serverActor().get(MANA)).isEqualTo(999_990);
        assertThat(journal.mispredictions).isEmpty();
    }

    @Test
    void theAuthorityCompletesEachOfTenThousandCastsOnceUnderJitter() {
        SimulatedClient ann = match.join(FAR.withJitter(ofMillis(50)).withDuplicates(5));
        Journal journal = Journal.of(ann);
        Actor target = match.world().spawn(STATUE);
        Payload atTarget = Payload.targeting(target.id());

        while (journal.presses.size() < 10_000) {
            ann.controller().press(BOLT, atTarget);
            match.step();
        }
        match.assertConverges();

        assertThat(journal.accepted()).isEqualTo(10_000);
        assertThat(target.get(HEALTH)).isEqualTo(990_000);
        assertThat(ann.serverActor().get(MANA)).isEqualTo(900_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 30, 60, 144, 240})
    void everyKeyGetsOneOutcomeAndClientsConvergeAtAnyTickRate(int tickRate) {
        SimulatedMatch rough = SimulatedMatch.start(
                tickRate, Game.server(Game.rules().tickRate(tickRate).build(), HERO));
        SimulatedClient ann = rough.join(AWFUL.withDuplicates(5).withReordering(5));
        SimulatedClient bob = rough.join(BURSTY.withRoundTrip(ofMillis(700)));
        Journal journal = Journal.of(ann);
        Random random = new Random(tickRate);

        rough.run(ofSeconds(60), () -> {
            ann.controller().press(DASH);
            bob.controller().set(MOVE, random.nextInt(3) - 1);
            if (random.nextInt(3 * tickRate) == 0) {
                ann.serverActor().applyToSelf(STUN);
            }
        });
        rough.assertConverges();

        assertThat(journal.outcomes).extracting(Outcome::key).containsExactlyInAnyOrderElementsOf(journal.presses);
        assertThat(journal.accepted()).isBetween(100L, journal.presses.size() - 1L);
        ServerCounters totals = rough.server().counters();
        assertThat(totals.presses() - totals.rejections()).isEqualTo(journal.accepted());
        assertThat(ann.player().counters().rollbacks())
                .isPositive()
                .isEqualTo(ann.client().counters().rollbacks());
    }
}
