package dev.precast.examples.tools.soak;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.id.ActorId;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.client.GameClient;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.world.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One match of one seed: a faulty phase, a healed one, and the checks that follow. */
final class Trial {
    private static final Duration PATIENCE = ofSeconds(20);
    private static final Duration LULL = ofMillis(300);
    private static final Duration GLANCE = ofMillis(200);
    private static final Duration KILL_CAM = ofSeconds(1);
    private static final int KEY_WRAP = 1 << 16;

    /** Ticks are cut to 16 and to 32 bits on the wire, and a float cannot count past 2^24. */
    private static final List<Long> TICK_WRAPS = List.of(1L << 15, 1L << 16, 1L << 24, 1L << 31, 1L << 32, 1L << 40);

    final Journal journal;
    private final Dice dice;
    private final Kit kit;

    /** The rules that the server may be retuned to, and that clients may start with. */
    private final List<Rules> tunings;

    /** Null in a twin run, whose recording nobody would play. */
    private final @Nullable Archivist archivist;

    private final boolean alwaysRollingBack;
    private final float secret;
    private final World world;
    private final Accounts accounts;
    private final Truth truth;
    private final Director director;
    private final SimulatedMatch match;
    private final Weather weather;
    private final List<Seat> seats = new ArrayList<>();

    /**
     * Neither {@code alwaysRollingBack} nor {@code secret} may change anything that a client hears, shows or receives.
     */
    Trial(long seed, Kit kit, List<Rules> tunings, boolean alwaysRollingBack, float secret) {
        this.tunings = tunings;
        this.kit = kit;
        this.alwaysRollingBack = alwaysRollingBack;
        this.secret = secret;
        dice = new Dice(seed).split();
        journal = new Journal(this::serverTick);
        accounts = new Accounts(kit, journal);
        truth = new Truth(kit, journal);
        long startTick = dice.chance(0.5) ? 0 : dice.pick(TICK_WRAPS) - dice.between(1, 4 * kit.tickRate);
        world = World.builder(kit.rules)
                .seed(seed)
                .startTick(startTick)
                .rewindLimit(kit.lasting(kit.rewindTicks))
                .data(accounts)
                .build();
        dice.maybe(0.2, () -> world.addListener(new Mischief()));
        world.addListener(truth);
        world.addListener(truth.hits);
        world.addSystem(accounts::balance);
        director = new Director(dice.split(), kit, world, accounts, journal, secret, false);
        archivist = alwaysRollingBack ? null : new Archivist(world, journal);
        match = SimulatedMatch.start(seed, director.server().liveTuning().killCams(KILL_CAM));
        // Some kits run into a limit on purpose. Truth.judge tells those faults from real ones.
        match.tolerateFaults();
        ExplanationCheck explanations = new ExplanationCheck("server", journal);
        match.afterEachFrame(() -> {
            explanations.afterFrame(world.actors(), actor -> true);
            seats.forEach(Seat::afterFrame);
        });
        weather = new Weather(dice.split(), match, journal);
    }

    private long serverTick() {
        return world.tick();
    }

    void runFaultyPhase() {
        join(false);
        dice.maybe(0.02, () -> useUpKeys(seats.get(0)));
        dice.maybe(0.6, () -> join(false));
        dice.maybe(0.15, () -> join(true));
        Forger forger = dice.chance(0.25) ? new Forger(dice.split(), kit, world, director.spawnHero()) : null;
        Peeker peeker = kit.fights && dice.chance(0.3)
                ? new Peeker(dice.split(), kit, world, journal, director::spawnHero, secret)
                : null;
        Duration end = match.now().plus(dice.millis(3000, dice.chance(0.9) ? 6000 : 15_000));
        while (match.now().compareTo(end) < 0 && journal.failure() == null) {
            Duration frame = weather.nextFrame();
            double seconds = frame.toNanos() / 1e9;
            weather.strike(seats, seconds);
            List<Long> audience = seats.stream()
                    .filter(seat -> seat.client.status() == ClientStatus.PLAYING)
                    .map(seat -> seat.client.playerId())
                    .toList();
            director.play(match.server(), audience, seconds);
            dice.maybe(tunings.size() > 1 ? seconds : 0, this::retune);
            dice.maybe(
                    match.server().players().isEmpty() ? 0 : seconds * (kit.hasTeams ? 0.3 : 0.1), this::sendKillCam);
            dice.maybe(seats.size() < 4 ? seconds * 0.1 : 0, () -> join(false));
            dice.maybe(seats.size() < 5 ? seconds * 0.12 : 0, this::logInAgain);
            dice.maybe(
                    seats.size() > 1 ? seconds * 0.03 : 0,
                    () -> seats.get(seats.size() - 1).quit());
            seats.forEach(seat -> seat.play(seconds));
            if (forger != null) {
                forger.play(seconds);
            }
            if (peeker != null) {
                peeker.play(seconds);
            }
            match.step(frame);
        }
        if (peeker != null) {
            peeker.leave();
        }
        if (forger != null) {
            forger.leave();
        }
    }

    private void retune() {
        journal.note("director", "retunes", "from tick", match.server().retune(dice.pick(tunings)));
    }

    private void sendKillCam() {
        // Naming the veiled actor would rightly show where a hidden value has put it.
        ActorId[] alsoShown = world.actors().stream()
                .filter(actor -> !actor.archetype().equals(Fights.VEILED) && dice.chance(0.5))
                .map(Actor::id)
                .toArray(ActorId[]::new);
        dice.pick(match.server().players()).sendKillCam(KILL_CAM, alsoShown);
    }

    private void join(boolean tampers) {
        connect(tampers, tampers || dice.chance(0.3) ? "" : "account " + (seats.size() + 1));
    }

    /** Another client logs in as a player who is playing, is away or has left. */
    private void logInAgain() {
        Seat first = dice.pick(seats);
        if (!first.identity.isEmpty()) {
            journal.note("weather", "logs in again as", first.identity, "");
            dice.maybe(0.4, first::quit);
            first.sharesIdentity = true;
            connect(false, first.identity).sharesIdentity = true;
        }
    }

    private Seat connect(boolean tampers, String identity) {
        Rules built = dice.pick(tunings);
        ClientBuilder settings = GameClient.builder(built.equals(kit.rules) ? kit.clientRules : built)
                .token(identity)
                .inputDelay(weather.inputDelay())
                .onKillCam(recording ->
                        World.builder(kit.rules).buildPlayback(recording).step(kit.tickRate));
        SimulatedClient client = match.connect(weather.link(), settings.timeout(dice.millis(2000, 5000)));
        client.client().setAlwaysRollingBack(alwaysRollingBack);
        Seat seat =
                new Seat("client " + (seats.size() + 1), identity, client, tampers, dice.split(), kit, journal, truth);
        seats.add(seat);
        return seat;
    }

    /** Brings a player's keys close to where their low bits wrap. Each reconnect skips 256 of them. */
    private void useUpKeys(Seat seat) {
        seat.simulated.setConditions(LinkConditions.perfect());
        seat.reconnect();
        match.run(ofSeconds(1));
        for (int left = KEY_WRAP / 256 - 1; left > 0; left--) {
            seat.reconnect();
            match.step(Duration.ZERO);
        }
        match.run(ofSeconds(2), () -> {
            for (int left = 8; left > 0 && seat.presses.lastKey() < KEY_WRAP - 20; left--) {
                seat.client.controller().press(Kit.TAP);
            }
        });
        seat.simulated.setConditions(weather.link());
    }

    /** Heals every fault, lets go of every key, and waits for the game to come to rest. */
    void runHealedPhase() {
        journal.note("weather", "heals", "every", "fault");
        match.heal();
        seats.forEach(Seat::rest);
        // Until an acknowledgement has made the round trip, the server may still time a client out for the outage.
        long healed = world.tick() + kit.tickRate * 3L / 2;
        waitFor(() -> {
            director.rest();
            return seats.stream().allMatch(seat -> seat.isInTouch(healed) && seat.isSettled())
                    && director.leftover() == null;
        });
        for (Seat seat : seats) {
            journal.require(seat.isInTouch(healed), Invariant.CONVERGENCE, () -> seat.name + " is out of touch");
        }
        String leftover = director.leftover();
        journal.require(leftover == null, Invariant.ONE_END, () -> leftover + " is left behind");
        seats.forEach(Seat::checkSettled);
        waitForBacklogs();
    }

    /** Waits until no more despawned actors arrive. While those fill a client's budget, it shows the others late. */
    private void waitForBacklogs() {
        waitFor(() -> {
            long before = arrivals();
            match.run(LULL);
            return arrivals() == before;
        });
    }

    private long arrivals() {
        return seats.stream().mapToLong(seat -> seat.scene.arrivals()).sum();
    }

    private void waitFor(BooleanSupplier done) {
        Duration deadline = match.now().plus(PATIENCE);
        while (!done.getAsBoolean() && journal.failure() == null && match.now().compareTo(deadline) < 0) {
            match.run(GLANCE);
        }
    }

    /** Compares every client with the server, and then empties the world and runs the final checks. */
    void checkOutcome() {
        match.run(ofSeconds(1));
        List<String> differences = match.differences();
        journal.require(differences.isEmpty(), Invariant.CONVERGENCE, () -> String.join("; ", differences));
        for (Seat seat : seats) {
            ActorView own = seat.client.actor();
            Long since = own == null ? null : director.controlledAfter(own.id());
            if (own != null && since != null && seat.hasStayed()) {
                seat.shots.checkNoneMissed(own.id(), since);
                seat.hits.checkNoneMissed(truth.hits, own.id(), since);
            }
        }
        for (Seat seat : seats) {
            journal.require(
                    seat.client.status() != ClientStatus.PLAYING
                            || seat.client
                                    .rules()
                                    .fingerprint()
                                    .equals(world.rules().fingerprint()),
                    Invariant.CONVERGENCE,
                    () -> seat.name + " has other numbers");
        }
        requireNonNull(archivist).check(dice.split(), kit);
        List.copyOf(world.actors()).forEach(Actor::despawn);
        // The server's listeners need a frame, even if no client is left to wait for.
        match.step();
        waitFor(() -> seats.stream().allMatch(this::hasHeardAll));
        for (Seat seat : seats) {
            journal.require(
                    seat.client.scene().actors().isEmpty(),
                    Invariant.CONVERGENCE,
                    () -> seat.name + " still shows actors that are gone");
            seat.checkSettled();
            seat.shots.checkNoneInvented();
            seat.hits.checkNoneInvented(truth.hits);
            if (seat.hasStayed()) {
                seat.shots.checkBeacons(director.beacons.dueTo(seat.client.playerId()));
            }
        }
        truth.check(accounts);
    }

    /** An empty scene is not enough: actors from a backlog enter and leave within one frame. */
    private boolean hasHeardAll(Seat seat) {
        return seat.client.scene().actors().isEmpty()
                && (!seat.hasStayed() || seat.shots.hasPlayedBeacons(director.beacons.dueTo(seat.client.playerId())));
    }
}
