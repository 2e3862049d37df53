package dev.precast.examples.tools.scenario;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.bodies.Bodies;
import dev.precast.bodies.Mover;
import dev.precast.bodies.Space;
import dev.precast.examples.abilities.bodies.Course;
import dev.precast.examples.abilities.bodies.Runner;
import dev.precast.id.ActorId;
import dev.precast.variable.Payload;
import dev.precast.variable.Vec3;
import java.util.random.RandomGenerator;

/** What one player of a trip does, frame by frame, from what their own screen shows. */
public final class TripScript {
    /** Where the two meet, off the platform. */
    public static final Vec3 MEETING_POINT = new Vec3(22, 0, 8);

    private static final int RIDE_FRAMES = 150;

    private final Scene scene;
    private final ActorView me;
    private final ActorView other;
    private final Controller controller;
    private final RandomGenerator random;
    private float heading = 1;
    private int framesAboard;
    private float look;

    /** The scene must hold both runners. */
    public TripScript(Scene scene, ActorId me, ActorId other, Controller controller, RandomGenerator random) {
        this.scene = scene;
        this.me = requireNonNull(scene.find(me));
        this.other = requireNonNull(scene.find(other));
        this.controller = controller;
        this.random = random;
    }

    /** Runs from wall to wall, and stays on the platform for a while each time. */
    public void runTheCourse() {
        Vec3 at = me.get(Bodies.POSITION);
        if (at.x() * heading > (heading > 0 ? 25.5f : 3.5f)) {
            heading = -heading;
            framesAboard = 0;
        }
        if (isStillAboard()) {
            wander();
            return;
        }
        walkTo(new Vec3(at.x() + 3 * heading, 0, 0));
        if (at.x() * heading > (heading > 0 ? 22 : 0)) {
            controller.press(Runner.DASH, Payload.of(Runner.AIM, new Vec3(heading, 0, random.nextFloat(-0.3f, 0.3f))));
        } else if (random.nextInt(90) == 0) {
            controller.press(Runner.JUMP);
        }
    }

    /** Rides the platform, and then walks to the other and waits to be carried. */
    public void ride() {
        if (me.stacks(Course.CARRIED) > 0) {
            framesAboard = 0;
        }
        if (isStillAboard()) {
            wander();
        } else {
            walkTo(framesAboard < RIDE_FRAMES ? Course.PLATFORM_START : MEETING_POINT.plus(-1.5f, 0, 0));
        }
    }

    /** Grabs the rider when they come, and carries them round in a circle. */
    public void carry() {
        if (other.get(Bodies.CARRIER).equals(me.id())) {
            look += 3;
            controller.set(Mover.LOOK, look);
            walkTo(me.get(Bodies.POSITION).plus(Space.drawn(scene).forwardOf(me)));
            return;
        }
        walkTo(MEETING_POINT);
        if (other.get(Bodies.POSITION).distanceTo(me.get(Bodies.POSITION)) < 1.8f) {
            controller.press(Course.GRAB);
        }
    }

    /** Releases the movement input. */
    public void finish() {
        controller.set(Mover.MOVE, Vec3.ZERO);
    }

    private boolean isStillAboard() {
        ActorView carrier = scene.find(me.get(Bodies.CARRIER));
        boolean isAboard = carrier != null && carrier.archetype().equals(Course.PLATFORM);
        framesAboard += isAboard ? 1 : 0;
        return isAboard && framesAboard > 15 && framesAboard < RIDE_FRAMES;
    }

    /** Stands, shuffles about and jumps once. */
    private void wander() {
        if (framesAboard % 16 == 0) {
            controller.set(
                    Mover.MOVE,
                    random.nextBoolean()
                            ? Vec3.ZERO
                            : new Vec3(random.nextFloat(-0.2f, 0.2f), random.nextFloat(-0.2f, 0.2f)));
        }
        if (framesAboard == RIDE_FRAMES / 2) {
            controller.press(Runner.JUMP);
        }
    }

    private void walkTo(Vec3 goal) {
        Vec3 way = goal.minus(me.get(Bodies.POSITION));
        Vec3 stick = new Vec3(way.x(), way.z());
        controller.set(Mover.MOVE, stick.length() < 0.4f ? Vec3.ZERO : stick.normalized());
    }
}
