package dev.precast.internal.layout;

import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds the compiled form of a definition, by its precomputed hash or by its place. */
public final class Index<T extends Compiled<?>> {
    private final Compiled<?>[] ordered;
    private final @Nullable Compiled<?>[] table;
    private int serverOnly;

    <D> Index(List<D> definitions, BiFunction<D, Integer, T> compile) {
        table = new Compiled<?>[Integer.highestOneBit(definitions.size() + 1) * 4];
        ordered = new Compiled<?>[definitions.size()];
        for (int index = 0; index < ordered.length; index++) {
            ordered[index] = compile.apply(definitions.get(index), index);
            table[probe(ordered[index].definition)] = ordered[index];
        }
    }

    private int probe(Definition definition) {
        int mask = table.length - 1;
        int at = ((definition.hashCode() * 0x9E3779B9) >>> 16) & mask;
        for (Compiled<?> entry; (entry = table[at]) != null; at = (at + 1) & mask) {
            if (entry.definition.equals(definition)) {
                break;
            }
        }
        return at;
    }

    @SuppressWarnings("unchecked")
    public @Nullable T find(Definition definition) {
        return (T) table[probe(definition)];
    }

    public T get(Definition definition) {
        T found = find(definition);
        if (found == null) {
            throw new IllegalArgumentException(definition
                    + " is not part of these rules. Add it with Rules.Builder.add, or list it in uses(...).");
        }
        return found;
    }

    @SuppressWarnings("unchecked")
    public T at(int index) {
        return (T) ordered[index];
    }

    public int size() {
        return ordered.length;
    }

    /** How many of the definitions every machine has, which is the range of an index on the wire. */
    public int sentSize() {
        return ordered.length - serverOnly;
    }

    void markServerOnly(Rules rules) {
        for (Compiled<?> compiled : ordered) {
            compiled.isServerOnly = rules.isServerOnly(compiled.definition);
            serverOnly += compiled.isServerOnly ? 1 : 0;
        }
    }

    @SuppressWarnings("unchecked")
    public List<T> all() {
        return (List<T>) Collections.unmodifiableList(Arrays.asList(ordered));
    }

    int[] indices(Collection<? extends Definition> definitions) {
        return definitions.stream()
                .mapToInt(definition -> get(definition).index)
                .distinct()
                .toArray();
    }
}
