package dev.precast.examples.tools.scenario;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.VELOCITY_X;
import static dev.precast.examples.abilities.Hero.X;

import dev.precast.examples.abilities.Jump;
import dev.precast.variable.Payload;

/**
 * What the player does in each scenario. Times are in ticks, at 60 a second. A script that needs the partner starts
 * after half a second, since other actors are shown in the past and so appear a little after the player's own.
 */
final class Scripts {
    private static final Payload EAST = Payload.of(AIM, 0);
    private static final Payload WEST = Payload.of(AIM, 180);
    private static final float TAKE_OFF_METRES = 0.8f;
    private static final float RUN_UP_METRES = 3;

    private Scripts() {}

    static void backAndForth(Pilot pilot) {
        pilot.keepPressing(pilot.presses() % 2 == 0 ? EAST : WEST);
    }

    static void straightAhead(Pilot pilot) {
        pilot.keepPressing(EAST);
    }

    static void atPartner(Pilot pilot) {
        pilot.keepPressing(pilot.atPartner());
    }

    /** A half draw, then one held past full. */
    static void drawAndLoose(Pilot pilot) {
        if (pilot.reached(30, 180) || pilot.reached(110, 180)) {
            pilot.press(pilot.atPartner());
        }
        if (pilot.reached(54, 180) || pilot.reached(170, 180)) {
            pilot.release();
        }
    }

    /** Sprints and walks out, then sprints and walks back. */
    static void sprintAndWalk(Pilot pilot) {
        pilot.steer(pilot.elapsed() % 240 < 120 ? 1 : -1);
        if (pilot.reached(pilot.isRunning() ? 63 : 0, 120)) {
            pilot.press(Payload.EMPTY);
        }
    }

    /** One channel that is let go, then one that a step breaks. */
    static void healThenFidget(Pilot pilot) {
        if (pilot.reached(30, 240) || pilot.reached(150, 240)) {
            pilot.press(pilot.atPartner());
        }
        if (pilot.reached(98, 240) || pilot.reached(210, 240)) {
            pilot.release();
        }
        long phase = pilot.elapsed() % 240;
        if (phase >= 188 && phase < 200) {
            pilot.steer(1);
        } else {
            pilot.steer(phase >= 210 && pilot.me().get(X) > 0.1f ? -1 : 0);
        }
    }

    static void runOverThePit(Pilot pilot) {
        Jump.Pit pit = Scenario.PIT;
        float x = pilot.me().get(X);
        boolean east = x < pit.from() - RUN_UP_METRES
                || (x <= pit.to() + RUN_UP_METRES && pilot.me().get(VELOCITY_X) >= 0);
        pilot.steer(east ? 1 : -1);
        float toEdge = east ? pit.from() - x : x - pit.to();
        if (toEdge >= 0 && toEdge <= TAKE_OFF_METRES && !pilot.isRunning()) {
            pilot.press(Payload.EMPTY);
        }
    }
}
