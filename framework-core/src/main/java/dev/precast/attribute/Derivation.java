package dev.precast.attribute;

/** Computes a derived attribute's base value. It runs in replays too, so it must be a pure function. */
@FunctionalInterface
public interface Derivation {
    /** Takes the current values of the declared inputs, in order. The array is valid only during the call. */
    float derive(float[] inputs);
}
