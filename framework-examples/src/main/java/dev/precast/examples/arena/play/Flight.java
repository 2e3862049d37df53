package dev.precast.examples.arena.play;

import static dev.precast.examples.arena.play.Body.FACING;
import static dev.precast.examples.arena.play.Body.X;
import static dev.precast.examples.arena.play.Body.Y;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;

/** Flies missiles. The caster predicts a burst on a wall; only the {@link Referee} decides one on a fighter. */
final class Flight extends GameSystem {
    Flight() {
        super("arena.flight", X, Y, FACING, Tags.BURST);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return archetype.equals(Fighters.MISSILE);
    }

    @Override
    public void step(ActorStep step) {
        if (step.has(Tags.BURST)) {
            return;
        }
        float direction = step.get(FACING);
        float room = step.data(Field.class).clearance(step.get(X), step.get(Y), direction) - step.get(Stats.RADIUS);
        float distance = step.get(Stats.SPEED) * step.tickSeconds();
        if (room <= distance) {
            distance = Math.max(0, room);
            step.addTag(Tags.BURST);
        }
        step.set(X, step.get(X) + Geometry.cos(direction) * distance);
        step.set(Y, step.get(Y) + Geometry.sin(direction) * distance);
    }
}
