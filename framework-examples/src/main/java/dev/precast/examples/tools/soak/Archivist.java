package dev.precast.examples.tools.soak;

import dev.precast.actor.Scene;
import dev.precast.cue.Cue;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Playback;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Records a trial, and compares the playback with the world's state at each tick. */
final class Archivist {
    private static final int SEEKS = 6;

    private final World world;
    private final Journal journal;
    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final MatchRecorder recorder;
    private final Map<Long, Long> digests = new HashMap<>();

    /** Create it after every other system has been added. */
    Archivist(World world, Journal journal) {
        this.world = world;
        this.journal = journal;
        recorder = world.record(file, Runnable::run);
        world.addSystem(ignored -> digests.put(world.tick(), digestOf(world)));
    }

    private static long digestOf(Scene scene) {
        return scene.actors().stream().mapToLong(SceneWatch::digestOf).sum();
    }

    void check(Dice dice, Kit kit) {
        recorder.close();
        Recording recording = Recording.of(file.toByteArray());
        journal.require(
                recording.isComplete() && recording.ticks() == digests.size(),
                Invariant.RECORDED,
                () -> "the recording has " + recording.ticks() + " of " + digests.size() + " ticks");
        Playback playback = World.builder(dice.chance(0.5) ? kit.rules : recording.rules())
                .data(world.data(Accounts.class))
                .buildPlayback(recording);
        SceneWatch watch = new SceneWatch("playback", journal, kit.rules.all(Cue.class));
        playback.addListener(watch);
        for (int seek = 0; seek < SEEKS; seek++) {
            playback.seek(recording.firstTick() + dice.between(0, digests.size() - 1));
            playback.step(dice.between(-5, 20));
            watch.checkFrame(playback);
            journal.require(
                    Objects.equals(digests.get(playback.tick()), digestOf(playback)),
                    Invariant.RECORDED,
                    () -> "the playback differs at tick " + playback.tick());
        }
        playback.seek(0);
        if (recording.players().isEmpty() || dice.chance(0.3)) {
            playback.showTeam(dice.between(0, 2));
        } else {
            playback.showPlayer(dice.pick(recording.players()));
        }
        for (int frame = 0; frame < 40; frame++) {
            playback.update(dice.real(0, 0.2));
            watch.checkFrame(playback);
        }
    }
}
