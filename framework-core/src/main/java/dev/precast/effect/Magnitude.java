package dev.precast.effect;

import dev.precast.attribute.Attribute;
import dev.precast.effect.internal.Form;
import dev.precast.effect.internal.Read;
import dev.precast.effect.internal.Reads;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * An immutable recipe for a number: a modifier's amount, a cost, or a time in seconds. In an ability's cost or timing,
 * source and target are both the ability's own actor.
 */
public final class Magnitude {
    private final ToDoubleFunction<Inputs> formula;
    private final Form form;
    private final List<Read> reads;
    private final Reads subjects;
    private final boolean live;
    private final boolean constant;

    private Magnitude(ToDoubleFunction<Inputs> formula, Form form, List<Read> reads, boolean live, boolean constant) {
        this.formula = formula;
        this.form = form;
        this.reads = reads;
        subjects = new Reads(reads);
        this.live = live;
        this.constant = constant;
    }

    /** A constant. */
    public static Magnitude of(float value) {
        return new Magnitude(inputs -> value, new Form.Constant(finite(value)), List.of(), false, true);
    }

    /** A constant time, in seconds. */
    public static Magnitude of(Duration time) {
        return of((float) (time.getSeconds() + time.getNano() / 1e9));
    }

    /** One value for each level from 1. Higher levels get the last. */
    public static Magnitude byLevel(float... values) {
        if (values.length == 0) {
            throw new IllegalArgumentException("A level curve needs at least the value for level 1.");
        }
        float[] curve = values.clone();
        for (float value : curve) {
            finite(value);
        }
        return new Magnitude(
                inputs -> curve[Math.min(inputs.level(), curve.length) - 1],
                new Form.Curve(curve),
                List.of(),
                false,
                false);
    }

    /** The source's current value, captured when the spec is made. */
    public static Magnitude source(Attribute attribute) {
        return reading(new Read(attribute, true, false), inputs -> inputs.source(attribute));
    }

    /** The source's base value, captured when the spec is made. */
    public static Magnitude sourceBase(Attribute attribute) {
        return reading(new Read(attribute, true, true), inputs -> inputs.sourceBase(attribute));
    }

    /** The target's current value when the effect is applied, or at all times if {@link #live()}. */
    public static Magnitude target(Attribute attribute) {
        return reading(new Read(attribute, false, false), inputs -> inputs.target(attribute));
    }

    /** The target's base value when the effect is applied, or at all times if {@link #live()}. */
    public static Magnitude targetBase(Attribute attribute) {
        return reading(new Read(attribute, false, true), inputs -> inputs.targetBase(attribute));
    }

    /**
     * A value that the caller gives: for an effect, an {@link Scope#EFFECT} variable set on the spec; for an ability,
     * one of its own or its actor's variables. Using it while it is unset is an error that names it.
     */
    public static Magnitude setByCaller(FloatVariable variable) {
        return reading(new Read(variable, false, false), inputs -> inputs.get(variable));
    }

    /**
     * A formula of your own.
     *
     * @param name stands for the code in the rules' fingerprint
     * @param formula returns a finite number, which is rounded to a {@code float}; seconds, where a time is wanted. It runs in replays
     *     too, so it must be a pure function of its inputs.
     * @param reads everything that the formula reads, such as {@code source(POWER)}
     */
    public static Magnitude custom(String name, ToDoubleFunction<Inputs> formula, Magnitude... reads) {
        List<Read> all = Arrays.stream(reads)
                .flatMap(read -> read.reads.stream())
                .distinct()
                .toList();
        return new Magnitude(
                formula,
                new Form.Custom(name, formula, all),
                all,
                Arrays.stream(reads).anyMatch(read -> read.live),
                false);
    }

    private static Magnitude reading(Read read, ToDoubleFunction<Inputs> formula) {
        return new Magnitude(formula, new Form.Reading(read), List.of(read), false, false);
    }

    private static float finite(float value) {
        if (!Float.isFinite(value)) {
            throw new IllegalArgumentException("A magnitude must be finite, but was " + value + ".");
        }
        return value;
    }

    /** This magnitude, worked out again whenever the target's attributes change, instead of once at application. */
    public Magnitude live() {
        return new Magnitude(formula, new Form.Live(form), reads, true, constant);
    }

    /** The sum. */
    public Magnitude plus(float amount) {
        return plus(of(amount));
    }

    /** The sum. It is live if either part is. */
    public Magnitude plus(Magnitude other) {
        return combine(" + ", other, inputs -> evaluate(inputs) + other.evaluate(inputs));
    }

    /** The product. */
    public Magnitude times(float factor) {
        return times(of(factor));
    }

    /** The product. It is live if either part is. */
    public Magnitude times(Magnitude other) {
        return combine(" * ", other, inputs -> evaluate(inputs) * other.evaluate(inputs));
    }

    /** The quotient, such as a time over a haste factor. Bound the divisor away from zero. */
    public Magnitude dividedBy(Magnitude other) {
        return combine(" / ", other, inputs -> evaluate(inputs) / other.evaluate(inputs));
    }

    private Magnitude combine(String operator, Magnitude other, ToDoubleFunction<Inputs> combined) {
        List<Read> all =
                Stream.concat(reads.stream(), other.reads.stream()).distinct().toList();
        return new Magnitude(
                combined,
                new Form.Combined(form, operator, other.form),
                all,
                live || other.live,
                constant && other.constant);
    }

    /** Works the number out, as a formula does with a magnitude that it builds on. */
    public float evaluate(Inputs inputs) {
        return (float) formula.applyAsDouble(inputs);
    }

    /** The number, if it depends on nothing, not even the level. */
    @SuppressWarnings("NullAway") // A constant never looks at its inputs.
    public Optional<Float> constant() {
        return constant ? Optional.of((float) formula.applyAsDouble(null)) : Optional.empty();
    }

    /** Every attribute and set-by-caller variable that it scales with. */
    public List<Definition> reads() {
        return subjects;
    }

    /** See {@link #live()}. */
    public boolean isLive() {
        return live;
    }

    @Override
    public String toString() {
        return form.describe();
    }

    /** Writes it as part of a definition's settings: what it reads is schema, and how it combines that is numbers. */
    public void writeTo(SettingsWriter out, String key) {
        out.put(key, reads.size()).put("live", live);
        reads.forEach(read -> read.writeTo(out));
        form.writeTo(out);
    }
}
