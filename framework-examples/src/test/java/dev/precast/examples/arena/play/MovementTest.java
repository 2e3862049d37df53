package dev.precast.examples.arena.play;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.precast.ability.Actor;
import dev.precast.ability.Reasons;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MovementTest {
    @RegisterExtension
    final Bout bout = new Bout();

    private final Actor hero = bout.fighter(100, 290);

    @Test
    void aDiagonalIsNoFasterThanAStraightLine() {
        hero.controller().set(Body.MOVE_X, 1);
        hero.controller().set(Body.MOVE_Y, -1);
        bout.run(0.5);

        assertThat(Body.distance(hero, Body.at(100, 290))).isCloseTo(95, within(0.1f));
    }

    @Test
    void aWallStopsEvenADash() {
        Actor runner = bout.fighter(180, 170);
        bout.press(runner, Kit.DASH);
        bout.run(0.5);

        assertThat(runner.get(Body.X)).isCloseTo(220 - 16, within(0.01f));
    }

    @Test
    void aLivingBodyStopsADashAndIsNotShoved() {
        Actor blocker = bout.fighter(180, 290);
        bout.press(hero, Kit.DASH, blocker);
        bout.run(0.5);
        assertThat(hero.get(Body.X)).isCloseTo(180 - 32, within(0.01f));
        assertThat(blocker.get(Body.X)).isEqualTo(180);

        blocker.addTag(Tags.DEAD);
        bout.press(hero, Kit.DASH, blocker);
        bout.run(0.5);
        assertThat(hero.get(Body.X)).isCloseTo(180 - 32 + 140, within(0.01f));
    }

    @Test
    void fightersWhoOverlapPartAndGetNoCloser() {
        Actor other = bout.fighter(110, 290);
        hero.controller().set(Body.MOVE_X, 1);
        bout.run(0.5);
        assertThat(other.get(Body.X) - hero.get(Body.X)).isCloseTo(32, within(0.5f));
        assertThat(hero.get(Body.X)).isCloseTo(100, within(0.5f));
    }

    @Test
    void aFighterSlidesAlongTheEdgeOfTheField() {
        Actor walker = bout.fighter(16, 290);
        walker.controller().set(Body.MOVE_X, -1);
        walker.controller().set(Body.MOVE_Y, 1);
        bout.run(1);

        assertThat(walker.get(Body.X)).isCloseTo(16, within(0.01f));
        assertThat(walker.get(Body.Y)).isCloseTo(290 + 134, within(1f));
    }

    @Test
    void threeDashesSpendTheChargesAndOneComesBack() {
        for (int i = 0; i < 3; i++) {
            assertThat(bout.press(hero, Kit.DASH).reasons()).isEmpty();
            bout.run(0.3);
        }
        assertThat(hero.get(Body.X)).isCloseTo(100 + 3 * 140, within(1f));
        assertThat(hero.stacks(Effects.MOMENTUM)).isEqualTo(3);
        assertThat(bout.press(hero, Kit.DASH).reasons()).containsExactly(Reasons.OUT_OF_CHARGES);

        bout.run(2);
        assertThat(hero.ability(Kit.DASH).charges()).isEqualTo(1);
    }

    @Test
    void sprintIsFasterUntilItIsPressedAgain() {
        bout.press(hero, Kit.SPRINT);
        bout.run(1);
        assertThat(hero.get(Stats.SPEED)).isCloseTo(190 * 1.55f, within(0.01f));
        assertThat(hero.get(Stats.STAMINA)).isEqualTo(80);

        bout.press(hero, Kit.SPRINT);
        assertThat(hero.get(Stats.SPEED)).isEqualTo(190);
    }

    @Test
    void sprintEndsWhenStaminaRunsOut() {
        bout.press(hero, Kit.SPRINT);
        bout.run(4.9);
        assertThat(hero.has(Tags.SPRINTING)).isTrue();

        bout.run(0.3);
        assertThat(hero.has(Tags.SPRINTING)).isFalse();
    }
}
