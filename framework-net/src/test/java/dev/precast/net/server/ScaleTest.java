package dev.precast.net.server;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.id.ActorId;
import dev.precast.net.client.GameClient;
import dev.precast.net.testing.Game;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What keeps a large server's work small, and its one-shots early. */
class ScaleTest {
    private static final FloatVariable X = Variable.ofFloat("place-x").build();
    private static final FloatVariable Y = Variable.ofFloat("place-y").build();
    private static final Rules PLACED = Game.rules().position(X, Y).build();

    private static Actor statueAt(SimulatedMatch match, float x) {
        return match.world().spawn(Game.STATUE, Payload.of(X, x));
    }

    @Test
    void aSpawnCostsOneQuestionForEachPlayer() {
        Map<ActorId, Integer> questions = new HashMap<>();
        Relevance counting = Relevance.within(100).where((player, actor) -> {
            questions.merge(actor.id(), 1, Integer::sum);
            return 1;
        });
        try (SimulatedMatch match =
                SimulatedMatch.start(1, Game.server(PLACED, Game.HERO).relevance(counting))) {
            IntStream.range(0, 3).forEach(i -> match.join(Game.LOCAL));
            Actor old = statueAt(match, 1);
            Actor far = statueAt(match, 101);
            match.run(ofSeconds(1));
            questions.clear();

            for (int tick = 0; tick < 30; tick++) {
                Actor bullet = statueAt(match, 2);
                match.step();
                match.step();
                // A player whose turn for a whole choice falls between two snapshots is asked once more by that.
                assertThat(questions.get(bullet.id())).isBetween(3, 4);
                bullet.despawn();
            }

            assertThat(questions.get(old.id()))
                    .as("four times a second for each")
                    .isEqualTo(3 * 4);
            assertThat(questions).doesNotContainKey(far.id());
        }
    }

    @Test
    void theNearestAreChosenAndASpawnInRangeShowsAtOnce() {
        try (SimulatedMatch match = SimulatedMatch.start(
                1, Game.server(PLACED, Game.HERO).relevance(Relevance.within(50).nearest(2)))) {
            List<Actor> statues =
                    Stream.of(9f, 3f, 6f).map(x -> statueAt(match, x)).toList();
            SimulatedClient player = match.join(Game.LOCAL);
            match.run(ofSeconds(1));
            assertThat(statues)
                    .filteredOn(one -> player.client().scene().find(one.id()) != null)
                    .containsExactly(statues.get(1), statues.get(2));

            Actor spawn = statueAt(match, 1);
            match.run(ofMillis(90));

            assertThat(player.client().scene().find(spawn.id())).isNotNull();
        }
    }

    /** In a crowd, whole states are encoded ahead, also for an actor that the last observer is about to forget. */
    @Test
    void anActorThatComesIntoSightInACrowdNeverGetsTheStateOfOneThatLeft() {
        List<Actor> statues = new ArrayList<>();
        Relevance sliding = (player, scene, interest) -> IntStream.range(0, 100)
                .forEach(i -> interest.add(
                        statues.get(
                                (int) (player.world().tick() * 3 + (player.id() == 1 ? 700 : 0) + i) % statues.size()),
                        1));
        try (SimulatedMatch match = SimulatedMatch.start(
                1, Game.server(PLACED, Game.HERO).bytesPerSecond(200_000).relevance(sliding))) {
            IntStream.range(0, 1400).forEach(i -> statues.add(statueAt(match, (float) i)));
            match.world()
                    .addSystem(world -> statues.forEach(
                            statue -> statue.set(Y, (float) match.world().tick())));
            IntStream.range(0, 40).forEach(i -> match.connect(Game.FAR, GameClient.builder(PLACED)));
            match.run(
                    ofSeconds(4),
                    () -> match.clients()
                            .forEach(each -> each.client().scene().actors().stream()
                                    .filter(shown -> shown.archetype().equals(Game.STATUE))
                                    .forEach(shown -> assertThat(shown.get(X))
                                            .isEqualTo(match.world()
                                                    .find(shown.id())
                                                    .get(X)))));
            assertThat(match.clients())
                    .allMatch(each -> each.client().scene().actors().size() > 100);
        }
    }

    @Test
    void anIdleClientOnAFullBudgetGetsABacklogAsFastAsABusyOne() {
        assertThat(bytesForABacklog(0)).isLessThan(bytesForABacklog(1) * 1.1);
    }

    /** What 300 actors that each play a cue and despawn cost, beyond a run with none. */
    private static double bytesForABacklog(float move) {
        try (SimulatedMatch match = SimulatedMatch.start(1, Game.server().bytesPerSecond(2000))) {
            SimulatedClient player = match.join(Game.LOCAL);
            player.controller().set(Game.MOVE, move);
            match.run(ofSeconds(2));
            long start = player.player().counters().bytesSent();
            match.run(ofSeconds(8));
            long quiet = player.player().counters().bytesSent() - start;
            for (int i = 0; i < 300; i++) {
                Actor statue = match.world().spawn(Game.STATUE);
                statue.cue(Game.WHOOSH);
                statue.despawn();
            }
            match.run(ofSeconds(8));
            return (double) (player.player().counters().bytesSent() - start - 2 * quiet);
        }
    }

    private static List<ByteBuffer> datagramsOfAFight(UnaryOperator<ServerBuilder> settings) {
        List<ByteBuffer> sent = new ArrayList<>();
        try (SimulatedMatch match =
                SimulatedMatch.start(5, settings.apply(Game.server().bytesPerSecond(4000)))) {
            for (int i = 0; i < 40; i++) {
                match.connect(Game.TYPICAL, Game.client()).link().setTap(packet -> {
                    if (packet.isDatagram() && !packet.isUp()) {
                        sent.add(packet.bytes());
                    }
                });
            }
            SplittableRandom random = new SplittableRandom(1);
            match.run(
                    ofSeconds(4),
                    () -> match.clients().forEach(each -> {
                        each.controller().set(Game.MOVE, random.nextInt(-1, 2));
                        each.controller().press(random.nextInt(20) == 0 ? Game.DASH : Game.ULTIMATE);
                    }));
        }
        return sent;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theBytesAreTheSameOnAnyNumberOfThreads(int threads) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            // Each task is run by every thread, so that they all take part whatever the machine's cores.
            Executor all = task -> IntStream.range(0, threads).forEach(i -> pool.execute(task));

            assertThat(datagramsOfAFight(server -> server.executor(all)))
                    .hasSizeGreaterThan(3000)
                    .isEqualTo(datagramsOfAFight(server -> server));
        } finally {
            pool.shutdownNow();
        }
    }

    @Test
    void anExecutorThatNeverRunsItsTasksHoldsNothingUp() {
        assertThat(datagramsOfAFight(server -> server.executor(task -> {}))).hasSizeGreaterThan(3000);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 30})
    void aCueGoesOutInItsOwnTickAtAnySnapshotRate(int rate) {
        try (SimulatedMatch match = SimulatedMatch.start(1, Game.server().snapshotRate(rate))) {
            Actor statue = match.world().spawn(Game.STATUE);
            SimulatedClient watcher = match.join(Game.LOCAL);
            match.run(ofSeconds(1));
            Set<Long> waits = new HashSet<>();

            for (int i = 0; i < 4; i++) {
                long before = watcher.player().counters().bytesSent();
                long tick = match.world().tick();
                statue.cue(Game.WHOOSH);
                match.runUntil(() -> watcher.player().counters().bytesSent() > before, ofSeconds(1));
                waits.add(match.world().tick() - tick - 1);
                match.run(ofMillis(500 + 16 * i));
            }

            assertThat(Collections.max(waits)).isZero();
        }
    }
}
