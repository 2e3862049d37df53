package dev.precast.bodies;

import static dev.precast.bodies.Yard.HERO;
import static dev.precast.bodies.Yard.assertNear;
import static dev.precast.bodies.Yard.at;
import static dev.precast.bodies.Yard.floor;
import static dev.precast.bodies.Yard.positionOf;
import static dev.precast.bodies.Yard.steer;
import static dev.precast.bodies.Yard.withHero;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.precast.ability.Actor;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Motions and changes of size where they meet kerbs, stairs, doors and ceilings. */
class ObstaclesTest {
    private static final Effect HELD = Effect.timed("held", ofSeconds(5)).build();
    private static final Motion CARRY = Motion.ride(HELD, at(0, 0.2, 1)).endingAtWalls();
    private static final Archetype DOOR = Archetype.named("door").build();

    /** Returns the victim, after the carrier has run along z for two seconds. */
    private static Actor carryThrough(Yard yard) {
        Actor carrier = yard.hero(0, 0, 0);
        Actor victim = yard.hero(0, 0, 1);
        carrier.spec(HELD).applyTo(victim.id());
        steer(carrier, 0, 1);
        yard.run(2);
        float[] height = {positionOf(victim).y()};
        yard.run(120, () -> {
            assertThat(positionOf(victim).y() - height[0]).isBetween(-0.25f, 0.35f);
            height[0] = positionOf(victim).y();
        });
        return victim;
    }

    @Test
    void aClosedDoorStopsACarriedBodyAsAWallDoes() {
        Hitbox leaf =
                Hitbox.named("leaf", Shape.box(at(-9, 0, 0), at(9, 4, 0.2))).solid();
        Yard yard = new Yard(withHero(floor()).add(DOOR, leaf).motions(CARRY));
        yard.spawn(DOOR, at(0, 0, 6));
        Actor victim = carryThrough(yard);

        assertThat(positionOf(victim).z()).isLessThan(5.61f);
        assertThat(victim.stacks(HELD)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 8})
    void aKerbOrAStairIsNoWallToACarriedBody(int steps) {
        Level.Builder level = floor();
        for (int i = 0; i < steps; i++) {
            level.box(at(-9, 0, 5 + 0.3 * i), at(9, 0.3 + 0.17 * i, 30));
        }
        Actor victim = carryThrough(new Yard(withHero(level).motions(CARRY)));

        assertThat(positionOf(victim).z()).isGreaterThan(12);
        assertThat(victim.stacks(HELD)).isOne();
    }

    @Test
    void aPullFromALittleHigherCrossesAKerb() {
        Level.Builder level = floor().box(at(-9, 0, 7), at(9, 0.2, 8)).box(at(-1, 0, -1), at(1, 0.02, 0.5));
        Yard yard = new Yard(withHero(level).motions(Motion.pull(HELD, 20).stoppingWithin(1.5f)));
        Actor thrower = yard.hero(0, 0.02, 0);
        Actor victim = yard.hero(0, 0, 10);
        thrower.spec(HELD).applyTo(victim.id());
        yard.run(60);

        assertNear(positionOf(victim), at(0, 0, 1.5), 0.02);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.04, 0.08, 0.1})
    void itClimbsOpenStairs(double gap) {
        Level.Builder level = floor();
        for (int i = 1; i <= 10; i++) {
            level.box(at(1 + 0.28 * i, 0.17 * i - 0.04, -2), at(i == 10 ? 90 : 1.28 + 0.28 * i - gap, 0.17 * i, 2));
        }
        Yard yard = Yard.of(level);
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 0);
        yard.run(120);

        assertThat(positionOf(hero).x()).isGreaterThan(8);
    }

    @Test
    void aMoverWithASolidShieldStillHasABody() {
        Hitbox shield = Hitbox.named("shield", Shape.box(at(-0.5, 0, 0.6), at(0.5, 1.8, 0.7)))
                .solid()
                .when(TagQuery.all(Tag.of("Guarding")));
        Yard yard = new Yard(withHero(floor()).add(HERO, shield));
        Actor walker = yard.hero(0, 0, 0);
        yard.hero(3, 0, 0);
        steer(walker, 1, 0);
        yard.run(60);

        assertNear(positionOf(walker), at(2.2, 0, 0), 0.02);
    }

    @Test
    void aMoverWithALowDeckCarriesItsPassenger() {
        Archetype cart = Archetype.named("cart").build();
        Hitbox deck = Hitbox.named("deck", Shape.box(at(-0.6, 0, -0.6), at(0.6, 0.5, 0.6)))
                .solid();
        Yard yard = new Yard(withHero(floor()).add(cart, Yard.MOVER, deck));
        Actor vehicle = yard.spawn(cart, at(0, 0, 0));
        Actor passenger = yard.hero(0.2, 0.5, 0);
        steer(vehicle, 1, 0);
        yard.run(60);

        assertThat(passenger.get(Bodies.CARRIER)).isEqualTo(vehicle.id());
    }

    @Test
    void growingUnderACeilingCrushesAndNeverLiftsOntoTheRoof() {
        Attribute size = Attribute.named("size").initial(1).build();
        Yard yard = new Yard(
                withHero(floor().box(at(-50, 2.5, -50), at(50, 2.8, 50))).scaledBy(size, 2));
        Actor hero = yard.hero(0, 0, 0);
        hero.setBase(size, 2);
        yard.run(30);

        assertNear(positionOf(hero), at(0, 0, 0), 0.02);
        assertThat(hero.has(Mover.CRUSHED)).isTrue();
    }

    @Test
    void aStartInsideATableEndsBesideIt() {
        Yard yard = Yard.of(floor().box(at(-0.5, 1, -0.5), at(0.5, 1.1, 0.5)));
        Actor hero = yard.hero(0, 0, 0);

        assertThat(hero.has(Mover.CRUSHED)).isFalse();
        assertThat(positionOf(hero).length()).isBetween(0.89f, 1.61f);
    }
}
