package dev.precast.bodies;

import dev.precast.ability.ActorStep;
import dev.precast.attribute.Attribute;
import dev.precast.bodies.internal.Hull;
import dev.precast.bodies.internal.Motor;
import dev.precast.bodies.internal.Scenery;
import dev.precast.bodies.internal.Turns;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A kinematic character: it slides along walls, climbs slopes and steps, follows the ground, rides platforms and pushes off other movers.
 * Its controller steers it with {@link #MOVE} and turns it with {@link #LOOK}. A spawn ignores its owner's input.
 * It runs on its actor's time scale. The defaults are in metres.
 */
public final class Mover implements Part {
    /** The stick, in the world's axes: {@code new Vec3(x, z)} in space, and {@code new Vec3(x, y)} in a flat game. A longer one than 1 is no faster. */
    public static final VectorVariable MOVE = Variable.ofVector2("body.move")
            .scope(Scope.INPUT)
            .range(-1, 1)
            .precision(1f / 64)
            .build();

    /** The facing that the controller asks for, in degrees. Until one is set, and while a client is silent, the mover keeps its facing. */
    public static final FloatVariable LOOK = Variable.ofAngle("body.look")
            .initial(360)
            .scope(Scope.INPUT)
            .precision(0.125f)
            .build();

    /** A mover in space has this tag while it stands on something. */
    public static final Tag GROUNDED = Tag.of("Body.Grounded");

    /** A mover has this tag while it has no room, as between a platform and a wall. It stays on its side of the wall. */
    public static final Tag CRUSHED = Tag.of("Body.Crushed");

    /** A mover has this tag while it {@link #crouchedWhen crouches}, which goes on until it has room to stand. */
    public static final Tag CROUCHED = Tag.of("Body.Crouched");

    final float radius;

    /** Zero in a flat game. */
    final float height;

    final Amount speed;
    Amount gravity;
    Amount acceleration;
    float airControl = 0.3f;
    float stepHeight;
    double floorCosine = cosineOf(45);
    float coyoteSeconds = 0.1f;
    VectorVariable move = MOVE;
    FloatVariable look = LOOK;
    TagQuery steered = TagQuery.ALWAYS;
    TagQuery solid = TagQuery.ALWAYS;
    TagQuery crouched = TagQuery.NEVER;
    float crouchedHeight;
    int layers = Scenery.ALL_LAYERS;

    private Mover(float radius, float height, Amount speed) {
        this.radius = radius;
        this.height = height;
        this.speed = speed;
        gravity = new Amount(null, height == 0 ? 0 : 20);
        acceleration = new Amount(null, height == 0 ? Limits.FURTHEST : 60);
        stepHeight = height / 5;
    }

    /** An upright capsule in space. Its actor's position is at its feet. */
    public static Mover capsule(float radius, float height, Attribute speed) {
        return new Mover(
                Limits.positive("A mover's radius", radius),
                Limits.within("The height of a mover with this radius", height, 2 * radius, Limits.FURTHEST),
                Amount.of(speed));
    }

    /** A circle in a plane, for a top-down game. It has no gravity, and by default reaches its speed at once. */
    public static Mover flat(float radius, Attribute speed) {
        return new Mover(Limits.positive("A mover's radius", radius), 0, Amount.of(speed));
    }

    /** How fast it gains speed in a fall; 20 by default. It falls no faster than after three seconds. */
    public Mover withGravity(float perSecondSquared) {
        return inSpace("gravity", copy -> copy.gravity = Amount.of("Gravity", perSecondSquared));
    }

    /** The same from an attribute, which effects and retunes can change. */
    public Mover withGravity(Attribute attribute) {
        return inSpace("gravity", copy -> copy.gravity = Amount.of(attribute));
    }

    /** How fast it gains and loses speed on the ground; in space, 60 by default. */
    public Mover withAcceleration(float perSecondSquared) {
        return changed(copy -> copy.acceleration = Amount.of("An acceleration", perSecondSquared));
    }

    /** The same from an attribute, which effects and retunes can change. */
    public Mover withAcceleration(Attribute attribute) {
        return changed(copy -> copy.acceleration = Amount.of(attribute));
    }

    /** The share of its acceleration that the stick has in the air, from 0 to 1; 0.3 by default. With the stick at rest, it flies on. */
    public Mover withAirControl(float share) {
        return inSpace("air control", copy -> copy.airControl = Limits.within("Air control", share, 0, 1));
    }

    /** The highest step that it walks up, and follows down: at most half of its height, and a fifth by default. */
    public Mover withStepHeight(float highest) {
        return inSpace(
                "steps",
                copy -> copy.stepHeight = Limits.within("The step height of this mover", highest, 0, height / 2));
    }

    /** The steepest slope that it stands on, from 1 to 85 degrees; 45 by default. It slides down a steeper one. */
    public Mover withSteepestSlope(float degrees) {
        return inSpace(
                "slopes", copy -> copy.floorCosine = cosineOf(Limits.within("The steepest slope", degrees, 1, 85)));
    }

    /** How long after walking off a ledge it can still {@link Jump}: up to a second, and 100 ms by default. */
    public Mover withCoyoteTime(Duration time) {
        return inSpace(
                "jump",
                copy -> copy.coyoteSeconds = Limits.within("Coyote time in seconds", time.toMillis() / 1000f, 0, 1));
    }

    /** Takes the game's own variables in the place of {@link #MOVE} and {@link #LOOK}: a vector of two, and an angle. Start the angle at the upper end of its range, which leaves the facing alone. */
    public Mover steeredBy(VectorVariable stick, FloatVariable angle) {
        Limits.require(
                stick.isFlat() && angle.isAngle(),
                "A mover is steered by a vector of two and an angle, but was given " + stick + " and " + angle + ".");
        return changed(copy -> {
            copy.move = stick;
            copy.look = angle;
        });
    }

    /** It obeys its controller only while its tags match, as with {@code TagQuery.none(STUNNED)}. It still falls, and motions move it. */
    public Mover steeredWhen(TagQuery query) {
        return changed(copy -> copy.steered = steered.and(query));
    }

    /** It blocks other movers, and they block it, only while its tags match. With {@code TagQuery.NEVER}, bodies pass through each other. */
    public Mover solidWhen(TagQuery query) {
        return changed(copy -> copy.solid = solid.and(query));
    }

    /** Its capsule is lower while its tags match, and afterwards for as long as a ceiling is in the way. Switch its hitboxes by {@link #CROUCHED}. */
    public Mover crouchedWhen(TagQuery query, float lower) {
        return inSpace("height", copy -> {
            copy.crouched = query;
            copy.crouchedHeight = Limits.within("The crouched height of this mover", lower, 2 * radius, height);
        });
    }

    /** It meets only these layers of the level; all by default. */
    public Mover inLayers(int... chosen) {
        return changed(copy -> copy.layers = Limits.layerBits(chosen));
    }

    /** Allows a little more than the angle, so that a ramp built at exactly that angle is walkable. */
    private static double cosineOf(float degrees) {
        return Turns.cos((degrees + 0.1) / 360);
    }

    /** A spawn's input variables are its owner's, and are meant for the owner's body. */
    private boolean obeys(ActorStep step, FloatVariable control) {
        return steered.matches(step) && !(control.scope() == Scope.INPUT && step.isSpawn());
    }

    boolean obeysStick(ActorStep step) {
        return obeys(step, move.x());
    }

    /** The upper end of the look's range means that none is set. */
    boolean obeysLook(ActorStep step) {
        return obeys(step, look) && step.get(look) != (float) look.max();
    }

    boolean isFlat() {
        return height == 0;
    }

    /** The default hitboxes, for an archetype that is given none. */
    Hitbox[] hitboxes() {
        if (isFlat()) {
            return new Hitbox[] {Hitbox.named("body", Shape.sphere(Vec3.ZERO, radius))};
        }
        return crouchedHeight == 0
                ? new Hitbox[] {capsule(height)}
                : new Hitbox[] {
                    capsule(height).when(TagQuery.none(CROUCHED)),
                    capsule(crouchedHeight).when(TagQuery.all(CROUCHED))
                };
    }

    private Hitbox capsule(float top) {
        return Hitbox.named("body", Shape.capsule(new Vec3(0, radius, 0), new Vec3(0, top - radius, 0), radius));
    }

    /** Sets a motor up with this shape and the level, without obstacles. The motor's feet must be set already. */
    void fit(Motor motor, Bodies bodies, double scale) {
        Hull hull = motor.hull;
        hull.resize(radius * scale, height * scale, motor.feet);
        hull.isFlat = isFlat();
        hull.stepHeight = stepHeight * scale;
        hull.floorCosine = floorCosine;
        hull.tracer.begin(bodies.level.scenery, layers);
    }

    private Mover inSpace(String setting, Consumer<Mover> change) {
        Limits.require(!isFlat(), "A flat mover has no " + setting + ". Use Mover.capsule.");
        return changed(change);
    }

    private Mover changed(Consumer<Mover> change) {
        Mover copy = new Mover(radius, height, speed);
        copy.gravity = gravity;
        copy.acceleration = acceleration;
        copy.airControl = airControl;
        copy.stepHeight = stepHeight;
        copy.floorCosine = floorCosine;
        copy.coyoteSeconds = coyoteSeconds;
        copy.move = move;
        copy.look = look;
        copy.steered = steered;
        copy.solid = solid;
        copy.crouched = crouched;
        copy.crouchedHeight = crouchedHeight;
        copy.layers = layers;
        change.accept(copy);
        return copy;
    }

    List<Definition> uses() {
        return Stream.of(
                        speed.uses(),
                        gravity.uses(),
                        acceleration.uses(),
                        List.of(move, look),
                        steered.tags(),
                        crouched.tags(),
                        List.of(CROUCHED))
                .<Definition>flatMap(List::stream)
                .toList();
    }

    void writeTo(SettingsWriter out) {
        out.put("radius", radius)
                .put("height", height)
                .put("airControl", airControl)
                .put("stepHeight", stepHeight)
                .put("floor", floorCosine)
                .put("coyote", coyoteSeconds)
                .put("input", List.of(move, look))
                .put("layers", layers);
        speed.writeTo(out, "speed");
        gravity.writeTo(out, "gravity");
        acceleration.writeTo(out, "acceleration");
        steered.writeTo(out, "steeredWhen");
        solid.writeTo(out, "solidWhen");
        crouched.writeTo(out.put("crouchedHeight", crouchedHeight), "crouchedWhen");
    }
}
