package dev.precast.net.shared;

import static dev.precast.net.shared.Ring.FAR;
import static dev.precast.net.shared.Ring.GUARD;
import static dev.precast.net.shared.Ring.GUARDING;
import static dev.precast.net.shared.Ring.HEALTH;
import static dev.precast.net.shared.Ring.JAB;
import static dev.precast.net.shared.Ring.MOVE;
import static dev.precast.net.shared.Ring.STUNNED;
import static dev.precast.net.shared.Ring.X;
import static dev.precast.net.shared.Ring.Y;
import static dev.precast.net.shared.Ring.corrections;
import static dev.precast.prediction.Misprediction.Cause.LATE_INPUT;
import static dev.precast.prediction.Misprediction.Cause.SERVER_ACTION;
import static dev.precast.prediction.Misprediction.Cause.UNEXPLAINED;
import static dev.precast.prediction.Misprediction.Cause.UNPREDICTED_ACTOR;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Controller;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.effect.Effect;
import dev.precast.net.server.GameServer;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.prediction.Misprediction;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.tag.Tag;
import dev.precast.variable.Payload;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CausesTest {
    private static Set<Misprediction.Cause> causesOf(Ring.Heard heard) {
        return heard.mispredictions.stream().map(Misprediction::cause).collect(Collectors.toSet());
    }

    private static SimulatedMatch matchOf(Archetype hero) {
        return SimulatedMatch.start(
                1,
                GameServer.builder(Rules.builder().position(X, Y).add(hero).build())
                        .onJoin(player -> player.control(player.world().spawn(hero))));
    }

    @Test
    void aChangeByTheServerIsItsAction() {
        Ring ring = new Ring(FAR);
        ring.left.serverActor().setBase(HEALTH, 5);
        ring.settle();
        assertThat(causesOf(ring.leftHeard)).containsExactly(SERVER_ACTION);
        assertThat(causesOf(ring.rightHeard)).containsExactly(SERVER_ACTION);
    }

    @Test
    void aHitByAnActorPastTheLimitIsThatOfAnUnpredictedActor() {
        Ring ring = new Ring(7, FAR, Ring.rules(), server -> server.maxPredictedActors(0));
        ring.left.controller().press(JAB);
        ring.settle();
        assertThat(causesOf(ring.rightHeard)).containsExactly(UNPREDICTED_ACTOR);
    }

    @Test
    void aRiposteToABlowFromTheServerIsItsAction() {
        Ability riposte = new Ability(Ability.named("riposte")
                .triggeredBy(GameEvent.incoming(Ring.STUN))
                .sees(X, Y)
                .uses(Ring.WOUND)
                .on(Signal.STARTED, step -> {
                    step.landing().refuse();
                    step.near(3).forEach(foe -> step.hit(foe, step.spec(Ring.WOUND)));
                }));
        Ring ring = new Ring(7, FAR, Ring.rules().add(riposte), server -> {});
        ring.right.serverActor().grant(riposte);
        ring.settle();
        ring.leftHeard.mispredictions.clear();

        ring.left.serverActor().spec(Ring.STUN).applyTo(ring.right.serverActor().id());
        ring.settle();

        assertThat(ring.left.actor().get(HEALTH)).isEqualTo(990);
        assertThat(causesOf(ring.leftHeard)).containsExactly(SERVER_ACTION);
    }

    @Test
    void aStepThatKeepsStateOfItsOwnIsUnexplainedEvenAmidLateInput() {
        int[] calls = {0};
        GameSystem leaky = new GameSystem("leaky", Y, MOVE) {
            @Override
            public void step(ActorStep step) {
                if (step.get(MOVE) != 0) {
                    step.set(Y, ++calls[0]);
                }
            }
        };
        Ring ring = new Ring(7, FAR, Ring.rules().add(leaky), server -> {});
        SplittableRandom random = new SplittableRandom(1);
        ring.match.run(ofSeconds(1), () -> ring.left.controller().set(MOVE, (float) random.nextDouble(0.1, 1)));
        assertThat(causesOf(ring.leftHeard)).containsExactly(UNEXPLAINED);
        assertThat(causesOf(ring.rightHeard)).containsExactlyInAnyOrder(LATE_INPUT, UNEXPLAINED);
        assertThat(corrections(ring.right, UNEXPLAINED)).isGreaterThan(10);
    }

    @Test
    void aPressThatReachesTheServerLateIsLateInput() {
        Ring ring = new Ring(FAR);
        ring.left.link().dropNextUp(6);
        ring.left.controller().press(JAB);
        ring.settle();
        assertThat(causesOf(ring.leftHeard)).containsExactly(LATE_INPUT);
        assertThat(ring.leftHeard.cues).containsExactly("swish", "ouch");
        assertThat(ring.leftHeard.verdicts).containsExactly("+swish", "+ouch");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachTickOfABurnFromAnUnpredictedActorIsThatActors(boolean sourceDespawns) {
        Effect burn = Effect.timed("burn", ofSeconds(3))
                .every(ofSeconds(1))
                .add(HEALTH, -10)
                .build();
        Ability ignite = new Ability(Ability.named("ignite")
                .sees(X, Y)
                .uses(burn)
                .on(Signal.STARTED, step -> step.near(3).forEach(victim -> step.hit(victim, step.spec(burn)))));
        SimulatedMatch match =
                matchOf(Archetype.named("loner").abilities(ignite).build());
        SimulatedClient attacker = match.join(FAR);
        SimulatedClient victim = match.join(FAR);
        match.run(ofSeconds(1));
        Ring.Heard heard = new Ring.Heard();
        victim.client().addListener(heard);

        attacker.controller().press(ignite);
        match.run(ofMillis(600));
        if (sourceDespawns) {
            attacker.serverActor().despawn();
        }
        match.run(ofSeconds(4));

        assertThat(victim.actor().get(HEALTH)).isEqualTo(970);
        assertThat(heard.mispredictions).map(Misprediction::cause).hasSize(4).containsOnly(UNPREDICTED_ACTOR);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 20, 40})
    void aLatePressIsLateInputEvenIfTheUplinkDropsRightAfterJoining(int lostPackets) {
        SimulatedMatch match =
                matchOf(Archetype.named("loner").abilities(Ring.PARRY).build());
        SimulatedClient late = match.join(FAR);
        Ring.Heard heard = new Ring.Heard();
        late.client().addListener(heard);
        late.link().dropNextUp(lostPackets);
        late.controller().press(Ring.PARRY);
        match.run(ofSeconds(2));

        assertThat(causesOf(heard)).containsExactly(LATE_INPUT);
    }

    @Test
    void aNewActionOfTheServerIsStillItsOwnWhileTheUplinkIsDown() {
        Ring ring = new Ring(FAR);
        ring.left.link().dropNextUp(20);
        ring.match.run(ofMillis(200));
        ring.left.serverActor().setBase(HEALTH, 5);
        ring.settle();

        assertThat(causesOf(ring.leftHeard)).containsExactly(SERVER_ACTION);
    }

    @Test
    void staleInputThatTheServerRepeatsAfterThePlayerWentIdleIsLateInput() {
        Ring ring = new Ring(FAR);
        // A player whose actor sees others is never idle.
        ring.left.serverActor().revoke(JAB);
        ring.settle();
        ring.leftHeard.mispredictions.clear();

        ring.left.link().setConditions(FAR.withRoundTrip(ofMillis(1400)), FAR);
        ring.left.controller().set(MOVE, 1f);
        ring.match.run(ofMillis(100));
        ring.left.controller().set(MOVE, 0f);
        ring.settle();

        assertThat(ring.left.serverActor().get(X)).isPositive();
        assertThat(causesOf(ring.leftHeard)).containsExactly(LATE_INPUT);
    }

    @Test
    void inputForAPetThatWasTakenAndGivenBackIsPredictedAsItWasSent() {
        Ring ring = new Ring(FAR.withRoundTrip(ofMillis(800)));
        Actor pet = ring.match.world().spawn(Ring.FIGHTER);
        pet.setOwner(ring.left.serverActor());
        ring.settle();
        Controller former = ring.left.client().controllerOf(pet.id());
        former.set(MOVE, 1f);
        ring.settle();
        ring.leftHeard.mispredictions.clear();

        // The client is now far ahead, so the server runs the former controller's frames long after the change.
        ring.left.setConditions(FAR.withRoundTrip(ofMillis(20)));
        pet.setOwner(null);
        pet.setOwner(ring.left.serverActor());
        while (ring.left.client().controllerOf(pet.id()) == former) {
            ring.match.step();
        }
        ring.left.link().dropNextUp(8);
        ring.settle();

        assertThat(causesOf(ring.leftHeard)).isEmpty();
    }

    @Test
    void aHitByARivalThatWasObservedWhilePredictionWasOffIsThatOfAnUnpredictedActor() {
        List<Misprediction.Cause> causes = new ArrayList<>();
        for (int frames = 0; frames < 40; frames++) {
            Ring ring = new Ring(FAR);
            ring.left.client().setPredicting(false);
            ring.right.controller().press(JAB);
            ring.match.run(ofMillis(16L * frames));

            ring.left.client().setPredicting(true);
            ring.match.run(ofMillis(200));
            causes.addAll(causesOf(ring.leftHeard));
        }

        assertThat(causes).contains(UNPREDICTED_ACTOR).doesNotContain(UNEXPLAINED);
    }

    @Test
    void aRefusalByCanActivateOfWhatAHitSetsOffIsTheServersAction() {
        Ability flinch =
                new Ability(Ability.named("flinch")
                        .grantedBy(STUNNED)
                        .startsOnGrant()
                        .cooldown(ofSeconds(1))) {
                    @Override
                    public void canActivate(ActivationCheck check) {
                        check.refuse(STUNNED);
                    }
                };
        Ring ring = new Ring(7, FAR, Ring.rules().add(flinch), server -> {});

        ring.left.controller().press(JAB);
        ring.settle();

        assertThat(causesOf(ring.leftHeard)).containsExactly(SERVER_ACTION);
    }

    @ParameterizedTest
    @EnumSource(
            value = StartPolicy.class,
            names = {"PREDICTED", "AWAITED"})
    void aPressThatIsBlockedByTheEndOfWhatItCancelledIsRefusedAtOnce(StartPolicy policy) {
        Tag stance = Tag.of("Stance");
        Tag heavy = Tag.of("Heavy");
        Ability recover = new Ability(Ability.named("recover")
                .lasts(ofMillis(100))
                .grantedBy(GUARDING)
                .startsOnGrant()
                .blocks(heavy));
        Ability brace =
                new Ability(Ability.named("brace").tags(stance).uses(GUARD).lastsUntilEnded()) {
                    @Override
                    public void onInterrupt(Step step) {
                        step.applyToSelf(GUARD);
                    }
                };
        Ability slam = new Ability(Ability.named("slam")
                .tags(heavy)
                .cancels(stance)
                .cooldown(ofSeconds(9))
                .policy(policy));
        Ring ring = new Ring(7, FAR, Ring.rules().add(recover, brace, slam), server -> {});
        Actor fighter = ring.left.serverActor();
        fighter.grant(slam);
        fighter.grant(brace);
        fighter.activate(brace, Payload.EMPTY);
        ring.settle();

        ring.left.controller().press(slam);
        ring.settle();

        assertThat(fighter.ability(brace).activation().isRunning()).isFalse();
        assertThat(causesOf(ring.leftHeard)).doesNotContain(UNEXPLAINED);
        assertThat(causesOf(ring.rightHeard)).doesNotContain(UNEXPLAINED);
        assertThat(fighter.has(slam.cooldownTag())).isFalse();
    }

    @Test
    void whatOnlyAlliesAreSentOfANewAllyIsNoMisprediction() {
        Effect pact = Effect.infinite("pact").build();
        Ring ring = new Ring(7, FAR, Ring.rules().teamOnly(pact), server -> {});
        ring.right.serverActor().setTeam(1);
        ring.right.serverActor().applyToSelf(pact);
        ring.settle();
        ring.leftHeard.mispredictions.clear();

        ring.left.serverActor().setTeam(1);
        ring.settle();

        assertThat(ring.leftHeard.mispredictions)
                .map(Misprediction::actor)
                .containsOnly(ring.left.actor().id());
        assertThat(Ring.seenBy(ring.left, ring.right).stacks(pact)).isOne();
    }
}
