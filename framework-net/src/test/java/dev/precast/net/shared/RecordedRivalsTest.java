package dev.precast.net.shared;

import static dev.precast.net.shared.Ring.FAR;
import static dev.precast.net.shared.Ring.HEALTH;
import static dev.precast.net.shared.Ring.JAB;
import static dev.precast.net.shared.Ring.STUN;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.client.GameClient;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecordedRivalsTest {
    private static final Tag PLOTTING = Tag.of("Plotting");

    private final Ring ring =
            new Ring(7, FAR, Ring.rules().teamOnly(PLOTTING), server -> server.killCams(ofSeconds(2)));
    private final Rules rules = ring.match.world().rules();
    private final ActorId rival = ring.right.serverActor().id();

    /** Returns as soon as the rival is hurt on the server. */
    private void jab() {
        ring.right.serverActor().addTag(PLOTTING);
        ring.left.controller().press(JAB);
        ring.match.runUntil(() -> ring.right.serverActor().get(HEALTH) < 1000, ofSeconds(1));
    }

    private static void assertIsStunnedAndKeepsItsSecret(ActorView fighter) {
        assertThat(fighter.get(HEALTH)).isEqualTo(990);
        assertThat(fighter.stacks(STUN)).isOne();
        assertThat(fighter.ability(JAB).isGranted()).isTrue();
        assertThat(fighter.canRead(PLOTTING)).isFalse();
    }

    @Test
    void aPlayersPlaybackShowsARivalInThePresentWithAllThatTheClientKnew() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        MatchRecorder recorder = ring.match.world().record(file, Runnable::run);
        ring.match.run(ofMillis(500));
        jab();
        long blow = ring.match.world().tick();
        ring.settle();
        recorder.close();

        Playback playback = World.builder(rules).buildPlayback(Recording.of(file.toByteArray()));
        playback.showPlayer(ring.left.player().id());
        playback.seek(blow - 1);
        assertThat(playback.find(rival).get(HEALTH)).isEqualTo(1000);
        playback.step(1);
        assertIsStunnedAndKeepsItsSecret(playback.find(rival));
    }

    @Test
    void aKillCamThatIsSentAtTheBlowEndsWithIt() {
        List<Recording> clips = new ArrayList<>();
        SimulatedClient watcher = ring.match.join(FAR, GameClient.builder(rules).onKillCam(clips::add));
        ring.settle();
        jab();
        watcher.player().sendKillCam(ofSeconds(1));
        ring.settle();

        Playback playback = World.builder(rules).buildPlayback(clips.get(0));
        playback.step(60);
        assertThat(clips.get(0).ticks()).isEqualTo(60);
        assertIsStunnedAndKeepsItsSecret(playback.find(rival));
    }
}
