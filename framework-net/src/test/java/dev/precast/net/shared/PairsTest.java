package dev.precast.net.shared;

import static dev.precast.net.shared.Brawl.*;
import static dev.precast.net.shared.Ring.*;
import static dev.precast.prediction.Misprediction.Cause.*;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.ability.Tuning;
import dev.precast.effect.Magnitude;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.Player;
import dev.precast.net.server.Relevance;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.rules.Rules;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.*;
import org.junit.jupiter.params.provider.MethodSource;

/** Shared actors together with each other feature, in random fights on a rough link. */
@Tag("slow")
class PairsTest {
    static LongStream seeds() {
        return LongStream.rangeClosed(1, 3);
    }

    private static Actor either(Brawl brawl, SplittableRandom random) {
        return (random.nextBoolean() ? brawl.left : brawl.right).serverActor();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void hasteHitStopPhasesPoisonAndLifestealLeaveOnlyLateInputToCorrect(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH);
        brawl.fight(15, random -> {});

        brawl.assertSettled();
        brawl.assertEachCuePlayedOnce();
        assertThat(brawl.truth.cues).contains("ouch", "sizzle", "bang");
        assertThat(brawl.heardBy(brawl.left).mispredictions).allMatch(wrong -> wrong.cause() == LATE_INPUT);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void respawns(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH);
        brawl.fight(15, random -> either(brawl, random).respawn());

        brawl.assertSettled();
        brawl.assertEachCuePlayedOnce();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void effectsAndStatsFromTheServer(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH);
        brawl.fight(15, random -> {
            either(brawl, random).setBase(POWER, random.nextInt(1, 9));
            either(brawl, random).spec(POISON).applyTo(either(brawl, random).id());
        });

        brawl.assertSettled();
        brawl.assertEachCuePlayedOnce();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void teamsAndConcealment(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH, Brawl.rules().add(VANISH).concealedBy(CLOAKED), BRAWLER, server -> {});
        brawl.join(ROUGH, GameClient.builder(brawl.match.world().rules()));
        brawl.match.clients().forEach(client -> client.serverActor().grant(VANISH));
        brawl.fight(15, random -> {
            SimulatedClient client = brawl.match.clients().get(random.nextInt(3));
            if (random.nextBoolean()) {
                client.serverActor().setTeam(random.nextInt(3));
            } else {
                client.controller().press(VANISH);
            }
        });

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void relevance(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH, Brawl.rules(), BRAWLER, server -> server.relevance(Relevance.within(2)));
        brawl.spawn(BRAWLER, -2);
        brawl.fight(15, random -> {});

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void takingOverASharedNpcAndHandingItBack(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH);
        Actor[] free = {brawl.spawn(BRAWLER, 1)};
        brawl.match.run(ofSeconds(1));
        brawl.fight(15, random -> {
            Player player = (random.nextBoolean() ? brawl.left : brawl.right).player();
            Actor former = player.actor();
            player.control(free[0]);
            free[0] = former;
        });

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPetThatChangesOwner(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH);
        Actor pet = brawl.spawn(HERO, 1);
        brawl.match.run(ofSeconds(1));
        brawl.fight(15, random -> pet.setOwner(random.nextInt(3) == 0 ? null : either(brawl, random)));

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void reconnects(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH, Brawl.rules(), BRAWLER, server -> server.reconnectGrace(ofSeconds(10)));
        brawl.fight(15, random -> {
            if (brawl.left.client().status() == ClientStatus.PLAYING) {
                brawl.left.client().reconnect();
            }
        });

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
        assertThat(brawl.heardBy(brawl.right).net).isEqualTo(brawl.truth.net);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void saves(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH);
        World world = brawl.match.world();
        brawl.fight(15, random -> {
            Actor old = brawl.left.serverActor();
            brawl.left.player().control(world.restore(world.save(old)).actor());
            old.despawn();
        });

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void retunes(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH, tuned(300), BRAWLER, ServerBuilder::liveTuning);
        brawl.fight(
                15,
                random -> brawl.match
                        .server()
                        .retune(tuned(random.nextInt(100, 900)).build()));

        brawl.assertSettled();
        brawl.assertEachCuePlayedOnce();
    }

    private static Rules.Builder tuned(int millis) {
        return Brawl.rules()
                .add(
                        Tuning.of("heavy").withTimes(Map.of("wind-up", ofMillis(millis))),
                        Tuning.of("jab").withCooldown(JAB.cooldownTag(), Magnitude.of(ofMillis(millis))));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void sharedMonstersAgainstUnsharedHeroes(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH, Brawl.rules(), HERO, server -> {});
        brawl.spawn(BRAWLER, 1);
        brawl.spawn(BRAWLER, -1);
        brawl.match.run(ofSeconds(1));
        brawl.fight(15, random -> {});

        brawl.assertSettled();
        brawl.assertNoCuePlayedTwice();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRecordingAndAKillCamPlayEachCueOnce(long seed) {
        Brawl brawl = new Brawl(seed, ROUGH, Brawl.rules(), BRAWLER, server -> server.killCams(ofSeconds(15)));
        List<Recording> cams = new ArrayList<>();
        SimulatedClient third = brawl.join(
                ROUGH, GameClient.builder(brawl.match.world().rules()).onKillCam(cams::add));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MatchRecorder recorder = brawl.match.world().record(bytes, Runnable::run);
        brawl.match.run(ofSeconds(1));
        brawl.fight(5, random -> {});
        recorder.close();
        third.player().sendKillCam(ofSeconds(10));
        brawl.match.runUntil(() -> !cams.isEmpty(), ofSeconds(10));

        for (Recording recording : List.of(Recording.of(bytes.toByteArray()), cams.get(0))) {
            Playback playback = World.builder(recording.rules()).buildPlayback(recording);
            Ring.Heard played = new Ring.Heard();
            playback.addListener(played);
            while (!playback.isAtEnd()) {
                playback.step(1);
            }
            assertThat(played.net).isEqualTo(brawl.truth.net);
            assertThat(playback.find(brawl.left.serverActor().id()).get(VIGOUR))
                    .isEqualTo(brawl.left.serverActor().get(VIGOUR));
        }
        brawl.assertSettled();
    }
}
