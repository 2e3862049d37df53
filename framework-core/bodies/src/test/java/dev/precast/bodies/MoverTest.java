package dev.precast.bodies;

import static dev.precast.bodies.Yard.HEIGHT;
import static dev.precast.bodies.Yard.HERO;
import static dev.precast.bodies.Yard.JUMP;
import static dev.precast.bodies.Yard.MOVER;
import static dev.precast.bodies.Yard.RADIUS;
import static dev.precast.bodies.Yard.SPEED;
import static dev.precast.bodies.Yard.TEMPO;
import static dev.precast.bodies.Yard.assertNear;
import static dev.precast.bodies.Yard.at;
import static dev.precast.bodies.Yard.floor;
import static dev.precast.bodies.Yard.positionOf;
import static dev.precast.bodies.Yard.quad;
import static dev.precast.bodies.Yard.steer;
import static dev.precast.bodies.Yard.withHero;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Actor;
import dev.precast.attribute.Attribute;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Payload;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MoverTest {
    @Test
    void itReachesItsSpeedInSixTicksAndADiagonalIsNoFaster() {
        Yard yard = Yard.of(floor());
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 1);
        yard.run(60);
        // One metre a second more in each of six ticks, and then six for 54.
        assertThat(positionOf(hero).length()).isCloseTo((21 + 54 * 6) / 60f, within(1e-4f));
        assertThat(positionOf(hero).y()).isZero();
        steer(hero, 0, 0);
        yard.run(6);
        yard.assertStill(hero);
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 60, 120})
    void aJumpIsAsHighAtAnyTickRate(int rate) {
        Yard yard = new Yard(Yard.rules(withHero(floor())).tickRate(rate).build());
        Actor hero = yard.hero(0, 0, 0);
        hero.controller().press(JUMP);
        yard.run(rate * 4 / 10);
        assertThat(positionOf(hero).y()).isCloseTo(1.6f, within(1e-4f));
        assertThat(hero.controller().whyNot(JUMP).isEmpty()).isFalse();
        yard.run(rate * 4 / 10 + 1);
        assertThat(hero.has(Mover.GROUNDED)).isTrue();
        assertThat(positionOf(hero).y()).isCloseTo(0, within(1e-4f));
    }

    @ParameterizedTest
    @CsvSource({"0, true", "5, true", "6, false"})
    void itCanJumpForSixTicksAfterALedge(int ticksInTheAir, boolean jumps) {
        Yard yard = Yard.of(Level.named("ledge").box(at(-5, -1, -5), at(0, 0, 5)));
        Actor hero = yard.hero(-1, 0, 0);
        steer(hero, 1, 0);
        while (hero.has(Mover.GROUNDED)) {
            yard.run(1);
        }
        assertThat(positionOf(hero).y()).as("it is not pulled round the edge").isGreaterThan(-0.13f);
        yard.run(ticksInTheAir);
        assertThat(hero.activate(JUMP, Payload.EMPTY).isEmpty()).isEqualTo(jumps);
        yard.run(1);
        assertThat(hero.activate(JUMP, Payload.EMPTY).isEmpty())
                .as("a second jump")
                .isFalse();
    }

    @Test
    void aBufferedJumpGoesOffOnLanding() {
        Yard yard = Yard.of(floor());
        Actor hero = yard.hero(0, 0.05, 0);
        hero.controller().setInputBuffer(ofMillis(150));
        assertThat(hero.controller().press(JUMP).isBuffered()).isTrue();
        yard.run(10);
        assertThat(positionOf(hero).y()).isGreaterThan(0.5f);
    }

    @Test
    void itStandsWithItsCentreJustPastALedge() {
        Yard yard = Yard.of(Level.named("ledge").box(at(-5, -1, -5), at(0, 0, 5)));
        Actor near = yard.hero(0.2, 0.1, -2);
        Actor far = yard.hero(0.35, 0.1, 2);
        yard.run(60);
        yard.assertStill(near);
        assertThat(positionOf(far).y()).isLessThan(-5);
    }

    @Test
    void itSlidesAlongAWallAtTheSpeedThatIsLeft() {
        Yard yard = Yard.of(floor().box(at(1, 0, -50), at(2, 3, 50)));
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 1);
        yard.run(90);
        assertThat(positionOf(hero).x()).isCloseTo(0.6f, within(0.005f));
        assertNear(hero.get(Bodies.VELOCITY), at(0, 0, 6 / Math.sqrt(2)), 0.01);
    }

    @ParameterizedTest
    @ValueSource(doubles = {2, 10, 30, 60, 89})
    void itComesToRestInAnAcuteCorner(double degrees) {
        double half = Math.toRadians(degrees / 2);
        Level.Builder level = floor();
        for (int side : new int[] {-1, 1}) {
            quad(
                    level,
                    at(0, 0, 0),
                    at(0, 3, 0),
                    at(-60, 3, side * 60 * Math.tan(half)),
                    at(-60, 0, side * 60 * Math.tan(half)));
        }
        Yard yard = Yard.of(level);
        Actor hero = yard.hero(-30, 0, 0.1);
        steer(hero, 1, 0.015625);
        yard.run(400);
        assertThat(-positionOf(hero).x() * Math.sin(half)).isCloseTo(RADIUS, within(0.008));
        yard.assertStill(hero);
        steer(hero, -1, 0);
        yard.run(10);
        assertThat(hero.get(Bodies.VELOCITY).x()).as("it walks out again").isCloseTo(-6, within(0.01f));
    }

    @ParameterizedTest
    @ValueSource(floats = {0, 10_000})
    void seamsInAFloorAndInAWallNeverSlowIt(float far) {
        Level.Builder level =
                Level.named("tiles").heightField(at(far - 2, far, far - 2), 0.25f, 160, new float[160 * 20]);
        for (int tile = 0; tile < 120; tile++) {
            float x = far + tile / 4f;
            quad(
                    level,
                    at(x, far, far + 1),
                    at(x + 0.25, far, far + 1),
                    at(x + 0.25, far + 3, far + 1),
                    at(x, far + 3, far + 1));
            level.box(at(x, far - 1, far - 6), at(x + 0.25, far, far - 3))
                    .box(at(x, far, far - 3.5), at(x + 0.25, far + 3, far - 3));
        }
        Yard yard = Yard.of(level);
        List<Actor> heroes = List.of(yard.hero(far + 1, far, far + 0.5), yard.hero(far + 1, far, far - 4));
        heroes.forEach(hero -> steer(hero, 1, 1));
        yard.run(90);
        yard.run(
                240,
                () -> heroes.forEach(hero -> {
                    assertThat(hero.get(Bodies.VELOCITY).x()).isCloseTo((float) (6 / Math.sqrt(2)), within(0.002f));
                    assertThat(positionOf(hero).y()).isCloseTo(far, within(0.001f));
                    assertThat(hero.has(Mover.GROUNDED)).isTrue();
                }));
        assertThat(positionOf(heroes.get(0)).z() - far).isCloseTo(0.6f, within(0.006f));
        heroes.forEach(hero -> steer(hero, 0, 1));
        yard.run(60);
        heroes.forEach(yard::assertStill);
    }

    @ParameterizedTest
    @ValueSource(floats = {150, 5000})
    void aWallWithNoThicknessStopsAnySpeed(float speed) {
        Yard yard = new Yard(Bodies.in(quad(floor(), at(20, -9, -99), at(20, 9, -99), at(20, 9, 99), at(20, -9, 99))
                        .build())
                .add(HERO, MOVER.withAcceleration(1e6f).withAirControl(1)));
        List<Actor> heroes = List.of(yard.hero(0, 0, 0), yard.hero(0.3, 5, 10));
        for (Actor hero : heroes) {
            hero.setBase(SPEED, speed);
            steer(hero, 1, 0);
        }
        yard.run(12);
        heroes.forEach(hero -> assertThat(positionOf(hero).x()).isCloseTo(19.6f, within(0.005f)));
    }

    @ParameterizedTest
    @CsvSource({"0.18, 0.28, 6", "0.2, 0.22, 1", "0.35, 0.5, 3", "0.18, 0.28, 30", "0.25, 0.3, 0.2"})
    void itWalksUpAndDownStairsWithoutLeavingTheGround(double rise, double tread, float speed) {
        Level.Builder level = floor();
        for (int step = 0; step < 10; step++) {
            level.box(at(1 + step * tread, 0, -2), at(100, (step + 1) * rise, 2));
        }
        Yard yard = Yard.of(level);
        Actor hero = yard.hero(0, 0, 0);
        hero.setBase(SPEED, speed);
        int ticks = 40 + (int) (75 * (2 + 10 * tread) / speed);
        steer(hero, 1, 0);
        yard.run(
                ticks,
                () -> assertThat(hero.has(Mover.GROUNDED))
                        .as("going up, at %s", positionOf(hero))
                        .isTrue());
        assertThat((double) positionOf(hero).y()).isCloseTo(10 * rise, within(0.005));
        steer(hero, -1, 0);
        yard.run(
                2 * ticks,
                () -> assertThat(hero.has(Mover.GROUNDED))
                        .as("going down, at %s", positionOf(hero))
                        .isTrue());
        assertThat(positionOf(hero).y()).isCloseTo(0, within(0.005f));
    }

    @ParameterizedTest
    @CsvSource({"0.36, true", "0.38, false", "0.45, false"})
    void aStepIsAtMostAFifthOfItsHeight(double height, boolean climbs) {
        Yard yard = Yard.of(floor().box(at(1, 0, -2), at(50, height, 2)));
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 0);
        yard.run(60);
        assertThat((double) positionOf(hero).y()).isCloseTo(climbs ? height : 0, within(0.005));
    }

    private static Yard slope(double degrees) {
        double top = 40 * Math.tan(Math.toRadians(degrees));
        return Yard.of(quad(floor(), at(1, 0, -9), at(41, top, -9), at(41, top, 9), at(1, 0, 9)));
    }

    @Test
    void itClimbsTheSteepestSlopeAtFullSpeedAndStandsOnIt() {
        Yard yard = slope(45);
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 0);
        yard.run(120, () -> assertThat(hero.has(Mover.GROUNDED)).isTrue());
        assertThat(positionOf(hero).x()).isCloseTo((21 + 114 * 6) / 60f, within(0.01f));
        steer(hero, 0, 0);
        yard.run(7);
        yard.assertStill(hero);
        steer(hero, -1, 0);
        yard.run(150, () -> assertThat(hero.has(Mover.GROUNDED)).isTrue());
    }

    @ParameterizedTest
    @ValueSource(doubles = {46, 60, 85})
    void noPushingOrJumpingGetsItUpASteeperSlope(double degrees) {
        Yard yard = slope(degrees);
        Actor walker = yard.hero(0, 0, -4);
        Actor jumper = yard.hero(0, 0, 0);
        Actor dropped = yard.hero(1 + 5 / Math.tan(Math.toRadians(degrees)) - 0.5, 6, 4);
        List.of(walker, jumper, dropped).forEach(hero -> steer(hero, 1, 0));
        yard.run(600, () -> {
            jumper.activate(JUMP, Payload.EMPTY);
            assertThat(positionOf(jumper).y()).isLessThan(2);
        });
        assertThat(positionOf(walker).y()).isLessThan(0.37f);
        assertThat(positionOf(dropped).y()).isLessThan(0.37f);
        yard.assertStill(walker);
    }

    @Test
    void wedgedBetweenTwoSteepSlopesItRestsAndCanJump() {
        Level.Builder level = Level.named("crevasse");
        for (int side : new int[] {-1, 1}) {
            quad(level, at(0, 0, -9), at(0, 0, 9), at(side * 2, 8, 9), at(side * 2, 8, -9));
        }
        Yard yard = Yard.of(level);
        Actor hero = yard.hero(0.3, 4, 0);
        yard.run(120);
        yard.assertStill(hero);
        assertThat(hero.activate(JUMP, Payload.EMPTY).isEmpty()).isTrue();
    }

    @Test
    void aCeilingAtItsHeightLetsItInAndALowerOneDoesNot() {
        Yard yard = Yard.of(floor().box(at(1, HEIGHT, -2), at(9, 3, 2)).box(at(6, 1.7, -2), at(9, 3, 2)));
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 0);
        yard.run(40);
        assertThat(positionOf(hero).x()).isCloseTo((21 + 34 * 6) / 60f, within(1e-3f));
        yard.run(120, () -> {
            hero.activate(JUMP, Payload.EMPTY);
            assertThat(positionOf(hero).y()).isCloseTo(0, within(0.008f));
        });
        yard.run(10);
        assertThat(positionOf(hero).x()).isBetween(5.6f, 5.8f);
        assertThat(hero.has(Mover.CRUSHED)).isFalse();
        yard.assertStill(hero);
    }

    @Test
    void aStepUnderALowCeilingIsTakenOnlyIfItFits() {
        Yard yard = Yard.of(floor().box(at(1, 0, -5), at(9, 0.2, 5))
                .box(at(-5, 2.05, -5), at(9, 3, 0))
                .box(at(-5, 1.9, 0), at(9, 3, 5)));
        List<Actor> heroes = List.of(yard.hero(0, 0, -2), yard.hero(0, 0, 2));
        heroes.forEach(hero -> steer(hero, 1, 0));
        yard.run(40);
        assertThat(positionOf(heroes.get(0)).x()).isGreaterThan(3);
        assertThat(positionOf(heroes.get(1)).x()).isLessThan(1);
        yard.assertStill(heroes.get(1));
    }

    @Test
    void itCrouchesUnderALowRoofAndStandsOnlyWhenItIsOut() {
        Tag ducking = Tag.of("Ducking");
        Yard yard = new Yard(Bodies.in(floor().box(at(1, 1.3, -2), at(4, 3, 2)).build())
                .add(HERO, MOVER.crouchedWhen(TagQuery.all(ducking), 1.2f)));
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 0);
        yard.run(30);
        assertThat(positionOf(hero).x()).isLessThan(0.62f);
        hero.addTag(ducking);
        yard.run(15);
        hero.removeTag(ducking);
        yard.run(40, () -> {
            assertThat(hero.has(Mover.CRUSHED)).isFalse();
            assertThat(hero.has(Mover.CROUCHED))
                    .as("at %s", positionOf(hero))
                    .isEqualTo(positionOf(hero).x() < 4.49f);
        });
    }

    @Test
    void aJumpWithoutAMoverIsRefused() {
        assertThatThrownBy(() -> new Yard(Bodies.in(floor().build()), HERO))
                .hasMessageContaining("no mover for archetype 'hero', which has a Jump");
    }

    @Test
    void aStartInsideSomethingEndsOutsideIt() {
        float[] hill = new float[9];
        Arrays.fill(hill, 7);
        Yard yard = Yard.of(floor().box(at(0, 0, -5), at(1, 9, 5))
                .box(at(20, 0, -9), at(40, 3, 9))
                .heightField(at(60, 0, -10), 10, 3, hill));
        assertNear(positionOf(yard.hero(-10, -0.3, 0)), at(-10, 0, 0), 1e-4);
        assertNear(positionOf(yard.hero(0.3, 0, 0)), at(-0.4, 0, 0), 1e-4);
        assertNear(positionOf(yard.hero(65, 0, 1)), at(65, 7, 1), 1e-4);
        Actor buried = yard.hero(30, 0, 0);
        yard.run(30);
        assertNear(positionOf(buried), at(30, 3, 0), 1e-4);
    }

    @Test
    void hitStopFreezesItInTheAirAndHasteDoublesItsPace() {
        Yard yard = Yard.of(floor());
        Actor hero = yard.hero(0, 0, 0);
        hero.activate(JUMP, Payload.EMPTY);
        yard.run(4);
        hero.setBase(TEMPO, 0);
        yard.assertStill(hero);
        hero.setBase(TEMPO, 2);
        yard.run(10);
        assertThat(positionOf(hero).y()).isCloseTo(1.6f, within(1e-4f));
    }

    @Test
    void aRespawnEndsAFall() {
        Yard yard = Yard.of(Level.named("void"));
        Actor hero = yard.hero(0, 0, 0);
        yard.run(400);
        assertThat(hero.get(Bodies.VELOCITY).y()).isEqualTo(-60);
        hero.respawn();
        yard.run(1);
        assertThat(hero.get(Bodies.VELOCITY).y()).isCloseTo(-20 / 60f, within(1e-5f));
    }

    @Test
    void itKeepsItsFacingUntilItIsGivenALook() {
        Yard yard = Yard.of(floor());
        Actor hero = yard.world.spawn(HERO, Payload.of(Bodies.FACING, 90));
        for (float north : new float[] {0, 360, -1e-7f, 359.99f}) {
            hero.set(Bodies.FACING, 90);
            yard.run(1);
            assertThat(hero.get(Bodies.FACING)).isEqualTo(north == 0 ? 90 : 0);
            hero.controller().set(Mover.LOOK, north);
            yard.run(1);
            assertThat(hero.get(Bodies.FACING)).isZero();
        }
    }

    @Test
    void aStunTakesAwayTheStickAndTheLook() {
        Tag stunned = Tag.of("Stunned");
        Yard yard = new Yard(Bodies.in(floor().build()).add(HERO, MOVER.steeredWhen(TagQuery.none(stunned))));
        Actor hero = yard.hero(0, 0, 0);
        hero.controller().set(Mover.LOOK, -90);
        yard.run(1);
        hero.addTag(stunned);
        hero.controller().set(Mover.LOOK, 10);
        steer(hero, 1, 0);
        yard.assertStill(hero);
        assertThat(hero.get(Bodies.FACING)).isEqualTo(270);
    }

    @Test
    void bodiesBlockEachOtherAtAnySpeedAndPartWhenTheyOverlap() {
        Yard yard = new Yard(Bodies.in(floor().build()).add(HERO, MOVER.withAcceleration(1e6f)));
        Actor post = yard.hero(5, 0, 0);
        Actor runner = yard.hero(0, 0, 0);
        runner.setBase(SPEED, 150);
        steer(runner, 1, 0);
        yard.run(10);
        assertNear(positionOf(runner), at(4.2, 0, 0), 0.005);
        assertThat(positionOf(post)).isEqualTo(at(5, 0, 0));

        Actor twin = yard.spawn(HERO, at(-9, 0, 0));
        Actor faller = yard.spawn(HERO, at(-9, 3, 0));
        yard.run(90);
        assertThat(positionOf(twin).distanceTo(positionOf(faller))).isBetween(0.78f, 0.9f);
        assertThat(positionOf(faller).y()).isCloseTo(0, within(1e-4f));
        yard.assertStill(twin);
    }

    @Test
    void aMoverThatIsWedgedBetweenOthersComesToRest() {
        Yard yard = Yard.of(floor());
        yard.hero(0.78, 0, 0);
        yard.hero(-0.39, 0, 0.675);
        yard.hero(-0.39, 0, -0.675);
        Actor wedged = yard.hero(0.004, 0, 0.003);
        yard.run(5);
        yard.assertStill(wedged);
    }

    @Test
    void aMoverThatOthersPressAgainstAWallComesToRest() {
        Yard yard = Yard.of(floor().box(at(-9, 0, -2), at(9, 3, -0.41)));
        yard.hero(0.45, 0, 0.6);
        yard.hero(-0.45, 0, 0.6);
        Actor wedged = yard.hero(0.03, 0, 0);
        yard.run(10);
        yard.assertStill(wedged);
    }

    @Test
    void itMeetsOnlyItsLayers() {
        Level level = floor().layer(3)
                .box(at(1, 0, -5), at(2, 3, 5))
                .layer(4)
                .box(at(4, 0, -5), at(5, 3, 5))
                .build();
        Yard yard = new Yard(Bodies.in(level).add(HERO, MOVER.inLayers(0, 4)));
        Actor hero = yard.hero(0, 0, 0);
        steer(hero, 1, 0);
        yard.run(90);
        assertNear(positionOf(hero), at(3.6, 0, 0), 0.005);
    }

    @Test
    void aFlatMoverIsACircleThatItsScaleSizes() {
        VectorVariable place = Variable.ofVector2("place").build();
        Attribute size = Attribute.named("size").initial(16).build();
        Level level =
                Level.named("pit").box(new Vec3(100, -500), new Vec3(140, 500)).build();
        Yard yard = new Yard(Bodies.in(level).position(place).scaledBy(size, 30).add(HERO, Mover.flat(1, SPEED)));
        Actor hero = yard.world.spawn(HERO, Payload.of(place, new Vec3(110, 0)));
        hero.setBase(SPEED, 120);
        yard.run(1);
        assertNear(hero.get(place), new Vec3(84, 0), 1e-3);
        hero.setBase(size, 25);
        steer(hero, 1, 1);
        yard.run(60);
        assertNear(hero.get(place), new Vec3(75, (float) (120 / Math.sqrt(2))), 0.01);
    }
}
