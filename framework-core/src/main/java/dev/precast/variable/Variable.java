package dev.precast.variable;

import dev.precast.attribute.Visibility;
import dev.precast.id.ActorId;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.CanonicalBytes;
import java.time.Duration;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A declared piece of the game's own state or input. A value that is not finite or lies outside the range never enters
 * the simulation: setting one throws, and a client that sends one is disconnected.
 */
public abstract sealed class Variable extends Definition
        permits FloatVariable, IntVariable, LongVariable, BooleanVariable, ActorVariable {
    private static final double MAX_STEPS = 1L << 31;
    private static final Duration USUAL_FADE_TIME = Duration.ofMillis(250);
    private static final Duration MAX_FADE_TIME = Duration.ofSeconds(10);

    private final boolean reference;
    private final String type;
    private final Scope scope;
    private final Visibility visibility;
    private final boolean hidden;
    private final double initial;
    private final double min;
    private final double max;
    private final float precision;
    private final boolean angle;
    private final boolean interpolated;
    private final boolean rewindable;
    private final Duration fadeTime;
    private final float snapDistance;

    Variable(String type, Builder<?> builder) {
        super("variable", builder.name);
        this.type = type;
        reference = builder.reference;
        scope = builder.scope;

        visibility = builder.visibility == null ? usualVisibility() : builder.visibility;
        hidden = builder.visibility != null && visibility != Visibility.PUBLIC && !builder.forPredictors;
        angle = builder.angle;
        initial = builder.initial;
        min = angle && !builder.ranged ? 0 : builder.min;
        max = angle && !builder.ranged ? 360 : builder.max;
        precision = builder.precision;
        interpolated = builder.interpolated;
        rewindable = builder.rewindable;
        fadeTime = builder.fadeTime == null ? USUAL_FADE_TIME : builder.fadeTime;
        snapDistance = builder.snapDistance == null ? Float.POSITIVE_INFINITY : builder.snapDistance;

        boolean isFloat = this instanceof FloatVariable;
        boolean fromClient = scope == Scope.INPUT || scope == Scope.PAYLOAD;
        boolean isNumber = !(this instanceof BooleanVariable || this instanceof ActorVariable);
        require(
                min <= initial && initial <= max && Double.isFinite(initial),
                "starts outside its range. Call initial(...) with a value inside it.");
        require(isFloat || initial == Math.rint(initial), "cannot start at a fraction. Give it a whole number.");
        require(
                isFloat || !(interpolated || rewindable || precision != 0),
                "is not a float, so it cannot be interpolated, rewound or given a precision.");
        require(
                scope == Scope.ACTOR || !(interpolated || rewindable),
                "is not of ACTOR scope, so it cannot be interpolated or rewound.");
        require(
                interpolated || (builder.fadeTime == null && builder.snapDistance == null),
                "has a fade time or a snap distance, but is not interpolated. Call interpolated().");
        require(
                !fadeTime.isNegative() && fadeTime.compareTo(MAX_FADE_TIME) <= 0,
                "has a fade time of " + fadeTime + ". Give it one from zero to 10 s.");
        require(
                !angle || (min < max && max - min < Float.MAX_VALUE),
                "is an angle, so its range must be one full turn, such as 0 to 360.");
        require(snapDistance > 0, "has a snap distance that is not positive. To snap always, use a fade time of zero.");
        require(Float.isFinite(precision) && precision >= 0, "has a precision that is not a positive number.");
        require(!fromClient || visibility != Visibility.SERVER, "comes from the client, so it cannot be server-only.");
        require(
                !fromClient || !isNumber || builder.ranged || angle,
                "comes from the client, so it needs a range. Call range(min, max).");
        require(
                !fromClient || precision == 0 || Math.max(-min, max) / precision < MAX_STEPS,
                "has too fine a precision for its range. Coarsen it.");
    }

    /** Starts a {@code float} variable. */
    public static Builder<FloatVariable> ofFloat(String name) {
        return new Builder<>(name, FloatVariable::new, -Float.MAX_VALUE, Float.MAX_VALUE);
    }

    /**
     * Starts a {@code float} that wraps around, such as a facing. It interpolates the short way, and a value outside
     * its range is wrapped into it. The range is one full turn: from 0 to 360 by default, so call
     * {@code range(-Math.PI, Math.PI)} for radians. A value that is set never reads as the upper end of the range. So
     * an input can use the upper end as its initial value, to mean "not given".
     */
    public static Builder<FloatVariable> ofAngle(String name) {
        Builder<FloatVariable> builder = ofFloat(name);
        builder.angle = true;
        return builder;
    }

    /** Starts a vector of two floats. Each setting applies to both axes. */
    public static Builder<VectorVariable> ofVector2(String name) {
        return new Builder<>(
                name,
                all -> VectorVariable.of(all.name, all.axis("x"), all.axis("y")),
                -Float.MAX_VALUE,
                Float.MAX_VALUE);
    }

    /** Starts a vector of three floats. Each setting applies to every axis. */
    public static Builder<VectorVariable> ofVector3(String name) {
        return new Builder<>(
                name,
                all -> VectorVariable.of(all.name, all.axis("x"), all.axis("y"), all.axis("z")),
                -Float.MAX_VALUE,
                Float.MAX_VALUE);
    }

    /** Starts an {@code int} variable. */
    public static Builder<IntVariable> ofInt(String name) {
        return new Builder<>(name, IntVariable::new, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    /** Starts a {@code long} variable. */
    public static Builder<LongVariable> ofLong(String name) {
        return new Builder<>(name, LongVariable::new, -0x1p63, 0x1p63);
    }

    /** Starts a {@code boolean} variable. It is false at first, or true with an initial value of 1. */
    public static Builder<BooleanVariable> ofBoolean(String name) {
        return new Builder<>(name, BooleanVariable::new, 0, 1);
    }

    /** Starts a variable that holds an actor's id, at first {@link ActorId#NONE}. */
    public static Builder<ActorVariable> ofActor(String name) {
        return new Builder<>(name, ActorVariable::new, 0, 0x1p63);
    }

    /**
     * Names a variable that is defined elsewhere, for an effect or a tuning to use. Only {@link #name()} means anything
     * on the result. It is typed as a float so that a magnitude can read it; in {@code EffectBuilder.variables}, it
     * stands for a variable of any type.
     */
    public static FloatVariable ref(String name) {
        Builder<FloatVariable> builder = ofFloat(name).scope(Scope.EFFECT);
        builder.reference = true;
        return builder.build();
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException(this + " " + problem);
        }
    }

    /** What the value belongs to. */
    public final Scope scope() {
        return scope;
    }

    /** Who receives the value. */
    public final Visibility visibility() {
        return visibility;
    }

    /**
     * Whether the game itself declared it anything but public. On an actor that is predicted by all, a variable that is
     * owner-only merely by default is public.
     */
    public final boolean isHidden() {
        return hidden;
    }

    private Visibility usualVisibility() {
        return scope == Scope.INPUT || scope == Scope.EFFECT ? Visibility.OWNER : Visibility.PUBLIC;
    }

    /** The value until something sets it, and an input's neutral value. */
    public final double initial() {
        return initial;
    }

    /** The least value allowed. */
    public final double min() {
        return min;
    }

    /** The greatest value allowed. */
    public final double max() {
        return max;
    }

    /** The rounding step; zero for exact. See {@link Builder#precision}. */
    public final float precision() {
        return precision;
    }

    /** Whether it wraps around at the ends of its range. See {@link #ofAngle}. */
    public final boolean isAngle() {
        return angle;
    }

    /** Whether views smooth it between ticks and over corrections. */
    public final boolean isInterpolated() {
        return interpolated;
    }

    /** See {@link Builder#fadeTime}. */
    public final Duration fadeTime() {
        return fadeTime;
    }

    /** See {@link Builder#snapDistance}; infinite if there is none. */
    public final float snapDistance() {
        return snapDistance;
    }

    /** Whether the server keeps its recent past for lag compensation. */
    public final boolean isRewindable() {
        return rewindable;
    }

    @Override
    public final boolean isReference() {
        return reference;
    }

    /** All of a variable is schema, since its range and initial value decide how it is sent. Smoothing is left out: it only draws, so each client may have its own. */
    @Override
    public final void writeTo(SettingsWriter out) {
        out.put("type", type)
                .put("scope", scope.name())
                .put("visibility", visibility.name())
                .put("precision", precision)
                .put("interpolated", interpolated)
                .put("rewindable", rewindable);
        if (visibility != Visibility.PUBLIC && hidden == (visibility == usualVisibility())) {
            out.put("hidden", hidden);
        }
        if (angle) {
            out.put("angle", true);
        }
        if (!CanonicalBytes.hides(out, this)) {
            out.put("initial", initial).put("min", min).put("max", max);
        }
    }

    /**
     * Collects a variable's settings.
     *
     * @param <V> the type of variable that it builds
     */
    public static final class Builder<V extends Definition> {
        private String name;
        private final Function<Builder<?>, V> factory;
        private boolean reference;
        private Scope scope = Scope.ACTOR;
        private @Nullable Visibility visibility;
        private double initial;
        private double min;
        private double max;
        private boolean ranged;
        private boolean angle;
        private boolean forPredictors;
        private float precision;
        private boolean interpolated;
        private boolean rewindable;
        private @Nullable Duration fadeTime;
        private @Nullable Float snapDistance;

        private Builder(String name, Function<Builder<?>, V> factory, double min, double max) {
            this.name = name;
            this.factory = factory;
            this.min = min;
            this.max = max;
        }

        /** What the value belongs to; the actor by default. */
        public Builder<V> scope(Scope owner) {
            scope = owner;
            return this;
        }

        /** Who receives the value. The default depends on the {@link Scope}. */
        public Builder<V> visibility(Visibility who) {
            visibility = who;
            forPredictors = false;
            return this;
        }

        /**
         * Sends the value only to the clients that predict its actor: the owner, and for an actor that is predicted by
         * all, everyone. Use it to save traffic on a value that only steps read, such as a velocity, and not to keep a
         * secret.
         */
        public Builder<V> predictorsOnly() {
            visibility = Visibility.OWNER;
            forPredictors = true;
            return this;
        }

        /** The value until something sets it; zero by default. Input returns to it when a client falls silent. */
        public Builder<V> initial(double value) {
            initial = value;
            return this;
        }

        /** The values allowed, both ends included. Numbers that come from a client must have a range. */
        public Builder<V> range(double least, double greatest) {
            min = Math.max(min, least);
            max = Math.min(max, greatest);
            ranged = true;
            return this;
        }

        /**
         * Rounds a float to multiples of this step on the wire. Input and payload values are rounded before the client
         * predicts with them. Any other value is rounded for observers only, and the owner gets exact bits.
         */
        public Builder<V> precision(float step) {
            precision = step;
            return this;
        }

        /** Lets views read a float between ticks, and with corrections faded out. Use it for positions. */
        public Builder<V> interpolated() {
            interpolated = true;
            return this;
        }

        /**
         * How long an interpolated variable's {@code smoothed} value takes to lose a correction of any size: from zero,
         * which shows each correction at once, to 10 s. It is 250 ms by default, and not part of the fingerprint.
         */
        public Builder<V> fadeTime(Duration time) {
            fadeTime = time;
            return this;
        }

        /**
         * Shows a correction at once if it would leave the {@code smoothed} value further than this from the true one, in
         * the variable's own unit. The axes of a vector, or of the rules' position, are measured as one distance and snap together. There
         * is no such distance by default, and it is not part of the fingerprint.
         */
        public Builder<V> snapDistance(float distance) {
            snapDistance = distance;
            return this;
        }

        /** Lets authority hooks read a float as it was at the time that a player was viewing. */
        public Builder<V> rewindable() {
            rewindable = true;
            return this;
        }

        /** Throws {@link IllegalArgumentException} if the settings contradict each other. */
        public V build() {
            return factory.apply(this);
        }

        /** Like {@link #build()}, but makes an array of this many variables with these settings. */
        public VariableArray<V> buildArray(int length) {
            if (length < 1 || length > VariableArray.MAX_LENGTH) {
                throw new IllegalArgumentException("The array '" + name + "' must have from 1 to "
                        + VariableArray.MAX_LENGTH + " elements, but was given " + length + ".");
            }
            return new VariableArray<>(
                    name,
                    IntStream.range(0, length)
                            .mapToObj(i -> buildPart(Integer.toString(i), factory))
                            .toList());
        }

        private <P> P buildPart(String suffix, Function<Builder<?>, P> part) {
            String whole = name;
            name = whole + "." + suffix;
            try {
                return part.apply(this);
            } finally {
                name = whole;
            }
        }

        private FloatVariable axis(String suffix) {
            return buildPart(suffix, FloatVariable::new);
        }
    }
}
