package dev.precast.bodies;

import static dev.precast.bodies.Yard.HEIGHT;
import static dev.precast.bodies.Yard.JUMP;
import static dev.precast.bodies.Yard.assertNear;
import static dev.precast.bodies.Yard.at;
import static dev.precast.bodies.Yard.floor;
import static dev.precast.bodies.Yard.positionOf;
import static dev.precast.bodies.Yard.quad;
import static dev.precast.bodies.Yard.withHero;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RidingTest {
    private static final Archetype PLATFORM = Archetype.named("platform").build();
    private static final VectorVariable DRIFT = Variable.ofVector3("drift").build();
    private static final FloatVariable SPIN = Variable.ofFloat("spin").build();
    private static final GameSystem DRIFTING = new GameSystem("drifting", DRIFT, SPIN) {
        @Override
        public void step(ActorStep step) {
            if (step.archetype().equals(PLATFORM)) {
                step.set(
                        Bodies.POSITION,
                        step.get(Bodies.POSITION).plus(step.get(DRIFT).times(step.tickSeconds())));
                step.set(Bodies.FACING, step.get(Bodies.FACING) + step.get(SPIN) * step.tickSeconds());
            }
        }
    };

    private Yard yard;

    private Actor platformIn(Level.Builder level, Vec3 position) {
        yard = new Yard(
                withHero(level)
                        .add(
                                PLATFORM,
                                Hitbox.named("deck", Shape.box(at(-2, -1, -2), at(2, 0, 2)))
                                        .solid()),
                DRIFTING);
        return yard.spawn(PLATFORM, position);
    }

    @ParameterizedTest
    @CsvSource({"5, 0, 0", "0, 12, 0", "0, -12, 0", "3, 1, 90"})
    void aRiderKeepsItsPlaceAlsoThroughAJump(float x, float y, float spin) {
        Actor platform = platformIn(Level.named("sky"), Vec3.ZERO);
        Actor hero = yard.hero(1, 0, 0.5);
        platform.set(DRIFT, at(x, y, 0));
        platform.set(SPIN, spin);
        yard.run(300, () -> assertThat(hero.has(Mover.GROUNDED)).isTrue());
        hero.activate(JUMP, Payload.EMPTY);
        yard.run(60, () -> assertThat(hero.get(Bodies.CARRIER)).isEqualTo(platform.id()));
        Space<Actor> space = Space.of(yard.world);
        assertNear(space.positionOf(hero), space.at(platform, at(1, 0, 0.5)), 0.003);
    }

    @Test
    void aTeleportedRiderIsAtItsNewPlaceAtOnceThoughItsPlatformMovedWhileItWasSaved() {
        Actor platform = platformIn(floor(), at(0, 3, 0));
        Actor hero = yard.hero(1, 3, 0);
        String save = yard.world.save(hero);
        hero.despawn();
        platform.set(DRIFT, at(30, 0, 0));
        yard.run(60);

        Actor restored = yard.world.restore(save).actor();
        restored.set(Bodies.POSITION, at(-20, 0, 0));
        restored.markTeleported();
        assertNear(Space.of(yard.world).positionOf(restored), at(-20, 0, 0), 0);
        yard.run(1);
        assertNear(positionOf(restored), at(-20, 0, 0), 0.02);
    }

    @Test
    void aWallSweepsARiderOff() {
        Actor platform = platformIn(floor().box(at(4, 3.2, -5), at(5, 9, 5)), at(0, 3, 0));
        Actor hero = yard.hero(0, 3, 0);
        platform.set(DRIFT, at(4, 0, 0));
        yard.run(100, () -> assertThat(positionOf(hero).x()).isLessThan(3.61f));
        yard.run(60);
        assertThat(hero.get(Bodies.CARRIER).isNone()).isTrue();
        assertThat(positionOf(hero).y()).isCloseTo(0, within(1e-4f));
    }

    @Test
    void aTeleportTakesARiderOff() {
        Actor platform = platformIn(floor(), at(0, 3, 0));
        Actor hero = yard.hero(0, 3, 0);
        platform.set(DRIFT, at(3, 0, 0));
        platform.set(SPIN, 90);
        yard.run(30);
        hero.set(Bodies.POSITION, at(100, 0, 0));
        yard.run(2);
        assertNear(positionOf(hero), at(100, 0, 0), 0.051);
        assertThat(hero.get(Bodies.CARRIER).isNone()).isTrue();
    }

    @Test
    void aPlatformPushesABodyUpToAWallAndThenCrushesIt() {
        Actor platform =
                platformIn(quad(floor(), at(5, -9, -9), at(5, 9, -9), at(5, 9, 9), at(5, -9, 9)), at(0, 1.2, 0));
        Actor hero = yard.hero(3, 0, 0);
        platform.set(DRIFT, at(2, 0, 0));
        yard.run(60, () -> assertThat(hero.has(Mover.CRUSHED)).isFalse());
        assertThat(positionOf(hero).x()).isCloseTo(4.4f, within(0.04f));
        yard.run(15);
        assertThat(hero.has(Mover.CRUSHED)).isTrue();
        yard.run(200, () -> {
            assertThat(positionOf(hero).x()).isLessThan(4.61f);
            assertThat(positionOf(hero).y()).isGreaterThan(-0.01f);
        });
        assertThat(hero.has(Mover.CRUSHED)).isFalse();
    }

    @ParameterizedTest
    @ValueSource(floats = {1, 20})
    void aPressNeverPushesABodyThroughAThinFloor(float speed) {
        Actor press = platformIn(
                quad(Level.named("thin"), at(-9, 0, -9), at(9, 0, -9), at(9, 0, 9), at(-9, 0, 9)), at(0, 3.5, 0));
        Actor hero = yard.hero(0, 0, 0);
        press.set(DRIFT, at(0, -speed, 0));
        List<Boolean> crushed = new ArrayList<>();
        yard.run(400, () -> {
            crushed.add(hero.has(Mover.CRUSHED));
            assertThat(positionOf(hero).y()).isGreaterThan(-0.01f);
        });
        assertThat(crushed).contains(true).endsWith(false);
    }

    @Test
    void aLiftNeverPushesItsRiderThroughACeiling() {
        Actor lift = platformIn(quad(floor(), at(-9, 5, -9), at(9, 5, -9), at(9, 5, 9), at(-9, 5, 9)), at(0, 1, 0));
        Actor hero = yard.hero(0, 1, 0);
        lift.set(DRIFT, at(0, 2, 0));
        yard.run(80);
        assertThat(hero.has(Mover.CRUSHED)).isTrue();
        yard.run(200, () -> assertThat(positionOf(hero).y() + HEIGHT).isLessThan(5.01f));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aHeroWhoLeftOnALiftDoesNotRideItOnComingBack(boolean caveHasLifts) {
        Archetype lift = Archetype.named("lift").build();
        Hitbox deck =
                Hitbox.named("deck", Shape.box(at(-2, 0, -2), at(2, 1, 2))).solid();
        Yard town = new Yard(withHero(floor()).add(lift, deck));
        Yard cave = caveHasLifts ? new Yard(town.world.rules()) : Yard.of(floor());
        Actor platform = town.spawn(lift, at(0, 0, 0));
        Actor hero = cave.world.restore(town.world.save(town.hero(0, 1, 0))).actor();
        cave.run(60);
        platform.set(Bodies.POSITION, at(0, 0, 20));
        town.run(1);

        Actor back = town.world.restore(cave.world.save(hero)).actor();
        town.run(1);

        assertThat(back.get(Bodies.POSITION.z())).isZero();
    }
}
