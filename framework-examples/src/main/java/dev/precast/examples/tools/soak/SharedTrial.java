package dev.precast.examples.tools.soak;

import static java.time.Duration.ofSeconds;

import dev.precast.ability.Actor;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.variable.Payload;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A short fight of shared heroes in which every client predicts every actor, and the server's game does nothing. In the
 * main trial, nearly any correction can be blamed on some fault. Here almost none can, so a replay with the server's
 * input must give the server's result.
 */
final class SharedTrial {
    private static final Duration LENGTH = ofSeconds(2);

    final Journal journal;
    private final Dice dice;
    private final Kit kit;
    private final World world;
    private final SimulatedMatch match;
    private final Truth truth;

    SharedTrial(long seed, Dice dice, Kit kit) {
        this.dice = dice;
        this.kit = kit;
        journal = new Journal(this::serverTick);
        truth = new Truth(kit, journal);
        world = World.builder(kit.rules)
                .seed(seed)
                .data(new Accounts(kit, journal))
                .build();
        world.addListener(truth);
        match = SimulatedMatch.start(
                seed,
                GameServer.builder(world)
                        .maxPredictedActors(256)
                        .bytesPerSecond(1_000_000)
                        .onJoin(player -> player.control(spawnHero())));
        match.tolerateFaults();
    }

    private long serverTick() {
        return world.tick();
    }

    private Actor spawnHero() {
        return world.spawn(kit.hero, Payload.of(Vocabulary.X, (float) dice.real(-2, 2)));
    }

    void run() {
        Actor bot = spawnHero();
        Hands botHands = new Hands(dice.split(), kit);
        List<Seat> seats = new ArrayList<>();
        for (int place = 1; place <= 2; place++) {
            LinkConditions link =
                    LinkConditions.perfect().withRoundTrip(dice.millis(0, 200)).withJitter(dice.millis(0, 10));
            SimulatedClient client =
                    match.connect(link, GameClient.builder(kit.clientRules).inputDelay(dice.millis(0, 60)));
            seats.add(new Seat("client " + place, "", client, false, dice.split(), kit, journal, truth));
        }
        match.afterEachFrame(() -> seats.forEach(Seat::afterFrame));
        match.run(LENGTH, () -> {
            botHands.play(bot.controller(), world, 1.0 / kit.tickRate);
            seats.forEach(seat -> seat.playAlone(1.0 / kit.tickRate));
        });
    }
}
