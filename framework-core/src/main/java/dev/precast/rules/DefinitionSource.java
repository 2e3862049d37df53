package dev.precast.rules;

import dev.precast.actor.Archetype;
import dev.precast.id.Definition;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch of definitions that knows where each was written, so that problems can point there. */
public interface DefinitionSource {
    /** What to add to the rules. */
    List<Definition> definitions();

    /** Where a definition, or a reference to one, was written, such as {@code kit.json:12}; null if not here. */
    @Nullable
    String origin(Definition definition);

    /** Lines to add to {@link Rules#warnings()}, each starting with its place. */
    default List<String> warnings() {
        return List.of();
    }

    /** Those of its definitions that are {@linkplain Rules.Builder#serverOnly server-only}. */
    default List<Definition> serverOnly() {
        return List.of();
    }

    /** The {@linkplain Rules.Builder#formerly former names} of its definitions. */
    default Map<Definition, List<String>> formerNames() {
        return Map.of();
    }

    /** For each of its archetypes that extends another, that parent. */
    default Map<Archetype, Archetype> parents() {
        return Map.of();
    }

    /** The game's own {@linkplain Rules#text text} for one of its definitions. */
    default Map<String, String> text(Definition definition) {
        return Map.of();
    }
}
