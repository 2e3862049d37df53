package dev.precast.attribute;

import org.jspecify.annotations.Nullable;

/** The least or greatest value of an attribute: a constant, or the current value of another attribute. */
public final class Bound {
    private final float constant;
    private final @Nullable Attribute attribute;

    Bound(float constant, @Nullable Attribute attribute) {
        this.constant = constant;
        this.attribute = attribute;
    }

    /** The bound when {@link #attribute()} is null; infinite for no bound at all. */
    public float constant() {
        return constant;
    }

    /** The attribute that is the bound, or null for a constant. */
    public @Nullable Attribute attribute() {
        return attribute;
    }

    @Override
    public String toString() {
        return attribute != null ? attribute.name() : Integer.toHexString(Float.floatToIntBits(constant));
    }
}
