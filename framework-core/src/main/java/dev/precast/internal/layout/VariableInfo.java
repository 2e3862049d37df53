package dev.precast.internal.layout;

import dev.precast.id.ActorId;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.LongVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Values;
import dev.precast.variable.Variable;

/** A variable, and how its value is held in one word. */
public final class VariableInfo extends ValueInfo<Variable> {
    private static final int FEW_STEPS = 1 << 12;

    public final Scope scope;

    public final boolean isFloat;
    public final boolean isId;
    public final long initial;

    /** How many steps a quantised range has, if few enough to send at a fixed width; otherwise zero. */
    public final int steps;

    public final long firstStep;

    /** One full turn of an angle; zero for any other variable. */
    private final double turn;

    VariableInfo(Variable variable, int index, HeadLayout head) {
        super(variable, index, head.wordOf(variable), variable.visibility());
        scope = variable.scope();
        isFloat = variable instanceof FloatVariable;
        isId = variable instanceof ActorVariable;
        turn = variable.isAngle() ? variable.max() - variable.min() : 0;
        initial = isFloat ? bits((float) variable.initial()) : (long) variable.initial();
        boolean few = isQuantised() && (variable.max() - variable.min()) / variable.precision() < FEW_STEPS;
        firstStep = few ? toSteps(bits((float) variable.min())) : 0;
        steps = few ? (int) (toSteps(bits((float) variable.max())) - firstStep) + 1 : 0;
    }

    public static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    public static float asFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    /** The word for the value that a payload holds for this variable. */
    public long read(Values values) {
        if (definition instanceof FloatVariable typed) {
            return bits(values.get(typed));
        } else if (definition instanceof IntVariable typed) {
            return values.get(typed);
        } else if (definition instanceof LongVariable typed) {
            return values.get(typed);
        } else if (definition instanceof BooleanVariable typed) {
            return values.get(typed) ? 1 : 0;
        }
        return values.get((ActorVariable) definition).value();
    }

    /** A copy of the payload that also holds this word. */
    public Payload addTo(Payload payload, long bits) {
        if (definition instanceof FloatVariable typed) {
            return payload.with(typed, asFloat(bits));
        } else if (definition instanceof IntVariable typed) {
            return payload.with(typed, (int) bits);
        } else if (definition instanceof LongVariable typed) {
            return payload.with(typed, bits);
        } else if (definition instanceof BooleanVariable typed) {
            return payload.with(typed, bits != 0);
        }
        return payload.with((ActorVariable) definition, new ActorId(bits));
    }

    public boolean allows(long bits) {
        if (isFloat) {
            float value = asFloat(bits);
            return bits == (int) bits && value >= (float) definition.min() && value <= (float) definition.max();
        }
        return bits >= (long) Math.ceil(definition.min()) && bits <= (long) Math.floor(definition.max());
    }

    /** Returns the word to store: an angle is wrapped into its range, and a negative zero, which no save keeps, becomes zero. */
    public long checked(long given) {
        long bits = isFloat && given == (int) given && Float.isFinite(asFloat(given))
                ? bits(wrapped(asFloat(given)) + 0f)
                : given;
        if (!allows(bits)) {
            throw new IllegalArgumentException(this + " cannot be " + show(bits) + ". It must be finite, and from "
                    + definition.min() + " to " + definition.max() + ".");
        }
        return bits;
    }

    /** Like {@link #checked}, but accepts the provisional id of a spawn. */
    public long checkedOnClient(long bits) {
        return isId ? bits : checked(bits);
    }

    /** A change as it is drawn: for an angle, the short way round. */
    public double shortest(double change) {
        return turn == 0 ? change : change - turn * Math.floor(change / turn + 0.5);
    }

    /** Brings an angle into its range, short of the upper end, and leaves any other value as it is. */
    public float wrapped(double value) {
        if (turn == 0 || (value >= (float) definition.min() && value < (float) definition.max())) {
            return (float) value;
        }
        double within = value - turn * Math.floor((value - definition.min()) / turn);
        return (float) within < (float) definition.max()
                ? (float) Math.max(definition.min(), within)
                : (float) definition.min();
    }

    /** The value at a share of the way from one to another. All interpolation goes through here. */
    public float between(float from, float to, double share) {
        return share == 0 ? from : wrapped(from + shortest((double) to - from) * share);
    }

    /** Whether it is sent as a count of steps to the audiences that get rounded values. */
    public boolean isQuantised() {
        return definition.precision() > 0;
    }

    @Override
    public long toSteps(long bits) {
        return isQuantised() ? Steps.count(asFloat(bits), definition.precision()) : bits;
    }

    @Override
    public long fromSteps(long steps) {
        if (!isQuantised()) {
            return steps;
        }
        double value = Steps.value(steps, definition.precision());
        return bits((float)
                (value < definition.min() ? definition.min() : value > definition.max() ? definition.max() : value));
    }

    /** The checked value as the server will decode it, which is the one that the client must predict with. */
    public long asSent(long bits) {
        long checked = checkedOnClient(bits);
        long sent = checked == initial ? initial : fromSteps(toSteps(checked));
        return turn == 0 ? sent : checked(sent);
    }

    public String show(long bits) {
        return isFloat
                ? Float.toString(asFloat(bits))
                : definition instanceof BooleanVariable ? Boolean.toString(bits != 0) : Long.toString(bits);
    }
}
