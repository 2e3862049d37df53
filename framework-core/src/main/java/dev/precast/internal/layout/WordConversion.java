package dev.precast.internal.layout;

/** Converts a value's word from one form of a state to another, such as the form that observers are sent. */
@FunctionalInterface
public interface WordConversion {
    long convert(ValueInfo<?> value, long word);
}
