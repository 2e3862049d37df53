package dev.precast.net.server;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Signal;
import dev.precast.actor.ActorListener;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.id.ActorId;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Relevance alone decides which other actors a player sees, and its mistakes cost one actor each. */
class RelevanceTest {
    private static final FloatVariable X = Variable.ofFloat("x").build();
    private static final FloatVariable Y = Variable.ofFloat("y").build();
    private static final Archetype MINE = Archetype.named("mine").build();
    private static final Ability LAY = new Ability(Ability.named("lay")
            .uses(MINE, X)
            .on(Signal.STARTED, step -> step.spawn(MINE, Payload.of(X, 1))));
    private static final Archetype HERO = Archetype.named("hero").abilities(LAY).build();
    private static final Rules RULES =
            Rules.builder().add(HERO, X, Y).position(X, Y).build();

    private SimulatedMatch match;
    private SimulatedClient ann;

    private void start(Relevance relevance) {
        match = SimulatedMatch.start(
                1,
                GameServer.builder(RULES)
                        .relevance(relevance)
                        .onJoin(player -> player.control(player.world().spawn(HERO))));
        ann = match.join(LinkConditions.perfect());
    }

    private static Relevance asking(boolean nearby, ToDoubleBiFunction<Player, ActorView> filter) {
        return nearby
                ? Relevance.within(1000).where(filter)
                : (player, scene, interest) -> scene.actors()
                        .forEach(actor -> interest.add(actor, (float) filter.applyAsDouble(player, actor)));
    }

    private static float placeOf(ActorView actor) {
        if (actor.get(X) < 0) {
            throw new IllegalStateException("off the map");
        }
        return actor.get(X);
    }

    private Actor spawnAt(float x) {
        return match.world().spawn(HERO, Payload.of(X, x));
    }

    private boolean isSeen(Actor actor) {
        return ann.client().scene().find(actor.id()) != null;
    }

    private Actor layMine() {
        ann.controller().press(LAY);
        match.run(ofMillis(500));
        return match.world().actors().get(match.world().actors().size() - 1);
    }

    @Test
    void spawnsPetsAndTheirPetsTakeNoPlaceAmongTheNearest() {
        start(Relevance.within(50).nearest(1));
        Actor pet = spawnAt(1);
        pet.setOwner(ann.serverActor());
        spawnAt(2).setOwner(pet);
        Actor near = spawnAt(3);
        Actor far = spawnAt(4);
        layMine();

        assertThat(List.of(near, far)).filteredOn(this::isSeen).containsExactly(near);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFormerSpawnIsSeenOnlyWhileItIsRelevant(boolean ownerDespawns) {
        start(Relevance.within(20));
        Actor mine = layMine();
        if (ownerDespawns) {
            ann.serverActor().despawn();
        }
        ann.player().control(spawnAt(0));
        match.run(ofMillis(500));
        assertThat(isSeen(mine)).isTrue();

        mine.set(X, 500);
        match.run(ofMillis(500));

        assertThat(isSeen(mine)).isFalse();
    }

    @Test
    void aChangeOfTeamEndsWhatTheOldTeamSawAtOnce() {
        start(asking(false, (player, actor) -> actor.team() == player.actor().team() ? 1 : 0));
        Actor scout = spawnAt(0);
        scout.setTeam(1);
        for (int round = 0; round < 4; round++) {
            scout.set(X, 0);
            ann.serverActor().setTeam(1);
            match.run(ofMillis(550));
            ActorView seen = ann.client().scene().find(scout.id());

            ann.serverActor().setTeam(2);
            scout.set(X, 77);
            match.run(ofMillis(500));

            assertThat(seen.exists()).isFalse();
            assertThat(seen.get(X)).isZero();
        }
    }

    @Test
    void aSpawnHasAFilterAskedAboutThatActorAlone() {
        List<List<ActorId>> questions = new ArrayList<>();
        start((player, scene, interest) -> {
            questions.add(scene.actors().stream().map(ActorView::id).toList());
            Relevance.everything().choose(player, scene, interest);
        });
        match.run(ofSeconds(1));
        questions.clear();

        for (int tick = 0; tick < 60; tick++) {
            spawnAt(tick);
            match.step();
        }
        match.run(ofMillis(100));

        assertThat(questions).filteredOn(asked -> asked.size() > 1).hasSizeBetween(4, 5);
        assertThat(match.world().actors()).allMatch(this::isSeen);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFilterCanReadTheEntityThatOnEnterSets(boolean nearby) {
        start(asking(nearby, (player, actor) -> actor.equals(player.actor()) ? 0 : actor.entity(Float.class)));
        match.world().addListener(new ActorListener() {
            @Override
            public void onEnter(ActorView actor) {
                actor.setEntity(1f);
            }
        });
        for (int round = 0; round < 6; round++) {
            Actor spawn = spawnAt(1);
            match.run(ofMillis(117));
            assertThat(isSeen(spawn)).isTrue();
        }
        assertThat(match.server().counters().faults()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aFilterThatThrowsCostsOnlyTheActorsThatItThrowsOn(boolean nearby) {
        start(asking(nearby, (player, actor) -> placeOf(actor) >= 0 ? 1 - actor.get(Y) : 0));
        match.tolerateFaults();
        List<Actor> crowd = IntStream.range(0, 30).mapToObj(this::spawnAt).toList();
        crowd.get(20).set(Y, 1);
        match.run(ofMillis(500));

        crowd.get(3).set(X, -1);
        crowd.get(17).set(X, -1);
        match.run(ofMillis(500));

        assertThat(crowd)
                .filteredOn(actor -> !isSeen(actor))
                .containsExactly(crowd.get(3), crowd.get(17), crowd.get(20));
        assertThat(ann.player().isConnected()).isTrue();
        assertThat(match.server().counters().faults()).isPositive();
    }

    @Test
    void aFilterThatRanksActorsRevealsNoMoreBecauseItThrew() {
        start((player, scene, interest) -> scene.actors().stream()
                .filter(actor -> placeOf(actor) > 0)
                .sorted(Comparator.comparingDouble(actor -> actor.get(X)))
                .limit(2)
                .forEach(actor -> interest.add(actor, 1)));
        match.tolerateFaults();
        List<Actor> crowd = IntStream.range(1, 30).mapToObj(this::spawnAt).toList();
        crowd.get(0).set(X, -1);
        match.run(ofSeconds(1));

        assertThat(crowd).filteredOn(this::isSeen).containsExactly(crowd.get(1), crowd.get(2));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyRelevanceCanBeNarrowedAndEveryQuestionCounts(boolean nearby) {
        start(asking(nearby, (player, actor) -> actor.get(X) == 1 ? 0 : 1)
                .where((player, actor) -> actor.get(X) == 2 ? 0 : 1)
                .nearest(2));
        List<Actor> others = IntStream.of(5, 4, 3, 2, 1).mapToObj(this::spawnAt).toList();
        match.run(ofMillis(500));

        assertThat(others).filteredOn(this::isSeen).containsExactly(others.get(1), others.get(2));
    }
}
