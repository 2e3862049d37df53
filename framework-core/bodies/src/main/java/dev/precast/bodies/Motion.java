package dev.precast.bodies;

import dev.precast.ability.GameEvent;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.rules.Physics;
import dev.precast.tag.TagQuery;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.Vec3;
import dev.precast.variable.VectorVariable;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Forced motion: while its cause runs, a mover goes where this says and not where it is steered. The cause is an ability, or a lasting effect on
 * the mover. So a motion is predicted, interrupted and saved with its cause, and walls still stop it. Immutable.
 *
 * <p>A variable that a motion reads may be the activation's, the effect's or the actor's. It is read in each tick, so a hook can bend a dash.
 */
public final class Motion {
    /** For the event of {@link #raisingAtWalls}: the point of the wall that was struck. */
    public static final VectorVariable WALL_POINT =
            Variable.ofVector3("body.wallPoint").scope(Scope.ACTIVATION).build();

    /** For that event: the wall's normal. */
    public static final VectorVariable WALL_NORMAL =
            Variable.ofVector3("body.wallNormal").scope(Scope.ACTIVATION).build();

    /** For that event: how fast the mover ran into the wall. */
    public static final FloatVariable WALL_SPEED =
            Variable.ofFloat("body.wallSpeed").scope(Scope.ACTIVATION).build();

    private static final Amount NO_SPEED = new Amount(null, 0);

    /**
     * The motion behind a definition file's {@code move} action. Its cause is a tag, and any other motion is stronger.
     */
    static final Motion OF_ACTIONS = new Motion(
                    Kind.DASH, Effect.ref(Physics.MOVING.name()), null, NO_SPEED, new float[0])
            .withPriority(Integer.MIN_VALUE);

    /** Which of the factories made it. */
    enum Kind {
        DASH,
        KNOCKBACK,
        PULL,
        CURVE,
        RIDE
    }

    final Kind kind;
    final Definition cause;
    final @Nullable Definition variable;
    final Amount speed;

    /** A curve's points, or a rider's one place. */
    final float[] points;

    /** Derived from names alone, so that it means the same in a save under later rules. */
    final int id;

    /** Whether all its points are at one height. */
    final boolean isLevel;

    int priority;
    float stopDistance;
    TagQuery condition = TagQuery.ALWAYS;

    TagQuery carrierCondition = TagQuery.ALWAYS;

    @Nullable
    GameEvent wallEvent;

    boolean endsAtWalls;
    boolean keepsMomentum;
    boolean passesBodies;

    private Motion(Kind kind, Definition cause, @Nullable Definition variable, Amount speed, float[] points) {
        Limits.require(
                cause instanceof Grantable || cause instanceof Effect,
                "A motion's cause must be an ability or an effect, but was " + cause + ".");
        this.kind = kind;
        this.cause = cause;
        this.variable = variable;
        this.speed = speed;
        this.points = points;
        isLevel = IntStream.range(0, points.length / 3).allMatch(point -> points[3 * point + 1] == points[1]);
        id = (31 * cause.toString().hashCode() + kind.name().hashCode()) | 2;
    }

    /**
     * Moves at a steady speed, without gravity. A level dash follows the ground.
     *
     * @param direction a vector of any length, or an angle such as the facing. For a zero vector, the mover goes the way that it faces. In
     *     space, a vector of two means x and z, so {@link Mover#MOVE} gives a dash that can be steered.
     */
    public static Motion dash(Definition cause, Definition direction, float speed) {
        return dash(cause, direction, Amount.of("A dash's speed", speed));
    }

    /** The same, with a speed that effects and retunes can change. */
    public static Motion dash(Definition cause, Definition direction, Attribute speed) {
        return dash(cause, direction, Amount.of(speed));
    }

    private static Motion dash(Definition cause, Definition direction, Amount speed) {
        Limits.require(
                direction instanceof VectorVariable || (direction instanceof FloatVariable angle && angle.isAngle()),
                "A dash's direction must be a vector or an angle, but was " + direction + ".");
        return new Motion(Kind.DASH, cause, direction, speed, new float[0]);
    }

    /** Throws the mover at a velocity. Gravity acts on the upward part, so it flies in an arc. */
    public static Motion knockback(Definition cause, VectorVariable velocity) {
        return new Motion(Kind.KNOCKBACK, cause, velocity, NO_SPEED, new float[0]);
    }

    /** Draws the mover straight to the effect's source, or to the ability's target, and holds it there. It does nothing while it cannot see that actor. */
    public static Motion pull(Definition cause, float speed) {
        return new Motion(Kind.PULL, cause, null, Amount.of("A pull's speed", speed), new float[0]);
    }

    /** The same, with a speed that effects and retunes can change. */
    public static Motion pull(Definition cause, Attribute speed) {
        return new Motion(Kind.PULL, cause, null, Amount.of(speed), new float[0]);
    }

    /** Draws the mover straight to a point, and holds it there. */
    public static Motion pull(Definition cause, VectorVariable point, float speed) {
        return new Motion(Kind.PULL, cause, point, Amount.of("A pull's speed", speed), new float[0]);
    }

    /** The same, with a speed that effects and retunes can change. */
    public static Motion pull(Definition cause, VectorVariable point, Attribute speed) {
        return new Motion(Kind.PULL, cause, point, Amount.of(speed), new float[0]);
    }

    /**
     * Follows an animation's root motion, stretched over the duration of the cause. The facing stays as it is meanwhile. A curve that never
     * leaves the ground keeps gravity.
     *
     * @param points x, y and z of from 2 to 4,096 samples at even times, in the actor's own frame
     */
    public static Motion curve(Definition cause, float[] points) {
        Limits.require(
                points.length % 3 == 0 && points.length >= 6 && points.length <= 3 * Limits.CURVE_POINTS,
                "A curve needs x, y and z of from 2 to " + Limits.CURVE_POINTS + " points, but was given "
                        + points.length + " floats.");
        for (int at = 0; at < points.length; at += 3) {
            Limits.point("Point " + at / 3 + " of a curve", new Vec3(points[at], points[at + 1], points[at + 2]));
        }
        return new Motion(Kind.CURVE, cause, null, NO_SPEED, points.clone());
    }

    /**
     * Has the effect's source, or the ability's target, carry the mover: a grab, or a mount. It does nothing while it cannot see that actor. A teleport or a respawn of the carrier ends the cause, except for an ability with no set end, whose rider goes along.
     *
     * @param place in the carrier's own frame, so it turns with the carrier. Where a wall is in the way, the rider stays nearer to the carrier.
     */
    public static Motion ride(Definition cause, Vec3 place) {
        Limits.point("A rider's place", place);
        return new Motion(Kind.RIDE, cause, null, NO_SPEED, new float[] {place.x(), place.y(), place.z()});
    }

    /** Of the motions that run, the one with the highest priority moves the actor, and of those the one that was added last. It is zero by default. */
    public Motion withPriority(int rank) {
        return changed(copy -> copy.priority = rank);
    }

    /** It moves the actor only while the actor's tags match, such as a tag that one phase of the ability owns. */
    public Motion when(TagQuery query) {
        return changed(copy -> copy.condition = condition.and(query));
    }

    /** A ride starts only while the carrier's tags match, and ends its cause when they no longer do. So a carry can end with a charge. */
    public Motion whileCarrier(TagQuery query) {
        Limits.require(kind == Kind.RIDE, "Only a ride has a carrier.");
        return changed(copy -> copy.carrierCondition = carrierCondition.and(query));
    }

    /** A pull stops this far from its goal. */
    public Motion stoppingWithin(float distance) {
        Limits.require(kind == Kind.PULL, "Only a pull has a goal to stop short of.");
        return changed(copy -> copy.stopDistance = Limits.within("A distance", distance, 0, Limits.FURTHEST));
    }

    /** Running into a wall ends the cause, which needs a duration for that. Otherwise the mover slides along. A glancing touch never counts. */
    public Motion endingAtWalls() {
        return changed(copy -> copy.endsAtWalls = true);
    }

    /**
     * Raises an event on the mover each time that it runs into a wall. The event's target is the effect's source, or the ability's target.
     * The event may carry {@link #WALL_POINT}, {@link #WALL_NORMAL} and {@link #WALL_SPEED}.
     */
    public Motion raisingAtWalls(GameEvent event) {
        Limits.require(
                event.effect() == null
                        && event.variables().stream()
                                .allMatch(carried -> carried.equals(WALL_SPEED)
                                        || WALL_POINT.axes().stream().anyMatch(carried::equals)
                                        || WALL_NORMAL.axes().stream().anyMatch(carried::equals)),
                event
                        + " cannot be raised at a wall. Make it with GameEvent.named, and let it carry only Motion's WALL_ variables.");
        return changed(copy -> copy.wallEvent = event);
    }

    /** The mover keeps its velocity when this ends. Otherwise it drops to walking speed at once. */
    public Motion keepingMomentum() {
        return moving("has no velocity of its own", copy -> copy.keepsMomentum = true);
    }

    /** Other movers do not block it. */
    public Motion throughBodies() {
        return moving("is never blocked by bodies", copy -> copy.passesBodies = true);
    }

    private Motion moving(String otherwise, Consumer<Motion> change) {
        Limits.require(
                kind != Kind.RIDE,
                "A rider " + otherwise + ", so this setting would do nothing. Give it to the carrier's motion.");
        return changed(change);
    }

    private Motion changed(Consumer<Motion> change) {
        Motion copy = new Motion(kind, cause, variable, speed, points);
        copy.priority = priority;
        copy.stopDistance = stopDistance;
        copy.condition = condition;
        copy.carrierCondition = carrierCondition;
        copy.wallEvent = wallEvent;
        copy.endsAtWalls = endsAtWalls;
        copy.keepsMomentum = keepsMomentum;
        copy.passesBodies = passesBodies;
        change.accept(copy);
        return copy;
    }

    boolean followsActor() {
        return kind == Kind.RIDE || (kind == Kind.PULL && variable == null);
    }

    /** Whether its variable is the actor's own, and not its cause's. */
    boolean readsActor() {
        Scope scope = variable instanceof VectorVariable vector
                ? vector.x().scope()
                : variable instanceof Variable single ? single.scope() : Scope.ACTOR;
        return scope == Scope.ACTOR || scope == Scope.INPUT;
    }

    List<Definition> uses() {
        return Stream.<Stream<? extends Definition>>of(
                        Stream.of(cause),
                        Stream.ofNullable(variable),
                        Stream.ofNullable(wallEvent),
                        speed.uses().stream(),
                        condition.tags().stream())
                .<Definition>flatMap(part -> part)
                .toList();
    }

    void writeTo(SettingsWriter out) {
        out.put("motion", kind.name())
                .put("uses", uses())
                .put("priority", priority)
                .put("stop", stopDistance)
                .put("ends", endsAtWalls)
                .put("keeps", keepsMomentum)
                .put("passes", passesBodies);
        speed.writeTo(out, "speed");
        condition.writeTo(out, "when");
        carrierCondition.writeTo(out, "whileCarrier");
        for (float coordinate : points) {
            out.put("point", coordinate);
        }
    }

    @Override
    public String toString() {
        return "the " + kind.name().toLowerCase(Locale.ROOT) + " of " + cause;
    }
}
