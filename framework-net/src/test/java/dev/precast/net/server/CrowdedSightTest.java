package dev.precast.net.server;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.cue.Cue;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import dev.precast.net.client.GameClient;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testing.Traffic;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.world.Recording;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a client is sent when more is in its sight than the byte budget or the limit on actors allows. */
class CrowdedSightTest {
    private static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    private static final FloatVariable Y = Variable.ofFloat("y").interpolated().build();
    private static final Cue BANG = Cue.named("bang");
    private static final Tag HIDDEN = Tag.of("Hidden");
    private static final Archetype BODY = Archetype.named("body").build();
    private static final Cue SIGNAL = Cue.named("signal");
    private static final Rules RULES = Rules.builder()
            .add(BODY, BANG)
            .position(X, Y)
            .concealedBy(HIDDEN)
            .teamOnly(SIGNAL)
            .build();
    private static final LinkConditions LINK = LinkConditions.perfect().withRoundTrip(ofMillis(100));

    private SimulatedMatch match;
    private SimulatedClient ann;

    /** The age in ticks of each cue as it played. */
    private final List<Long> cueAges = new ArrayList<>();

    private void start(Consumer<ServerBuilder> settings) {
        ServerBuilder server = GameServer.builder(RULES)
                .onJoin(player -> player.control(player.world().spawn(BODY)));
        settings.accept(server);
        match = SimulatedMatch.start(1, server);
        ann = match.join(LINK, GameClient.builder(RULES).listener(new CueListener() {
            @Override
            public void onCuePlayed(CueEvent event) {
                cueAges.add(match.world().tick() - event.tick());
            }
        }));
    }

    private List<Actor> spawn(int count) {
        return Stream.generate(() -> match.world().spawn(BODY)).limit(count).toList();
    }

    private void spawnMovers(int count) {
        List<Actor> movers = spawn(count);
        SplittableRandom random = new SplittableRandom(match.world().actors().size());
        match.world()
                .addSystem(world -> movers.forEach(mover -> {
                    mover.set(X, random.nextFloat(100));
                    mover.set(Y, random.nextFloat(100));
                }));
    }

    private void step(int ticks) {
        for (int i = 0; i < ticks; i++) {
            match.step();
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 1", "0, 1, 1", "0, 0, 2", "1000, 0, 1", "1000, 1, 1", "1000, 0, 10"})
    void anActorThatIsHiddenBeforeItIsSentPlaysItsCueAndDoesNotRevealWhereItWent(
            int crowd, int phase, int ticksInSight) {
        start(server -> server.relevance(Relevance.within(200)));
        Actor spy = match.world().spawn(BODY, Payload.of(X, 900f));
        List<Float> places = new ArrayList<>();
        ann.client().addListener(new ActorListener() {
            @Override
            public void onEnter(ActorView actor) {
                if (actor.id().equals(spy.id())) {
                    places.add(actor.get(X));
                }
            }
        });
        spawnMovers(crowd);
        step(60 + phase);

        spy.set(X, 5f);
        ann.player().refreshRelevance();
        step(ticksInSight);
        spy.cue(BANG);
        spy.set(X, 7777f);
        ann.player().refreshRelevance();
        step(90);

        assertThat(places).containsExactly(5f);
        assertThat(cueAges).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anActorThatChangesHandsAndIsHiddenSendsTheSameBytesWhereverItWent(boolean wasOwned) {
        assertThat(bytesAfterDefection(wasOwned, 7777)).isEqualTo(bytesAfterDefection(wasOwned, -4321));
    }

    private List<ByteBuffer> bytesAfterDefection(boolean wasOwned, float destination) {
        start(server -> server.relevance(Relevance.within(200)));
        Actor spy = match.world().spawn(BODY, Payload.of(X, 5f));
        ann.serverActor().setTeam(1);
        spy.setTeam(1);
        spy.setOwner(wasOwned ? ann.serverActor() : null);
        step(60);
        List<ByteBuffer> sent = new ArrayList<>();
        ann.link().setTap(packet -> {
            if (packet.isDatagram() && !packet.isUp()) {
                sent.add(packet.bytes());
            }
        });

        if (wasOwned) {
            spy.setOwner(null);
            spy.set(X, destination);
        } else {
            spy.set(X, destination);
            spy.setTeam(2);
        }
        spy.cue(BANG);
        ann.player().refreshRelevance();
        step(60);
        return sent;
    }

    @Test
    void noticesOfLeavingKeepUpUnderLossThoughThePlayersOwnActorsFillTheBudget() {
        start(server -> server.bytesPerSecond(4000));
        spawnMovers(30);
        match.world().actors().stream().skip(1).forEach(pet -> pet.setOwner(ann.serverActor()));
        ann.setConditions(LINK.withLoss(10, 1));
        ArrayDeque<Actor> sparks = new ArrayDeque<>(spawn(30));
        match.run(ofSeconds(20), () -> {
            sparks.remove().despawn();
            sparks.addAll(spawn(1));
        });

        assertThat(ann.client().scene().actors().stream()
                        .filter(shown -> match.world().find(shown.id()) == null))
                .hasSizeLessThan(15);
    }

    @Test
    void aKillCamArrivesThoughSnapshotsFillTheBudget() {
        start(server -> server.bytesPerSecond(8000).killCams(ofSeconds(1)));
        spawnMovers(60);
        List<Recording> clips = new ArrayList<>();
        SimulatedClient bob = match.join(LINK, GameClient.builder(RULES).onKillCam(clips::add));
        match.run(ofSeconds(2));

        bob.player().sendKillCam(ofMillis(100));
        match.run(ofSeconds(8));
        assertThat(clips).hasSize(1);
    }

    @Test
    void theCueThatEndsAShortConcealmentPlaysOnAFullBudget() {
        start(server -> {});
        Actor rogue = match.world().spawn(BODY);
        spawnMovers(300);
        step(90);
        for (int i = 0; i < 8; i++) {
            rogue.addTag(HIDDEN);
            step(6);
            rogue.removeTag(HIDDEN);
            rogue.cue(BANG);
            step(55);
        }
        assertThat(cueAges).hasSize(8);
    }

    @Test
    void inALongQueueCuesOfDespawnedActorsWaitForFiveSecondsAndNoLonger() {
        start(server -> server.bytesPerSecond(4000));
        match.run(
                ofSeconds(12),
                () -> spawn(16).forEach(spark -> {
                    spark.cue(BANG);
                    spark.despawn();
                }));
        match.run(ofSeconds(6));

        assertThat(cueAges.stream().mapToLong(age -> age).max().orElseThrow()).isBetween(270L, 330L);
    }

    @Test
    void aShortQueueOfDespawnedActorsWaitsForAsLongAsItTakes() {
        start(server -> server.bytesPerSecond(1000));
        spawnMovers(30);
        match.world().actors().stream().skip(1).forEach(pet -> pet.setOwner(ann.serverActor()));
        step(60);
        spawn(250).forEach(spark -> {
            spark.cue(BANG);
            spark.despawn();
        });
        match.run(ofSeconds(15));

        assertThat(cueAges).hasSize(250).anyMatch(age -> age > 330);
    }

    @Test
    void underLossEveryOtherSnapshotIsOneDatagramAndTheOthersUseTheBudget() {
        start(server -> server.bytesPerSecond(200_000));
        // With gaps between the ids, an entry's header is longer than usual.
        for (int i = 0; i < 1000; i++) {
            spawn(40).forEach(Actor::despawn);
            spawnMovers(1);
        }
        ann.setConditions(LINK.withLoss(3, 1));
        match.run(ofSeconds(4));
        long before = ann.player().counters().bytesSent();
        List<Integer> datagramsPerSnapshot = new ArrayList<>();
        Traffic traffic = new Traffic(ann.link());
        match.run(ofSeconds(2), () -> {
            datagramsPerSnapshot.add(traffic.down.size());
            traffic.down.clear();
        });

        assertThat(datagramsPerSnapshot.stream().filter(count -> count == 1)).hasSizeBetween(28, 32);
        assertThat((ann.player().counters().bytesSent() - before) / 2).isGreaterThan(150_000);
    }

    @Test
    void atTheLimitOnActorsASpawnWithAHigherPriorityPlaysItsFirstCue() {
        start(server -> server.bytesPerSecond(500_000)
                .relevance((player, scene, interest) ->
                        scene.actors().forEach(actor -> interest.add(actor, actor.get(X) > 0 ? 100 : 1))));
        spawn(4096);
        step(60);
        for (int i = 0; i < 4; i++) {
            match.world().spawn(BODY, Payload.of(X, 1f)).cue(BANG);
            step(19);
        }
        assertThat(cueAges).hasSize(4).allMatch(age -> age < 12);
    }

    @Test
    void aMassDespawnKeepsToTheBudgetAndDoesNotFreezeWhoStays() {
        start(server -> server.bytesPerSecond(8000));
        Actor runner = match.world().spawn(BODY);
        match.world().addSystem(world -> runner.set(X, (float) world.tick()));
        List<Actor> doomed = spawn(3000);
        match.runUntil(() -> ann.client().scene().actors().size() == 3002, ofSeconds(20));
        match.run(ofSeconds(2));
        long before = ann.player().counters().bytesSent();

        doomed.forEach(Actor::despawn);
        match.run(
                ofSeconds(1),
                () -> assertThat(runner.get(X)
                                - ann.client().scene().find(runner.id()).get(X))
                        .isLessThan(20));

        // The budget can also save up a quarter of a second.
        assertThat(ann.player().counters().bytesSent() - before).isLessThan(10_200);
        match.runUntil(() -> ann.client().scene().actors().size() == 2, ofSeconds(5));
    }
}
