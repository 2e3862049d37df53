package dev.precast.effect.internal;

import dev.precast.attribute.Attribute;
import dev.precast.effect.Calculation;
import dev.precast.effect.Magnitude;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.variable.FloatVariable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One value that a {@link Magnitude} or {@link Calculation} depends on. */
public final class Read {
    private final Definition subject;
    private final boolean fromSource;
    private final boolean base;

    public Read(Definition subject, boolean fromSource, boolean base) {
        this.subject = subject;
        this.fromSource = fromSource;
        this.base = base;
    }

    public static List<Read> of(Magnitude magnitude) {
        return ((Reads) magnitude.reads()).details;
    }

    public static List<Read> of(Calculation calculation) {
        return ((Reads) calculation.reads()).details;
    }

    /** An {@link Attribute}, or the {@link FloatVariable} that the caller sets. */
    public Definition subject() {
        return subject;
    }

    /** Whether the attribute is the source's, rather than the target's. */
    public boolean isFromSource() {
        return fromSource;
    }

    /** Whether the attribute's base value is read, rather than its current one. */
    public boolean isBase() {
        return base;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Read that
                && subject.equals(that.subject)
                && fromSource == that.fromSource
                && base == that.base;
    }

    @Override
    public int hashCode() {
        return Objects.hash(subject, fromSource, base);
    }

    @Override
    public String toString() {
        return subject instanceof Attribute
                ? (fromSource ? "source" : "target") + (base ? " base " : " ") + subject.name()
                : "set-by-caller " + subject.name();
    }

    public void writeTo(SettingsWriter out) {
        out.put("reads", List.of(subject)).put("fromSource", fromSource).put("base", base);
    }
}
