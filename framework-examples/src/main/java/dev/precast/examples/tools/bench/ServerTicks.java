package dev.precast.examples.tools.bench;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.examples.abilities.Hero;
import dev.precast.net.client.ClientBuilder;
import dev.precast.net.client.GameClient;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.SimulatedNetwork;
import dev.precast.prediction.Hit;
import dev.precast.prediction.HitListener;
import dev.precast.world.Recording;
import dev.precast.world.World;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Times a server's ticks in a {@link Fight}, without the transport. Real clients play once, on the typical link. Fresh
 * servers then get the same datagrams in the same frames, so that the clients' work is in neither their time nor their
 * caches, and each must send exactly what the first one sent.
 */
final class ServerTicks {
    /** For joining, and for every history to fill. */
    private static final int SETTLING_TICKS = 160;

    private static final int RESTING_TICKS = 100;
    private static final int WITNESSES = 4;
    private static final int PUPPET_LEAD_TICKS = 15;
    private static final Duration TICK = Duration.ofNanos(Math.round(Fight.TICK_SECONDS * 1e9));

    private final int players;
    private final Supplier<Fight> fights;
    private final int ticks;
    private final Tape tape;
    private final long checksum;

    /** What a tick took, in microseconds, and the mean bytes that it allocated. */
    record Times(double mean, double p99, double allocatedBytes) {}

    private static final class HitCount implements HitListener {
        long landed;

        @Override
        public void onHitConfirmed(Hit hit) {
            landed++;
        }
    }

    /** Records the match. */
    ServerTicks(int players, int seen, int ticks) {
        this(() -> new Fight(seen), players, 0, ticks);
    }

    /** For more players than real clients would leave room for. A few real ones check what the server sends. */
    static ServerTicks onField(int players, int seen, int ticks) {
        return new ServerTicks(() -> Fight.onField(seen), players, players - WITNESSES, ticks);
    }

    /** The same match, with hits through {@code seen}. */
    static ServerTicks seeingOnField(int players, int seen, int ticks) {
        return new ServerTicks(() -> Fight.seeingOnField(seen), players, players - WITNESSES, ticks);
    }

    private ServerTicks(Supplier<Fight> fights, int players, int puppetCount, int ticks) {
        this.players = players;
        this.fights = fights;
        this.ticks = ticks;
        SimulatedNetwork network = new SimulatedNetwork(1);
        tape = new Tape(network.transport());
        Fight fight = fights.get();
        try (GameServer server = fight.server().start(tape)) {
            HitCount hits = new HitCount();
            server.world().addListener(hits);
            ClientBuilder settings = GameClient.builder(server.world().rules());
            List<Fighter> fighters = IntStream.range(0, players - puppetCount)
                    .mapToObj(i -> new Fighter(settings.connect(() -> network.connect(Fight.TYPICAL_LINK)), i)
                            .under(server.world().rules()))
                    .toList();
            Script script =
                    new Script(Fight.TYPICAL_LINK, puppetCount == 0 ? 0 : SETTLING_TICKS + ticks, fight.isSeeing);
            List<Puppet> puppets = IntStream.range(0, puppetCount)
                    .mapToObj(i ->
                            new Puppet(network.connect(Fight.TYPICAL_LINK), settings, script, i, PUPPET_LEAD_TICKS))
                    .toList();
            run(SETTLING_TICKS + ticks, network, server, fighters, Fighter::play, puppets);
            checksum = tape.checksum();
            Work.require(server.counters().presses() >= players * (long) ticks / 60, "the players pressed too little");
            Work.require(
                    !fight.isSeeing || hits.landed * 3 >= server.counters().presses(),
                    "only " + hits.landed + " of " + server.counters().presses() + " presses hit");
            Work.require(
                    puppets.stream().allMatch(puppet -> puppet.snapshots() >= ticks * 2L / 5),
                    "a puppet got too few snapshots");
            run(RESTING_TICKS, network, server, fighters, Fighter::stop, List.of());
            fight.verify(server, players);
            fighters.forEach(fighter -> requireConverged(fighter.client, server.world(), fight.seen));
        }
    }

    private void run(
            int frames,
            SimulatedNetwork network,
            GameServer server,
            List<Fighter> fighters,
            Consumer<Fighter> script,
            List<Puppet> puppets) {
        for (int frame = 0; frame < frames; frame++) {
            network.advance(TICK);
            tape.nextFrame();
            server.update(Fight.TICK_SECONDS);
            for (Fighter fighter : fighters) {
                script.accept(fighter);
                fighter.client.update(Fight.TICK_SECONDS);
            }
            puppets.forEach(puppet -> puppet.frame(Fight.TICK_SECONDS));
        }
    }

    private static void requireConverged(GameClient client, World world, int seen) {
        Work.requireEqual(client.scene().actors().size(), seen + 1, "the number in sight");
        for (ActorView shown : client.scene().actors()) {
            Actor actual = Objects.requireNonNull(world.find(shown.id()));
            Work.require(
                    Hero.distance(shown, actual) < Hero.X.precision(), "a client shows an actor in the wrong place");
            Work.requireEqual(shown.get(Hero.HEALTH), actual.get(Hero.HEALTH), "health on a client");
        }
    }

    /** Plays the recording to several servers, and sums up the ticks of all but those that warm the JVM. */
    Times measure(int warmUps, int runs) {
        for (int i = 0; i < warmUps; i++) {
            play(new long[ticks], 0, null);
        }
        long[] nanos = new long[runs * ticks];
        long allocated = 0;
        for (int run = 0; run < runs; run++) {
            allocated += play(nanos, run * ticks, null);
        }
        Arrays.sort(nanos);
        return new Times(
                Arrays.stream(nanos).average().orElseThrow() / 1e3,
                nanos[(int) Math.ceil(nanos.length * 0.99) - 1] / 1e3,
                allocated / (double) nanos.length);
    }

    /**
     * The mean tick with a recorder, divided by the mean without. The runs alternate, so that both get the same machine
     * load.
     */
    double recordingOverhead(int warmUps, int runs) throws IOException {
        Path file = Files.createTempFile("precast", ".recording");
        try {
            long[] nanos = new long[ticks];
            double[] ratios = new double[warmUps + runs];
            for (int run = 0; run < ratios.length; run++) {
                play(nanos, 0, null);
                double without = (double) Arrays.stream(nanos).sum();
                // A server refuses to record over a file that has content.
                Files.write(file, new byte[0]);
                play(nanos, 0, file);
                ratios[run] = (double) Arrays.stream(nanos).sum() / without;
            }
            Work.requireCount(
                    Recording.open(file).ticks(), (long) SETTLING_TICKS + ticks, "the number of recorded ticks");
            Arrays.sort(ratios, warmUps, ratios.length);
            return ratios[warmUps + runs / 2];
        } finally {
            Files.delete(file);
        }
    }

    /** Returns the bytes that the timed ticks allocated. */
    private long play(long[] nanos, int offset, @Nullable Path recording) {
        tape.rewind();
        try (GameServer server = fights.get().server().start(tape)) {
            Optional.ofNullable(recording).ifPresent(server::record);
            for (int tick = 0; tick < SETTLING_TICKS; tick++) {
                tape.nextFrame();
                server.update(Fight.TICK_SECONDS);
            }
            long before = Memory.allocatedBytes();
            for (int tick = 0; tick < ticks; tick++) {
                tape.nextFrame();
                long start = System.nanoTime();
                server.update(Fight.TICK_SECONDS);
                nanos[offset + tick] = System.nanoTime() - start;
            }
            long allocated = Memory.allocatedBytes() - before;
            Work.requireEqual(server.players().size(), players, "the number of players");
            Work.require(tape.checksum() == checksum, "a server sent other bytes than the one that had clients");
            return allocated;
        }
    }
}
