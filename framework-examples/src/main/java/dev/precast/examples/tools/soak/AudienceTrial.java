package dev.precast.examples.tools.soak;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.world.MatchRecorder;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A short match on perfect links with a snapshot in every tick, so that each client gets all that it may see. Its
 * recording and its kill cams are then compared with what the clients showed.
 */
final class AudienceTrial {
    private static final Duration LENGTH = ofMillis(1500);
    private static final Duration KEPT = ofSeconds(3);

    final Journal journal;
    private final Dice dice;
    private final Kit kit;
    private final Readings readings;
    private final World world;
    private final Director director;
    private final SimulatedMatch match;
    private final Witness witness;

    AudienceTrial(long seed, Dice dice, Kit kit, Readings readings) {
        this.dice = dice;
        this.kit = kit;
        this.readings = readings;
        journal = new Journal(this::serverTick);
        Accounts accounts = new Accounts(kit, journal);
        world = World.builder(kit.rules).seed(seed).data(accounts).build();
        world.addListener(new Truth(kit, journal));
        world.addListener(new SceneWatch("server", journal));
        world.addSystem(accounts::balance);
        director = new Director(dice.split(), kit, world, accounts, journal, 1, true);
        match = SimulatedMatch.start(
                seed,
                director.server()
                        .snapshotRate(kit.tickRate)
                        .bytesPerSecond(1_000_000)
                        .killCams(KEPT));
        match.tolerateFaults();
        witness = new Witness(match, dice.split(), kit, readings, journal);
    }

    private long serverTick() {
        return world.tick();
    }

    void run() {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        MatchRecorder recorder = world.record(file, Runnable::run);
        world.addSystem(
                ignored -> match.server().players().forEach(player -> witness.noteRights(player, director.beacons)));
        world.addListener(new ActorListener() {
            @Override
            public void onEnter(ActorView actor) {
                witness.noteSpawn(actor, world.tick());
            }

            @Override
            public void onLeave(ActorView actor) {
                witness.despawnedAt.put(actor.id(), world.tick());
            }
        });
        match.afterEachFrame(witness::afterFrame);
        match.run(ofMillis(300));
        long firstTick = world.tick();
        // With two frames to a tick, the client's view passes through every tick.
        Duration frame = ofSeconds(1).dividedBy(2L * kit.tickRate);
        double seconds = frame.toNanos() / 1e9;
        for (long left = LENGTH.dividedBy(frame); left > 0; left--) {
            director.play(match.server(), List.of(), seconds);
            match.server().players().forEach(witness::noteBetweenTicks);
            witness.play(seconds);
            match.step(frame);
        }
        director.rest();
        match.run(ofMillis(100));
        long lastTick = world.tick();
        Set<ActorId> named = new HashSet<>();
        witness.rights
                .values()
                .forEach(rights -> named.addAll(rights.standings().keySet()));
        named.removeIf(id -> id.value() % 3 == dice.between(0, 2));
        match.server().players().forEach(player -> player.sendKillCam(KEPT, named.toArray(new ActorId[0])));
        for (int left = kit.tickRate;
                left > 0 && (witness.client.viewTick() < lastTick + 2 || witness.killCams.isEmpty());
                left--) {
            match.step(frame);
            match.step(frame);
        }
        recorder.close();
        Recording recording = Recording.of(file.toByteArray());
        AudienceCheck check = new AudienceCheck(dice, kit, readings, journal, witness, firstTick, lastTick);
        check.live();
        check.team(recording);
        check.player(recording);
        journal.require(
                witness.killCams.size() == 1,
                Invariant.AUDIENCE,
                () -> "the client got " + witness.killCams.size() + " kill cams");
        witness.killCams.forEach(killCam -> check.killCam(killCam, named));
    }
}
