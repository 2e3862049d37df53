package dev.precast.internal.save;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a save that the restored actor's state cannot hold. They go into the next save, in case later rules know
 * them.
 */
final class Carried {
    /** @param replacedBy the rules' own effect of that name, if an instance of it is to take this one's place */
    record LeftEffect(ObjectNode entry, @Nullable Effect replacedBy) {}

    /** The identities that the actor has had, newest first. */
    final List<Long> identities = new ArrayList<>();

    /** The unknown parts other than effects, in the JSON shape of a save. */
    final ObjectNode rest = newObject();

    /** The names of all that its archetype has ever given, by their key under {@code given}. */
    final Map<String, Set<String>> given = new HashMap<>();

    /** By serial, which is the place among the actor's own effects. */
    final Map<Long, LeftEffect> effects = new TreeMap<>();

    /** By serial, the parts of an applied effect that these rules do not use. */
    final Map<Long, ObjectNode> restOfEffects = new HashMap<>();

    /** By serial, the identity of an effect's source that was not in this world. */
    final Map<Long, Long> absentSources = new HashMap<>();

    static ObjectNode newObject() {
        return JsonNodeFactory.instance.objectNode();
    }

    Set<String> given(String kind) {
        return given.computeIfAbsent(kind, key -> new LinkedHashSet<>());
    }

    /**
     * Merges the carried parts into a save: all list entries, and each object member that is missing. The actor's own
     * values win.
     */
    static void addMissing(ObjectNode rest, ObjectNode out) {
        for (Map.Entry<String, JsonNode> part : rest.properties()) {
            String key = part.getKey();
            if (part.getValue().isArray()) {
                part.getValue().forEach(out.withArrayProperty(key)::add);
            } else if (part.getValue().isObject()) {
                part.getValue().forEachEntry(out.withObjectProperty(key)::putIfAbsent);
            } else {
                out.putIfAbsent(key, part.getValue());
            }
        }
    }

    void addRestOfEffect(long serial, ObjectNode out) {
        ObjectNode parts = restOfEffects.get(serial);
        if (parts != null) {
            addMissing(parts, out);
            // A later stack may have brought tags of its own.
            while (out.path("tags").size() > EffectSpec.MAX_TAGS) {
                out.withArrayProperty("tags").remove(EffectSpec.MAX_TAGS);
            }
        }
    }
}
