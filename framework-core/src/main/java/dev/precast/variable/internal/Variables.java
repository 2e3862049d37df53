package dev.precast.variable.internal;

import dev.precast.id.Definition;
import dev.precast.variable.Variable;
import dev.precast.variable.VariableArray;
import dev.precast.variable.VectorVariable;
import java.util.List;
import java.util.stream.Stream;

/** Expands vectors and arrays, so that the rest of the library handles only single variables. */
public final class Variables {
    private Variables() {}

    /** The variables of a vector or an array. Any other definition stands for itself. */
    public static Stream<Definition> open(Definition definition) {
        return definition instanceof VariableArray || definition instanceof VectorVariable
                ? definition.dependencies().stream().flatMap(Variables::open)
                : Stream.of(definition);
    }

    /** Refuses anything but variables, vectors and arrays. */
    public static List<Variable> openAll(Definition[] definitions) {
        return Stream.of(definitions)
                .flatMap(Variables::open)
                .map(one -> {
                    if (one instanceof Variable variable) {
                        return variable;
                    }
                    throw new IllegalArgumentException(one + " holds no value. Give a variable, a vector or an array.");
                })
                .toList();
    }
}
