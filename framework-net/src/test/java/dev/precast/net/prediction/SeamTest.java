package dev.precast.net.prediction;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Reasons;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.fixtures.Offline;
import dev.precast.net.internal.replication.client.ClientReplica;
import dev.precast.net.internal.replication.server.ServerSession;
import dev.precast.net.internal.replication.wire.ProtocolException;
import dev.precast.prediction.Outcome;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.shape.CastTimeAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.world.World;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SeamTest {
    private static final Attribute STAMINA =
            Attribute.named("stamina").initial(100).min(0).max(100).build();
    private static final Tag STUNNED = Tag.of("Stunned");
    private static final Cue WHOOSH = Cue.named("whoosh");
    private static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    private static final Archetype BOLT =
            Archetype.named("bolt").lifespan(ofSeconds(1)).build();

    private static final Ability DASH =
            new Ability(Ability.named("dash")
                    .cost(STAMINA, 25)
                    .cooldown(ofMillis(300))
                    .blockedBy(STUNNED)
                    .uses(WHOOSH)) {
                @Override
                public void onStart(Step step) {
                    step.cue(WHOOSH);
                }
            };

    private static final Ability CAST =
            new CastTimeAbility(
                    Ability.named("cast")
                            .cost(STAMINA, 30)
                            .commitAt(CommitPoint.COMPLETION)
                            .interruptedBy(STUNNED)
                            .uses(BOLT),
                    CastTimeAbility.castTime(ofSeconds(1))) {
                @Override
                public void onComplete(Step step) {
                    step.spawn(BOLT, Payload.of(X, 10));
                }
            };

    private static final GameSystem FLIGHT = new GameSystem("flight", X) {
        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(BOLT);
        }

        @Override
        public void step(ActorStep step) {
            step.set(X, step.get(X) + 1);
        }
    };

    private static final Archetype HERO =
            Archetype.named("hero").abilities(DASH, CAST).build();

    private final World world = World.create(Rules.builder().add(HERO, FLIGHT).build());
    private final Actor hero = world.spawn(HERO);
    private final Wire owner = new Wire(world, hero, 5);
    private final Wire observer = new Wire(world, null, 5);

    @BeforeEach
    void connect() {
        run(30);
    }

    private void run(int ticks) {
        Wire.run(ticks, owner, observer);
    }

    @Test
    void aPressShowsInTheNextTickAndIsConfirmedWithoutARollback() {
        owner.replica.controller().press(DASH);
        run(1);
        assertThat(owner.replica.actor().get(STAMINA)).isEqualTo(75);
        assertThat(hero.get(STAMINA)).isEqualTo(100);

        run(60);

        assertThat(owner.outcomes).singleElement().matches(Outcome::isAccepted);
        assertThat(owner.replica.rollbacks()).isZero();
        assertThat(owner.shown).containsExactly("START", "whoosh", "COMPLETE");
        assertThat(observer.shown).isEqualTo(owner.shown);
        assertThat(observer.replica.find(hero.id()).get(STAMINA)).isEqualTo(75);
    }

    @Test
    void aRejectedPressIsUndoneAndEndsAsAnInterrupt() {
        hero.addTag(STUNNED);
        owner.replica.controller().press(DASH);
        run(60);

        assertThat(owner.outcomes.get(0).refusal().reasons()).containsExactly(Reasons.BLOCKED, STUNNED);
        assertThat(owner.replica.actor().get(STAMINA)).isEqualTo(100);
        assertThat(owner.shown)
                .containsExactly(
                        "START",
                        "whoosh",
                        "COMPLETE",
                        "cancelled START",
                        "cancelled whoosh",
                        "cancelled COMPLETE",
                        "INTERRUPT Ability.Interrupt.Rejected");
        assertThat(observer.shown).isEmpty();
    }

    @Test
    void aCommitAtCompletionIsPredictedWithNoCorrection() {
        owner.replica.controller().press(CAST);
        run(61);
        assertThat(owner.replica.actor().get(STAMINA)).isEqualTo(70);

        run(30);

        assertThat(hero.get(STAMINA)).isEqualTo(70);
        assertThat(owner.mispredictions).isEmpty();
    }

    @Test
    void aPredictedSpawnKeepsItsViewAndItsPaceThroughTheHandover() {
        owner.replica.controller().press(CAST);
        run(61);
        ActorView bolt = owner.replica.actors().get(1);
        assertThat(bolt.id().value()).isNegative();

        for (int age = 1; age < 60; age++) {
            run(1);
            assertThat(bolt.smoothed(X)).isEqualTo(10f + age);
            assertThat(owner.replica.actors()).hasSize(2);
        }

        assertThat(world.find(bolt.id())).isNotNull();
        run(40);
        assertThat(owner.replica.actors()).hasSize(1);
        assertThat(observer.replica.actors()).hasSize(1);
    }

    @Test
    void aLatePressKeepsItsCooldownsEnd() {
        owner.dropsUp = true;
        owner.replica.controller().press(DASH);
        run(4);
        long predictedEnd = owner.replica.actor().ability(DASH).cooldown().endTick();
        owner.dropsUp = false;
        run(10);

        assertThat(hero.ability(DASH).cooldown().endTick()).isEqualTo(predictedEnd);
        assertThat(owner.counted.latePresses).isEqualTo(1);
        assertThat(owner.counted.toleranceUses).isEqualTo(1);
    }

    @Test
    void aClientThatHearsNothingStallsAndThenRecovers() {
        owner.replica.controller().press(DASH);
        owner.dropsDown = true;
        run(200);
        assertThat(owner.replica.controller().press(DASH).refusal().has(Reasons.NO_CONNECTION))
                .isTrue();

        owner.dropsDown = false;
        run(30);

        assertThat(owner.replica.isStalled()).isFalse();
        assertThat(owner.outcomes).singleElement().matches(Outcome::isAccepted);
        assertThat(owner.shown).containsExactly("START", "whoosh", "COMPLETE");
    }

    @Test
    void aDespawnEndsTheCastOnEveryMachine() {
        owner.replica.controller().press(CAST);
        run(30);
        hero.despawn();
        run(30);

        assertThat(owner.replica.actor()).isNull();
        assertThat(owner.shown).containsExactly("START", "INTERRUPT Ability.Interrupt.Despawned");
        assertThat(observer.shown).isEqualTo(owner.shown);
        assertThat(observer.replica.actors()).isEmpty();
    }

    @Test
    void aSnapshotThatIsCutShortChangesNothingAndTheWholeOneStillReads() {
        Offline game = new Offline(Cue.named("bang"));
        ServerSession session = new ServerSession(game.world, 1);
        session.control(game.hero);
        game.world.spawn(game.hero.archetype()).cue(Cue.named("bang"));
        game.world.step();
        session.chooseRelevant(interest -> game.world.actors().forEach(actor -> interest.add(actor, 1)));
        ByteBuffer whole = session.writeSnapshot(1000);
        ClientReplica replica = new ClientReplica(game.world.rules());

        for (int length = 0; length < whole.remaining(); length++) {
            ByteBuffer cut = whole.slice(0, length);
            assertThatThrownBy(() -> replica.readSnapshot(cut)).isInstanceOf(ProtocolException.class);
            assertThat(replica.snapshotTick()).isEqualTo(-1);
            assertThat(replica.actors()).isEmpty();
        }
        assertThat(replica.readSnapshot(whole)).isTrue();
        replica.present(0, 9, 0);
        assertThat(replica.actors()).hasSize(2);
    }
}
