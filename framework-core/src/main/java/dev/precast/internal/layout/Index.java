package dev.precast.internal.layout;

import dev.precast.id.Definition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Finds the compiled form of a definition, by its precomputed hash or by its place. */
public final class Index<T extends Compiled<?>> {
    private final List<T> ordered = new ArrayList<>();
    private final @Nullable Compiled<?>[] table;

    <D> Index(List<D> definitions, BiFunction<D, Integer, T> compile) {
        table = new Compiled<?>[Integer.highestOneBit(definitions.size() + 1) * 4];
        for (D definition : definitions) {
            T compiled = compile.apply(definition, ordered.size());
            ordered.add(compiled);
            table[probe(compiled.definition)] = compiled;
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

    public T at(int index) {
        return ordered.get(index);
    }

    public int size() {
        return ordered.size();
    }

    public List<T> all() {
        return Collections.unmodifiableList(ordered);
    }

    int[] indices(Collection<? extends Definition> definitions) {
        return definitions.stream()
                .mapToInt(definition -> get(definition).index)
                .distinct()
                .toArray();
    }
}
