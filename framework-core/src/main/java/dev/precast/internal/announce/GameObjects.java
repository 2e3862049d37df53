package dev.precast.internal.announce;

import static java.util.Objects.requireNonNull;

import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The game's own objects that a world or client was built with, found by type. */
public final class GameObjects {
    private final Object[] data;
    private final Rules rules;
    private final List<Object> presenters;
    private final Map<Class<?>, Optional<?>> presentersByType = new HashMap<>();

    private boolean checked;

    public GameObjects(Rules rules, List<Object> data, List<Object> presenters) {
        this.rules = rules;
        this.data = data.toArray();
        this.presenters = List.copyOf(presenters);
    }

    /**
     * Reports objects that an earlier one of the same class hides. It runs in the first frame, when listeners have been added.
     */
    void reportRepeats(Announcer announcer) {
        if (checked) {
            return;
        }
        checked = true;
        for (List<Object> given : List.of(Arrays.asList(data), presenters)) {
            Map<Class<?>, Object> firsts = new HashMap<>();
            for (Object one : given) {
                if (!firsts.computeIfAbsent(one.getClass(), type -> one).equals(one)) {
                    announcer.ignored(
                            "the second " + one.getClass().getName(),
                            "is never found, since data and presenters go by class. Give it a class of its own.");
                }
            }
        }
    }

    public <T> T data(Class<T> type) {
        for (Object candidate : data) {
            if (type.isInstance(candidate)) {
                return type.cast(candidate);
            }
        }
        boolean isDefinition = Definition.class.isAssignableFrom(type);
        List<? extends Definition> defined = isDefinition ? rules.all(type.asSubclass(Definition.class)) : List.of();
        if (defined.size() == 1) {
            return type.cast(defined.get(0));
        }
        throw new IllegalStateException(
                isDefinition
                        ? "The rules have " + defined.size() + " of " + type.getName()
                                + ", and data(...) needs exactly one."
                        : "There is no " + type.getName()
                                + " here. Give it with data(...) when building the world and each client.");
    }

    @SuppressWarnings("unchecked")
    <T> Optional<T> presenter(Class<T> type) {
        if (!presentersByType.containsKey(type)) {
            presentersByType.put(
                    type, presenters.stream().filter(type::isInstance).findFirst());
        }
        return (Optional<T>) requireNonNull(presentersByType.get(type));
    }
}
