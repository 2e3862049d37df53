package dev.precast.examples.tools.soak;

import static dev.precast.examples.tools.soak.Vocabulary.*;
import static dev.precast.examples.tools.soak.Vocabulary.AIM;
import static dev.precast.examples.tools.soak.Vocabulary.MOVE;

import dev.precast.ability.Ability;
import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.bodies.Mover;
import dev.precast.variable.Payload;
import java.time.Duration;

/** Plays at random: taps, holds, mashes and walks. */
final class Hands {
    private final Dice dice;
    private final Kit kit;
    private final double pressesPerSecond;
    private final boolean repeatsWhileHeld;
    private final boolean floods;
    private final Duration buffer;
    private final boolean[] down;

    Hands(Dice dice, Kit kit) {
        this.dice = dice;
        this.kit = kit;
        pressesPerSecond = dice.real(0.4, 4);
        repeatsWhileHeld = dice.chance(0.25);
        floods = dice.chance(0.04);
        buffer = dice.chance(0.3) ? dice.millis(50, 300) : Duration.ZERO;
        down = new boolean[kit.pressed.size()];
    }

    void play(Controller controller, Scene scene, double seconds) {
        controller.setInputBuffer(buffer);
        if (dice.chance(seconds * 2)) {
            controller.set(MOVE, dice.chance(0.5) ? 0 : (float) dice.real(-1, 1));
            if (kit.hasMovers) {
                controller.set(Movers.SIDESTEP, dice.chance(0.6) ? 0 : (float) dice.real(-0.5, 0.5));
                controller.set(Mover.LOOK, dice.between(-360, 360));
            }
        }
        for (int i = 0; i < down.length; i++) {
            Ability ability = kit.pressed.get(i);
            if (down[i] && dice.chance(seconds * 4)) {
                down[i] = false;
                controller.release(ability, aim(scene));
            } else if (down[i] ? repeatsWhileHeld : dice.chance(seconds * pressesPerSecond)) {
                down[i] = true;
                controller.press(ability, aim(scene));
            } else if (dice.chance(seconds * 0.3)) {
                controller.interrupt(ability);
            }
        }
        for (int left = floods ? 3 : 0; left > 0; left--) {
            controller.press(Kit.TAP);
        }
    }

    void rest(Controller controller) {
        controller.set(MOVE, 0);
        if (kit.hasMovers) {
            controller.set(Movers.SIDESTEP, 0);
        }
        kit.pressed.forEach(controller::release);
    }

    private Payload aim(Scene scene) {
        Payload aim = Payload.of(AIM, (float) dice.real(-1, 1));
        ActorView target = scene.actors().isEmpty() ? null : dice.pick(scene.actors());
        // Never target a veiled actor. A bot on the server could, and a pull or a range check would then reveal its
        // position.
        return target == null || !Fights.isFairGame(target.archetype()) ? aim : aim.withTarget(target.id());
    }
}
