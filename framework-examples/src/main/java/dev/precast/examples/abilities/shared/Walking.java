package dev.precast.examples.abilities.shared;

import static dev.precast.examples.abilities.shared.Body.MOVE_X;
import static dev.precast.examples.abilities.shared.Body.MOVE_Y;
import static dev.precast.examples.abilities.shared.Body.ROOTED;
import static dev.precast.examples.abilities.shared.Body.STUNNED;
import static dev.precast.examples.abilities.shared.Body.TEMPO;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_X;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;
import java.util.List;

/** Moves these archetypes by their movement input. A stunned body slides on, and hit-stop freezes it. */
// docs:begin shared-walking
public final class Walking extends GameSystem {
    private static final float METRES_PER_SECOND = 5;
    private final List<Archetype> walkers;

    public Walking(Archetype... walkers) {
        super("walking", X, Y, VELOCITY_X, VELOCITY_Y, MOVE_X, MOVE_Y, TEMPO, STUNNED, ROOTED);
        this.walkers = List.of(walkers);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return walkers.contains(archetype);
    }

    @Override
    public void step(ActorStep step) {
        if (!step.has(STUNNED)) {
            float x = step.get(MOVE_X);
            float y = step.get(MOVE_Y);
            float speed = step.has(ROOTED) ? 0 : METRES_PER_SECOND / Math.max(1, (float) Math.sqrt(x * x + y * y));
            step.set(VELOCITY_X, x * speed);
            step.set(VELOCITY_Y, y * speed);
        }
        float seconds = step.tickSeconds() * step.get(TEMPO);
        step.set(X, step.get(X) + step.get(VELOCITY_X) * seconds);
        step.set(Y, step.get(Y) + step.get(VELOCITY_Y) * seconds);
    }
}
// docs:end shared-walking
