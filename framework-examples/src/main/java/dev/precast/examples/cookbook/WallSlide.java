package dev.precast.examples.cookbook;

import static dev.precast.ability.Ability.named;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.List;
import org.dyn4j.collision.narrowphase.Penetration;
import org.dyn4j.collision.narrowphase.Sat;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.Transform;
import org.dyn4j.geometry.Vector2;

/**
 * A dash slides along a wall. dyn4j does the collision tests, and holds no state that a replay would have to restore.
 */
public final class WallSlide {
    private static final double RADIUS = 0.5;

    /** A tick's stride must stay under the radius, or the body could come out on a wall's far side. */
    private static final float METRES_PER_SECOND = 20;

    public static final FloatVariable X = Variable.ofFloat("x").interpolated().build();
    public static final FloatVariable Y = Variable.ofFloat("y").interpolated().build();

    /** In degrees. */
    public static final FloatVariable AIM = Variable.ofFloat("aim")
            .scope(Scope.PAYLOAD)
            .range(0, 360)
            .precision(0.25f)
            .build();

    /** Give this to the {@code data} of the server and of each client. */
    public static final Walls MAP = new Walls(List.of(
            Geometry.createPolygon(new Vector2(2, -10), new Vector2(3, -10), new Vector2(3, 10), new Vector2(2, 10))));

    // docs:begin cookbook-physics
    public static final Ability DASH =
            new Ability(named("dash").lasts(ofMillis(300)).uses(X, Y, AIM).on(Signal.TICK, WallSlide::advance));

    private static void advance(Step step) {
        double aim = StrictMath.toRadians(step.get(AIM));
        double stride = METRES_PER_SECOND * step.tickSeconds();
        // A browser's cosine may differ in its last bits, which the cast drops.
        float cos = (float) StrictMath.cos(aim);
        float sin = (float) StrictMath.sin(aim);
        Vector2 free = step.data(Walls.class).pushOut(step.get(X) + stride * cos, step.get(Y) + stride * sin);
        step.set(X, (float) free.x);
        step.set(Y, (float) free.y);
    }

    /** Shapes that never change. A dyn4j {@code World} would keep state that no rollback restores. */
    public static final class Walls {
        private final Convex body = Geometry.createCircle(RADIUS);
        private final List<Convex> shapes;

        Walls(List<Convex> shapes) {
            this.shapes = List.copyOf(shapes);
        }

        // Only the part of a move that goes into a wall is undone, so the rest of it slides.
        Vector2 pushOut(double x, double y) {
            Transform at = new Transform();
            at.translate(x, y);
            for (Convex wall : shapes) {
                Penetration overlap = new Penetration();
                if (new Sat().detect(body, at, wall, new Transform(), overlap)) {
                    at.translate(overlap.getNormal().product(-overlap.getDepth()));
                }
            }
            return at.getTranslation();
        }
    }
    // docs:end cookbook-physics

    public static final Archetype HERO = Archetype.named("hero").abilities(DASH).build();
    public static final Rules RULES = Rules.builder().add(HERO).build();

    private WallSlide() {}
}
