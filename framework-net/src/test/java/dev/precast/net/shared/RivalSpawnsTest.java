package dev.precast.net.shared;

import static dev.precast.net.shared.Ring.FAR;
import static dev.precast.net.shared.Ring.X;
import static dev.precast.net.shared.Ring.Y;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.net.client.ClientStatus;
import dev.precast.net.server.GameServer;
import dev.precast.net.server.Relevance;
import dev.precast.net.server.ServerBuilder;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Rivals' projectiles, in numbers that pass the limit on predicted actors or fill the budget. */
class RivalSpawnsTest {
    private static final int PELLETS = 24;
    private static final Archetype PELLET = Archetype.named("pellet").build();
    private static final Archetype BOLT = Archetype.named("bolt").build();

    private static final Ability SPRAY =
            new Ability(Ability.named("spray").lasts(ofMillis(250)).uses(PELLET)) {
                @Override
                public void onComplete(Step step) {
                    for (int i = 0; i < PELLETS; i++) {
                        step.spawn(PELLET, Payload.of(X, 0f));
                    }
                }
            };

    /** Its wind-up is longer than the round trip, so every prediction of it is right. */
    private static final Ability SHOOT =
            new Ability(Ability.named("shoot").lasts(ofMillis(300)).uses(BOLT, X)) {
                @Override
                public void onComplete(Step step) {
                    step.spawn(BOLT, Payload.of(X, step.get(X)));
                }
            };

    private static final Archetype GUNNER =
            Archetype.named("gunner").abilities(SPRAY, SHOOT).predictedByAll().build();

    /** A pellet ends in its first step, and a bolt after a distance that depends on where it flies. */
    private static final GameSystem FLIGHT = new GameSystem("flight", X, Y, Ring.POP) {
        @Override
        public boolean runsOn(Archetype archetype) {
            return !archetype.equals(GUNNER);
        }

        @Override
        public void step(ActorStep step) {
            step.set(Y, step.get(Y) + 0.25f);
            if (step.archetype().equals(PELLET)) {
                step.despawn(step.id());
            } else if (step.get(Y) > 1 + step.get(X) * 100 % 8) {
                step.cue(Ring.POP);
                step.despawn(step.id());
            }
        }
    };

    private SimulatedMatch match;
    private SimulatedClient watcher;
    private List<Actor> gunners;
    private final Ring.Heard heard = new Ring.Heard();
    private final Ring.Heard truth = new Ring.Heard();

    private void start(int count, Consumer<ServerBuilder> settings) {
        ServerBuilder server = GameServer.builder(
                        Rules.builder().position(X, Y).add(GUNNER, FLIGHT).build())
                .onJoin(player -> player.control(player.world().spawn(GUNNER)));
        settings.accept(server);
        match = SimulatedMatch.start(1, server);
        SplittableRandom random = new SplittableRandom(1);
        gunners = Stream.generate(() -> match.world().spawn(GUNNER, Payload.of(X, random.nextFloat(10))))
                .limit(count)
                .toList();
        watcher = match.join(FAR);
        match.run(ofSeconds(2));
        watcher.client().addListener(heard);
        match.world().addListener(truth);
    }

    @Test
    void spawnsThatNoEntryEverMentionsAreForgotten() {
        start(
                16,
                server -> server.bytesPerSecond(1_000_000)
                        .relevance(Relevance.everything()
                                .where((player, actor) -> actor.archetype().equals(PELLET) ? 0 : 1)));
        match.run(
                ofSeconds(14),
                () -> gunners.forEach(gunner -> gunner.controller().press(SPRAY)));

        // More than the client would hold before it took the server for a liar.
        assertThat(Collections.frequency(heard.comings, "confirmed")).isGreaterThan(17_000);
        assertThat(watcher.client().status()).isEqualTo(ClientStatus.PLAYING);
    }

    @ParameterizedTest
    @ValueSource(ints = {12_000, 1_000_000})
    void eachBoltEntersOnceAndBurstsOnceThoughFewCanBePredicted(int bytesPerSecond) {
        start(60, server -> server.bytesPerSecond(bytesPerSecond));
        match.run(ofSeconds(6), () -> {
            for (int i = 0; i < gunners.size(); i++) {
                if ((match.world().tick() + 7L * i) % 90 == 0) {
                    gunners.get(i).controller().press(SHOOT);
                }
            }
        });
        match.run(ofSeconds(3));

        assertThat(heard.comings).contains("confirmed");
        assertThat(Collections.frequency(heard.comings, "+bolt") - Collections.frequency(heard.comings, "cancelled"))
                .isEqualTo(Collections.frequency(truth.comings, "+bolt"));
        assertThat(heard.net).isEqualTo(truth.net);
    }
}
