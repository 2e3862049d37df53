package dev.precast.examples.arena.play;

import static dev.precast.examples.arena.play.Body.AIM;
import static dev.precast.examples.arena.play.Body.DASH_DIRECTION;
import static dev.precast.examples.arena.play.Body.FACING;
import static dev.precast.examples.arena.play.Body.MOVE_X;
import static dev.precast.examples.arena.play.Body.MOVE_Y;
import static dev.precast.examples.arena.play.Body.X;
import static dev.precast.examples.arena.play.Body.Y;

import dev.precast.ability.ActorStep;
import dev.precast.actor.Archetype;
import dev.precast.rules.GameSystem;
import java.util.List;

/** Walks and dashes fighters, and slides them along walls. Being a system, it is predicted and replayed. */
final class Movement extends GameSystem {
    Movement() {
        super("arena.movement", X, Y, MOVE_X, MOVE_Y, AIM, FACING, DASH_DIRECTION, Tags.DASHING);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return !archetype.equals(Fighters.MISSILE);
    }

    @Override
    public void step(ActorStep step) {
        if (step.has(Tags.STUNNED) || step.has(Tags.DEAD)) {
            return;
        }
        step.set(FACING, step.get(AIM));
        if (step.has(Tags.DASHING)) {
            float direction = step.get(DASH_DIRECTION);
            travel(step, Geometry.cos(direction), Geometry.sin(direction), step.get(Stats.DASH_SPEED));
        } else {
            // The client chooses both axes, so a diagonal must be no faster.
            float length = Math.max(1, Geometry.length(step.get(MOVE_X), step.get(MOVE_Y)));
            travel(step, step.get(MOVE_X) / length, step.get(MOVE_Y) / length, step.get(Stats.SPEED));
        }
    }

    private static void travel(ActorStep step, float towardsX, float towardsY, float speed) {
        if (towardsX == 0 && towardsY == 0) {
            return;
        }
        List<Field.Wall> walls = step.data(Field.class).walls();
        float radius = step.get(Stats.RADIUS);
        float distance = speed * step.tickSeconds();
        // Strides shorter than the radius keep the centre out of every wall, at any speed.
        int strides = 1 + (int) (2 * distance / radius);
        float x = step.get(X);
        float y = step.get(Y);
        for (int stride = 0; stride < strides; stride++) {
            x += towardsX * distance / strides;
            y += towardsY * distance / strides;
            for (int i = 0; i < walls.size(); i++) {
                Field.Wall wall = walls.get(i);
                float outX = x - Geometry.clamp(x, wall.left(), wall.right());
                float outY = y - Geometry.clamp(y, wall.bottom(), wall.top());
                float gap = Geometry.length(outX, outY);
                if (gap > 0 && gap < radius) {
                    x += outX / gap * (radius - gap);
                    y += outY / gap * (radius - gap);
                }
            }
        }
        step.set(X, x);
        step.set(Y, y);
    }
}
