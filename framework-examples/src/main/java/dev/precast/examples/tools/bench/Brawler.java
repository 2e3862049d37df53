package dev.precast.examples.tools.bench;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.prediction.Misprediction;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Like a {@link Dasher}, 20 ticks ahead of the server, among eleven shared rivals who walk, aim and punch. Their input is new in
 * every snapshot, so each frame replays all twelve.
 */
final class Brawler {
    static final int LEAD_TICKS = 20;

    private static final int BYTES = 10_000;

    private final SharedFight fight = new SharedFight();
    private final ServerSession session = new ServerSession(fight.world, 1);
    private final ClientReplica replica = new ClientReplica(SharedFight.RULES);
    private final List<SharedFight.Hands> hands = new ArrayList<>();
    private long ticks;

    Brawler() {
        session.control(fight.spawn());
        List<Actor> rivals =
                Stream.generate(fight::spawn).limit(SharedFight.FIGHTERS - 1).toList();
        rivals.forEach(rival -> hands.add(new SharedFight.Hands(rival, rival.controller(), hands.size(), false)));
        session.setSharing(rivals.size(), true);
        session.chooseRelevant(interest -> rivals.forEach(rival -> interest.add(rival, 1)));
        replica.readSnapshot(session.writeSnapshot(BYTES));
        replica.setAlwaysRollingBack(true);
        hands.add(new SharedFight.Hands(requireNonNull(replica.actor()), replica.controller(), hands.size(), false));
        for (int i = 0; i < LEAD_TICKS; i++) {
            predict();
        }
        // Play until the fight is under way, so that the checks hold however few frames are timed.
        for (int i = 0; i < 300; i++) {
            play();
            tick();
        }
    }

    /** The game's part of a frame. */
    void play() {
        for (int i = 0; i < hands.size(); i++) {
            hands.get(i).play();
        }
    }

    /** Like {@link #play}, with no punches, so that nothing starts or lands. */
    void steer() {
        hands.forEach(SharedFight.Hands::steer);
    }

    /** The library's part: a predicted tick, the server's tick, its snapshot, and the replay. */
    void tick() {
        predict();
        fight.world.step();
        replica.readSnapshot(session.writeSnapshot(BYTES));
        session.acknowledge(replica.snapshotTick());
        replica.present(1, (double) fight.world.tick(), 1.0 / 60);
        ticks++;
    }

    private void predict() {
        replica.step();
        session.readInput(replica.writeInput(1, BYTES));
    }

    void verify() {
        fight.verify();
        Work.require(replica.rollbacks() >= ticks, "a frame did not roll back");
        Work.requireCount(replica.tick() - replica.snapshotTick(), LEAD_TICKS, "the length of a replay");
        Work.requireCount(
                fight.world.actors().stream()
                        .filter(actor -> replica.predicts(actor.id()))
                        .count(),
                SharedFight.FIGHTERS,
                "the number predicted");
        Work.requireCount(
                replica.corrections(Misprediction.Cause.UNEXPLAINED), 0, "the number of unexplained corrections");
    }
}
