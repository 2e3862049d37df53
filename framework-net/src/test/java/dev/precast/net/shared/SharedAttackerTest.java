package dev.precast.net.shared;

import static dev.precast.net.shared.Ring.FAR;
import static dev.precast.net.shared.Ring.FIGHTER;
import static dev.precast.net.shared.Ring.HEALTH;
import static dev.precast.net.shared.Ring.JAB;
import static dev.precast.net.shared.Ring.WOUND;
import static dev.precast.net.shared.Ring.X;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.net.server.GameServer;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.variable.Payload;
import org.junit.jupiter.api.Test;

/** A shared monster strikes an unshared hero with an effect that is delivered when seen. */
class SharedAttackerTest {
    private static final Archetype HERO = Archetype.named("hero").build();

    private static final class Duel {
        final SimulatedMatch match;
        final SimulatedClient hero;
        final Actor monster;
        final Ring.Heard heard = new Ring.Heard();

        Duel(int predictedActors) {
            match = SimulatedMatch.start(
                    1,
                    GameServer.builder(Ring.rules().add(HERO).build())
                            .maxPredictedActors(predictedActors)
                            .onJoin(player -> player.control(player.world().spawn(HERO))));
            hero = match.join(FAR);
            monster = match.world().spawn(FIGHTER, Payload.of(X, 2f));
            match.run(ofSeconds(2));
            hero.client().addListener(heard);
        }

        void assertThatTheVictimPredictsTheLanding() {
            match.runUntil(() -> hero.actor().get(HEALTH) == 990, ofSeconds(1));
            assertThat(hero.serverActor().get(HEALTH)).isEqualTo(1000);
            match.assertConverges();
            assertThat(heard.verdicts).containsExactly("+ouch");
        }
    }

    @Test
    void anEffectThatServerCodeAppliesWaits() {
        Duel duel = new Duel(32);
        duel.monster.spec(WOUND).applyTo(duel.hero.serverActor().id());
        duel.assertThatTheVictimPredictsTheLanding();
    }

    @Test
    void aHitWaitsIfTheVictimDoesNotPredictTheAttacker() {
        Duel duel = new Duel(0);
        duel.monster.controller().press(JAB);
        duel.assertThatTheVictimPredictsTheLanding();
    }

    @Test
    void aHitLandsAtOnceIfTheVictimPredictsTheAttacker() {
        Duel duel = new Duel(32);
        duel.monster.controller().press(JAB);
        duel.match.runUntil(() -> duel.monster.ability(JAB).activation().isRunning(), ofSeconds(1));
        duel.match.runUntil(() -> !duel.monster.ability(JAB).activation().isRunning(), ofSeconds(1));
        assertThat(duel.hero.serverActor().get(HEALTH)).isEqualTo(990);
    }

    @Test
    void theHitOfAnAttackerThatHasJustAppearedPlaysOnce() {
        Duel duel = new Duel(32);
        duel.match.world().spawn(FIGHTER, Payload.of(X, -2f)).controller().press(JAB);
        duel.match.run(ofSeconds(2));
        assertThat(duel.heard.verdicts).doesNotContain("-ouch");
        assertThat(duel.heard.cues).containsOnlyOnce("ouch");
    }
}
