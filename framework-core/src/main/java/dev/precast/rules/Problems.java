package dev.precast.rules;

import dev.precast.id.Definition;
import dev.precast.internal.text.SharedLimits;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers what is wrong with a set of definitions, so that all of it is reported in one go. */
final class Problems {
    private final List<DefinitionSource> sources;
    private final Set<String> found = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /**
     * The definitions that the sources define themselves. A source also has origins for definitions from code that it
     * only mentions.
     */
    private final Set<Definition> stored = Collections.newSetFromMap(new IdentityHashMap<>());

    Problems(List<DefinitionSource> sources) {
        this.sources = sources;
        for (DefinitionSource source : sources) {
            stored.addAll(source.definitions());
            source.warnings().forEach(this::warn);
        }
    }

    /** Throws at once when the limit on listed problems is passed. */
    void add(Definition subject, String problem) {
        String origin = originOf(subject, sources);
        addLine((origin == null ? "" : origin + ": ") + subject + " " + problem);
    }

    void addLine(String line) {
        if (found.size() == SharedLimits.PROBLEMS && !found.contains(line)) {
            found.add("Checking stopped here, after " + SharedLimits.PROBLEMS + " problems.");
            throwIfAny();
        }
        found.add(line);
    }

    /**
     * For a setting that can do nothing. It is an error in code, but only a warning in a file, since stored files must open.
     *
     * @param author the definition that gives the setting: the subject, or its tuning
     */
    void addUnused(Definition subject, Definition author, String problem) {
        String origin = stored.contains(author) ? originOf(author, sources) : null;
        if (origin == null) {
            add(subject, problem);
        } else {
            warn(origin + ": " + subject + " " + problem);
        }
    }

    void warn(String line) {
        warnings.add(
                warnings.size() < SharedLimits.PROBLEMS
                        ? line
                        : "Only the first " + SharedLimits.PROBLEMS + " warnings are listed.");
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    static @Nullable String originOf(Definition subject, List<DefinitionSource> sources) {
        return sources.stream()
                .map(source -> source.origin(subject))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    void require(boolean condition, Definition subject, String problem) {
        if (!condition) {
            add(subject, problem);
        }
    }

    void throwIfAny() {
        if (!found.isEmpty()) {
            throw new InvalidRulesException(List.copyOf(found));
        }
    }
}
