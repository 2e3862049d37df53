package dev.precast.examples.arena.play;

import dev.precast.bodies.Mover;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Values;
import dev.precast.variable.Variable;
import dev.precast.variable.VectorVariable;

/** Where an actor is and what its controller wants: the arena's own predicted state and input. */
public final class Body {
    public static final VectorVariable POSITION =
            Variable.ofVector2("arena").precision(0.125f).interpolated().build();

    /** The direction of the pointer, in radians. */
    public static final FloatVariable AIM =
            angle("arena.aim").scope(Scope.INPUT).precision(1 / 128f).build();

    public static final FloatVariable X = POSITION.x();
    public static final FloatVariable Y = POSITION.y();
    public static final FloatVariable MOVE_X = Mover.MOVE.x();
    public static final FloatVariable MOVE_Y = Mover.MOVE.y();

    /** Where a fighter looks or a missile flies. It follows {@link #AIM}, except during a stun or death. */
    public static final FloatVariable FACING =
            angle("arena.facing").precision(1 / 32f).build();

    /** Where a lunge carries a fighter. */
    static final FloatVariable RUSH_DIRECTION = angle("arena.rushDirection")
            .scope(Scope.ACTIVATION)
            .predictorsOnly()
            .build();

    private Body() {}

    static Variable.Builder<FloatVariable> angle(String name) {
        return Variable.ofAngle(name).range(-Math.PI, Math.PI);
    }

    /** From centre to centre. */
    public static float distance(Values from, Values to) {
        return Geometry.length(to.get(X) - from.get(X), to.get(Y) - from.get(Y));
    }

    /** In radians. */
    public static float direction(Values from, Values to) {
        return Geometry.angle(to.get(X) - from.get(X), to.get(Y) - from.get(Y));
    }

    /** A place, for a spawn or a cue. */
    public static Payload at(float x, float y) {
        return Payload.of(X, x).with(Y, y);
    }
}
