package dev.precast.examples.abilities.bodies;

import static dev.precast.examples.abilities.bodies.Runner.SPEED;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Hitbox;
import dev.precast.bodies.Level;
import dev.precast.bodies.Motion;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Space;
import dev.precast.effect.Effect;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;

/** A course along x for a {@link Runner}: a wall, a ramp, stairs, a moving platform and another wall. Runners can also carry each other. */
public final class Course {
    public static final Archetype PLATFORM =
            Archetype.named("platform").attribute(SPEED, 4).build();
    public static final Vec3 PLATFORM_START = new Vec3(16, 0.3f, 0);

    /** Where a runner holds another. */
    public static final Vec3 ARMS = new Vec3(0, 0.5f, 0.9f);

    public static final Effect CARRIED = Effect.timed("carried", ofSeconds(2))
            .grants(Runner.STUNNED)
            .deliveredWhenSeen()
            .build();
    public static final Ability GRAB =
            new Ability(Ability.named("grab")
                    .cooldown(ofSeconds(4))
                    .sees(Bodies.SIGHT)
                    .uses(CARRIED)) {
                @Override
                public void onStart(Step step) {
                    Space<Seen> space = Space.of(step).only(Filter.ENEMIES.ofKinds(Runner.HERO));
                    space.overlapInSight(Shape.sphere(space.at(Runner.EYES), 2)).stream()
                            .limit(1)
                            .forEach(victim -> step.hit(victim.actor(), step.spec(CARRIED)));
                }
            };

    private Course() {}

    /** The same on every machine. */
    public static Rules rules() {
        return Runner.bodies(level())
                .add(
                        PLATFORM,
                        Hitbox.named("deck", Shape.box(new Vec3(-2, -0.3f, -4), new Vec3(2, 0, 4)))
                                .solid())
                .motions(Motion.ride(CARRIED, ARMS))
                .build()
                .addTo(Rules.builder().add(GRAB, new Shuttle()))
                .build();
    }

    /** Builds the level. The ramp shows how to add a triangle mesh from a game engine. */
    public static Level level() {
        // docs:begin bodies-level
        float[] vertices = {2, 0, -3, 6, 1.6f, -3, 6, 1.6f, 3, 2, 0, 3};
        int[] indices = {0, 1, 2, 0, 2, 3};
        Level.Builder level =
                Level.named("course").mesh(vertices, indices).box(new Vec3(-30, -1, -30), new Vec3(60, 0, 30));
        // docs:end bodies-level
        for (int step = 0; step < 8; step++) {
            level.box(new Vec3(6, 0, -3), new Vec3(8 + 0.3f * step, 1.6f - 0.2f * step, 3));
        }
        return level.box(new Vec3(-5, 0, -30), new Vec3(-4, 4, 30))
                .box(new Vec3(26, 0, -30), new Vec3(27, 4, 30))
                .build();
    }

    /** Moves the platform to and fro along z. */
    private static final class Shuttle extends GameSystem {
        private static final FloatVariable HEADING =
                Variable.ofFloat("platform.heading").initial(1).build();

        Shuttle() {
            super("shuttle", HEADING);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(PLATFORM);
        }

        @Override
        public void step(ActorStep step) {
            FloatVariable z = Bodies.POSITION.z();
            step.set(z, step.get(z) + step.get(HEADING) * step.get(SPEED) * step.tickSeconds());
            if (Math.abs(step.get(z)) > 3) {
                step.set(HEADING, -Math.signum(step.get(z)));
            }
        }
    }
}
