package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.COASTING;
import static dev.precast.examples.abilities.Hero.MOVE_X;
import static dev.precast.examples.abilities.Hero.MOVE_Y;
import static dev.precast.examples.abilities.Hero.SPEED;
import static dev.precast.examples.abilities.Hero.VELOCITY_X;
import static dev.precast.examples.abilities.Hero.VELOCITY_Y;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;

import dev.precast.ability.ActorStep;
import dev.precast.rules.GameSystem;

/** The game's own movement. It runs inside the tick, so it is predicted and rolled back with the abilities that change it. */
public final class Movement extends GameSystem {
    public Movement() {
        super("movement", X, Y, VELOCITY_X, VELOCITY_Y, MOVE_X, MOVE_Y, SPEED, COASTING);
    }

    @Override
    public void step(ActorStep step) {
        if (!step.has(COASTING)) {
            float x = step.get(MOVE_X);
            float y = step.get(MOVE_Y);
            // A diagonal is no faster than a straight line.
            float speed = step.get(SPEED) / Math.max(1, (float) Math.sqrt(x * x + y * y));
            step.set(VELOCITY_X, x * speed);
            step.set(VELOCITY_Y, y * speed);
        }
        step.set(X, step.get(X) + step.get(VELOCITY_X) * step.tickSeconds());
        step.set(Y, step.get(Y) + step.get(VELOCITY_Y) * step.tickSeconds());
    }
}
