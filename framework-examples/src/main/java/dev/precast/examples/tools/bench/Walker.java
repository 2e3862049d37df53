package dev.precast.examples.tools.bench;

import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Contact;
import dev.precast.bodies.Filter;
import dev.precast.bodies.Level;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Shape;
import dev.precast.bodies.Space;
import dev.precast.examples.abilities.bodies.Runner;
import dev.precast.prediction.FaultListener;
import dev.precast.rules.GameSystem;
import dev.precast.rules.Rules;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import dev.precast.world.World;
import java.util.SplittableRandom;

/** A runner on rolling ground with crates, who walks in a wide circle or shoots rays among 50 others. A larger level has more ground of the same kind. */
final class Walker {
    private static final int TARGETS = 50;
    private static final int RAYS = 1024;
    static final int RAYS_PER_TICK = 64;

    private final World world;
    private final Actor hero;
    private final Vec3[] aims = new Vec3[RAYS];

    /** How many rays met nothing, the level and a hitbox, and then their total length. */
    private final long[] tally = new long[4];

    private long ticks;
    private long groundedTicks;
    private double walked;
    private long faults;

    /** @param shoots whether the hero stands and shoots, and has targets */
    Walker(int triangles, boolean shoots) {
        SplittableRandom random = new SplittableRandom(1);
        Level level = level(triangles, random);
        Archetype target = Archetype.named("target").build();
        Bodies.Builder bodies = Bodies.in(level).add(target, Runner.HEAD, Runner.TORSO);
        Archetype walker = Archetype.named("walker").build();
        Rules.Builder rules = Rules.builder().add(walker);
        (shoots ? bodies : bodies.add(walker, Runner.LEGS))
                .build()
                .addTo(shoots ? rules.add(new Shooting(walker, aims, tally)) : rules);
        world = World.create(rules.build());
        world.addListener((FaultListener) fault -> faults++);
        hero = world.spawn(walker, Payload.of(Bodies.POSITION, new Vec3(0, heightAt(0, 0) + (shoots ? 1.5f : 0), 0)));
        for (int i = 0; shoots && i < TARGETS; i++) {
            float x = random.nextFloat(-50, 50);
            float z = random.nextFloat(-50, 50);
            world.spawn(
                    target,
                    Payload.of(Bodies.POSITION, new Vec3(x, heightAt(x, z), z))
                            .with(Bodies.FACING, random.nextFloat(360)));
        }
        // Each passes near a target, over the ground, as a shot in a fight does.
        for (int i = 0; shoots && i < RAYS; i++) {
            aims[i] = world.actors()
                    .get(1 + i % TARGETS)
                    .get(Bodies.POSITION)
                    .plus(random.nextFloat(-1, 1), random.nextFloat(0.5f, 2), random.nextFloat(-1, 1))
                    .minus(hero.get(Bodies.POSITION).plus(Runner.EYES));
        }
    }

    private static float heightAt(float x, float z) {
        return (float) (Math.sin(x / 7) * Math.cos(z / 9) + 0.15 * Math.sin(x + 2 * z));
    }

    /** Each triangle covers half a square metre, and there is one crate per 100 square metres. */
    private static Level level(int triangles, SplittableRandom random) {
        int side = (int) Math.ceil(Math.sqrt(triangles / 2.0)) + 1;
        float half = side / 2f;
        float[] heights = new float[side * side];
        for (int i = 0; i < heights.length; i++) {
            int row = i / side;
            heights[i] = heightAt(i % side - half, row - half);
        }
        Level.Builder level = Level.named("hills").heightField(new Vec3(-half, 0, -half), 1, side, heights);
        for (int crates = triangles / 200; crates > 0; crates--) {
            float x = random.nextFloat(-half, half);
            float z = random.nextFloat(-half, half);
            Vec3 corner = new Vec3(x, heightAt(x, z) - 0.5f, z);
            level.box(Shape.box(corner, corner.plus(1, random.nextFloat(0.7f, 1.6f), 1))
                    .rotated(new Vec3(0, 1, 0), random.nextFloat(90)));
        }
        return level.build();
    }

    /** Each half second it heads for a point that circles the origin at 80 m, so it keeps meeting new ground. */
    void tick() {
        float x = hero.get(Bodies.POSITION.x());
        float z = hero.get(Bodies.POSITION.z());
        if (ticks++ % 30 == 0 && aims[0] == null) {
            double angle = (double) ticks / 700;
            double heading = Math.atan2(80 * Math.sin(angle) - z, 80 * Math.cos(angle) - x);
            hero.controller().set(Mover.MOVE.x(), (float) Math.cos(heading));
            hero.controller().set(Mover.MOVE.y(), (float) Math.sin(heading));
        }
        world.step();
        walked += Math.abs(hero.get(Bodies.POSITION.x()) - x) + Math.abs(hero.get(Bodies.POSITION.z()) - z);
        groundedTicks += aims[0] == null && hero.has(Mover.GROUNDED) ? 1 : 0;
    }

    void verify() {
        Work.requireCount(faults, 0, "the count of faults");
        if (aims[0] == null) {
            Work.require(
                    walked > 4.0 * ticks / 60 && groundedTicks > ticks * 9 / 10, "the runner was stuck, or in the air");
            return;
        }
        long rays = ticks * RAYS_PER_TICK;
        Work.requireCount(tally[0] + tally[1] + tally[2], rays, "the count of rays");
        Work.require(
                tally[2] > rays / 10 && tally[1] > rays / 10 && tally[3] > 40 * rays,
                "too few rays met an actor or the level, or they were too short");
    }

    private static final class Shooting extends GameSystem {
        private final Archetype kind;
        private final Vec3[] aims;
        private final long[] tally;

        Shooting(Archetype kind, Vec3[] aims, long[] tally) {
            super("shooting", Sight.of(Bodies.SIGHT));
            this.kind = kind;
            this.aims = aims;
            this.tally = tally;
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(kind);
        }

        @Override
        public void step(ActorStep step) {
            Vec3 eyes = step.get(Bodies.POSITION).plus(Runner.EYES);
            for (int i = 0; i < RAYS_PER_TICK; i++) {
                Contact<Seen> first = Space.of(step)
                        .only(Filter.ENEMIES)
                        .ray(eyes, aims[(int) ((step.tick() * RAYS_PER_TICK + i) % RAYS)], 100);
                tally[first == null ? 0 : first.isActor() ? 2 : 1]++;
                tally[3] += first == null ? 100 : (long) first.distance();
            }
        }
    }
}
