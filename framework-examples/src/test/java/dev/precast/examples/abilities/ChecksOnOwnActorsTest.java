package dev.precast.examples.abilities;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Ability;
import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Actor;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Level;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Space;
import dev.precast.net.server.GameServer;
import dev.precast.net.simulated.LinkConditions;
import dev.precast.net.testkit.SimulatedClient;
import dev.precast.net.testkit.SimulatedMatch;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChecksOnOwnActorsTest {
    @Test
    void aQueryInCanActivateFindsARunningPetAsAnAllyAndInTheSamePlaceOnBothMachines() {
        List<List<Vec3>> found = new ArrayList<>();
        Ability mend = new Ability(Ability.named("mend").sees(Bodies.SIGHT)) {
            @Override
            public void canActivate(ActivationCheck check) {
                Space<ActorView> space =
                        Space.drawn(check.scene()).askedBy(check.actor()).only(Filter.ALLIES);
                found.add(space.overlap(Shape.sphere(Vec3.ZERO, 50)).stream()
                        .map(contact -> space.positionOf(contact.actor()))
                        .toList());
            }
        };
        Archetype hero = Archetype.named("hero").abilities(mend).build();
        Mover legs =
                Mover.capsule(0.4f, 1.8f, Attribute.named("speed").initial(6).build());
        Level level = Level.named("floor")
                .box(new Vec3(-99, -1, -99), new Vec3(99, 0, 99))
                .build();
        Rules rules =
                Bodies.in(level).add(hero, legs).build().addTo(Rules.builder()).build();
        try (SimulatedMatch match = SimulatedMatch.start(
                1,
                GameServer.builder(rules)
                        .onJoin(player -> player.control(player.world().spawn(hero))))) {
            SimulatedClient ann = match.join(LinkConditions.perfect().withRoundTrip(ofMillis(150)));
            Actor pet = match.world().spawn(hero, Payload.of(Bodies.POSITION, new Vec3(3, 0, 0)));
            pet.setOwner(ann.serverActor());
            match.run(ofSeconds(1));
            ann.client().controllerOf(pet.id()).set(Mover.MOVE, new Vec3(1, 0));
            match.run(ofSeconds(1));

            ann.controller().press(mend);
            match.run(ofSeconds(1));
        }

        assertThat(found).hasSizeGreaterThan(1).containsOnly(found.get(0));
        assertThat(found.get(0)).hasSize(1);
    }
}
