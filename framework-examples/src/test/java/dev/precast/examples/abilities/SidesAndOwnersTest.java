package dev.precast.examples.abilities;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Actor;
import dev.precast.ability.Step;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Hitbox;
import dev.precast.bodies.Level;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Space;
import dev.precast.json.DefinitionFiles;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Without teams, a wolf is the ally of whoever owns it now. */
class SidesAndOwnersTest {
    private static final String KIT = """
            { version: 1,
              attributes: { mended: { initial: 0 }, smitten: { initial: 0 } },
              effects: {
                mend: { duration: 'instant', modifiers: { attribute: 'mended', add: 1 } },
                smite: { duration: 'instant', modifiers: { attribute: 'smitten', add: 1 } } },
              abilities: {
                mend: { shape: 'plain', target: { side: 'allies' }, onStart: { hit: 'mend' } },
                smite: { shape: 'plain', target: { side: 'enemies' }, onStart: { hit: 'smite' } } } }
            """;
    private static final Ability MEND = Ability.ref("mend");
    private static final Ability SMITE = Ability.ref("smite");
    private static final Shape AROUND = Shape.sphere(Vec3.ZERO, 50);
    private static final Archetype WOLF = Archetype.named("wolf").build();
    private static final Ability SUMMON = new Ability(Ability.named("summon").uses(WOLF)) {
        @Override
        public void onStart(Step step) {
            step.spawn(WOLF, Payload.EMPTY);
        }
    };

    private final List<Boolean> foundAlly = new ArrayList<>();
    private final Ability look = new Ability(Ability.named("look").sees(Bodies.SIGHT)) {
        @Override
        public void canActivate(ActivationCheck check) {
            foundAlly.add(drawsAlly(check.scene(), check.actor()));
        }

        @Override
        public void onStart(Step step) {
            foundAlly.add(!Space.of(step).only(Filter.ALLIES).overlap(AROUND).isEmpty());
        }
    };
    private final Archetype hero =
            Archetype.named("hero").abilities(SUMMON, MEND, SMITE, look).build();
    private final Rules rules = Bodies.in(Level.named("empty").build())
            .add(WOLF, Hitbox.named("fur", Shape.sphere(Vec3.ZERO, 1)))
            .build()
            .addTo(Rules.builder().add(DefinitionFiles.parse("kit.json", KIT)).add(hero))
            .build();
    private final SimulatedMatch match = SimulatedMatch.start(
            1,
            GameServer.builder(rules)
                    .onJoin(player -> player.control(player.world().spawn(hero))));
    private final SimulatedClient ann = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));
    private final SimulatedClient bob = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));

    @AfterEach
    void close() {
        match.close();
    }

    private static boolean drawsAlly(Scene scene, ActorView asker) {
        return !Space.drawn(scene)
                .askedBy(asker)
                .only(Filter.ALLIES)
                .overlap(AROUND)
                .isEmpty();
    }

    private Actor summonedByAnn() {
        ann.controller().press(SUMMON);
        match.run(ofSeconds(1));
        return ann.serverActor().owned().get(0);
    }

    private void assertTargetsAsAlly(SimulatedClient player, Actor wolf, boolean isAlly) {
        match.run(ofSeconds(1));
        Attribute changed = Attribute.ref(isAlly ? "mended" : "smitten");
        float before = wolf.get(changed);
        assertThat(player.controller().press(MEND, Payload.targeting(wolf.id())).isSent())
                .isEqualTo(isAlly);
        assertThat(player.controller()
                        .press(SMITE, Payload.targeting(wolf.id()))
                        .isSent())
                .isEqualTo(!isAlly);
        match.run(ofSeconds(1));
        assertThat(wolf.get(changed)).isEqualTo(before + 1);
    }

    @Test
    void aFilesTargetTakesAPetAsAnAlly() {
        Actor wolf = match.world().spawn(WOLF);
        wolf.setOwner(ann.serverActor());
        assertTargetsAsAlly(ann, wolf, true);
        assertTargetsAsAlly(bob, wolf, false);
    }

    @Test
    void aFilesTargetTakesAPetsPetAsAnAlly() {
        Actor wolf = match.world().spawn(WOLF);
        Actor cub = match.world().spawn(WOLF);
        wolf.setOwner(ann.serverActor());
        cub.setOwner(wolf);
        assertTargetsAsAlly(ann, cub, true);
    }

    @Test
    void aFilesTargetFollowsASpawnToItsNewOwner() {
        Actor wolf = summonedByAnn();
        assertTargetsAsAlly(ann, wolf, true);
        wolf.setOwner(bob.serverActor());
        assertTargetsAsAlly(ann, wolf, false);
        assertTargetsAsAlly(bob, wolf, true);
    }

    private void assertFindsAlly(SimulatedClient player, boolean isAlly) {
        match.run(ofSeconds(1));
        foundAlly.clear();
        foundAlly.add(drawsAlly(player.client().scene(), player.actor()));
        player.controller().press(look);
        match.run(ofSeconds(1));
        assertThat(foundAlly).hasSizeGreaterThan(3).containsOnly(isAlly);
    }

    @Test
    void aQueryFollowsASpawnToItsNewOwnerInAStepInACheckAndOnAScreen() {
        Actor wolf = summonedByAnn();
        assertFindsAlly(ann, true);
        Scene bobs = bob.client().scene();
        assertThat(drawsAlly(bobs, bobs.find(ann.actor().id())))
                .as("for an observer")
                .isTrue();

        wolf.setOwner(bob.serverActor());
        assertFindsAlly(bob, true);
        assertFindsAlly(ann, false);
    }
}
