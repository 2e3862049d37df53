package dev.precast.net.server;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.internal.state.Prefetch;
import dev.precast.net.client.GameClient;
import dev.precast.net.testing.Game;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The server prefetches only with {@link Prefetch#FEWEST_ITEMS} players or actors, so smaller tests never run that code. */
class PrefetchingTest {
    private static final int PLAYERS = Prefetch.FEWEST_ITEMS + 40;
    private static final FloatVariable SEAT = Variable.ofFloat("seat").build();
    private static final FloatVariable ROW = Variable.ofFloat("row").build();
    private static final FloatVariable PLAN =
            Variable.ofFloat("plan").visibility(Visibility.TEAM).build();
    private static final Effect POISON = Effect.timed("poison", ofMillis(300))
            .every(ofMillis(100))
            .add(Game.HEALTH, -1)
            .build();
    private static final Rules RULES =
            Game.rules().add(PLAN, POISON).position(SEAT, ROW).build();

    /** The players sit in a line, and each sees the two on either side: an ally and an enemy. */
    private static void seat(Player player) {
        Actor hero = player.world().spawn(Game.HERO, Payload.of(SEAT, (float) player.id()));
        hero.setTeam(1 + (int) player.id() % 2);
        player.control(hero);
    }

    @Test
    void everyClientOfACrowdedServerGetsTheStateOfItsNeighbours() {
        ServerBuilder server = GameServer.builder(RULES)
                .maxPlayers(PLAYERS)
                .reconnectGrace(ofSeconds(10))
                .relevance(Relevance.within(2.5f))
                .onJoin(PrefetchingTest::seat);
        try (SimulatedMatch match = SimulatedMatch.start(1, server)) {
            List<SimulatedClient> all = IntStream.range(0, PLAYERS)
                    .mapToObj(i -> match.connect(Game.LOCAL, GameClient.builder(RULES)))
                    .toList();
            match.runUntil(
                    () -> all.stream()
                            .allMatch(each -> each.client().scene().actors().size() > 1),
                    ofSeconds(5));
            List<SimulatedClient> playing = all.subList(3, PLAYERS);
            for (SimulatedClient each : playing) {
                each.controller().set(Game.MOVE, 1);
                each.controller().press(Game.DASH);
                each.serverActor().set(PLAN, (float) each.player().id());
            }
            match.run(ofMillis(100));

            // Prefetching must cope with a missing link, actor, effect or ability, and with very many effects.
            all.get(0).link().sever();
            all.get(1).player().spectate();
            all.get(2).serverActor().despawn();
            match.world().spawn(Game.STATUE, Payload.of(SEAT, -10f)).applyToSelf(POISON);
            IntStream.range(0, 40).forEach(i -> playing.get(0).serverActor().applyToSelf(POISON));
            match.run(ofMillis(100));
            playing.forEach(each -> each.controller().set(Game.MOVE, 0));
            match.run(ofMillis(600));

            assertThat(match.server().players()).hasSize(PLAYERS);
            playing.forEach(each -> assertShowsTheTruth(match, each));
        }
    }

    private static void assertShowsTheTruth(SimulatedMatch match, SimulatedClient client) {
        Actor own = client.serverActor();
        assertThat(own.get(Game.X)).isPositive();
        assertThat(client.client().scene().actors())
                .map(ActorView::id)
                .containsExactlyInAnyOrderElementsOf(match.world().actors().stream()
                        .filter(actor -> Math.abs(actor.get(SEAT) - own.get(SEAT)) <= 2)
                        .map(ActorView::id)
                        .toList());
        for (ActorView shown : client.client().scene().actors()) {
            Actor truth = match.world().find(shown.id());
            assertThat(shown.get(Game.X)).isCloseTo(truth.get(Game.X), within(0.01f));
            assertThat(shown.get(Game.HEALTH)).isEqualTo(truth.get(Game.HEALTH));
            assertThat(shown.canRead(PLAN)).isEqualTo(truth.team() == own.team());
            if (shown.canRead(PLAN)) {
                assertThat(shown.get(PLAN)).isEqualTo(truth.get(PLAN));
            }
        }
    }
}
