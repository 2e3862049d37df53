package dev.precast.internal.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.attribute.Attribute;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.OwnerStats;
import java.util.HashMap;
import java.util.Map;

/** The stats that a spawn's owner had at the spawn, which the spawn's hits use. */
final class SavedOwnerStats {
    private final Map<AttributeInfo, Float> currents;
    private final Map<AttributeInfo, Float> bases;

    static void write(ActorState spawn, ObjectNode save) {
        OwnerStats stats = spawn.ownerStats;
        if (spawn.isSpawn() && stats != null) {
            for (AttributeInfo attribute : stats.attributes()) {
                String name = attribute.definition.name();
                save.withObjectProperty("captures").put(name, SaveFields.shortest(stats.current(attribute)));
                save.withObjectProperty("baseCaptures").put(name, SaveFields.shortest(stats.base(attribute)));
            }
        }
    }

    SavedOwnerStats(SaveConversion conversion, Part save) {
        currents = read(conversion, save, "captures");
        bases = read(conversion, save, "baseCaptures");
    }

    private static Map<AttributeInfo, Float> read(SaveConversion conversion, Part save, String key) {
        Map<AttributeInfo, Float> values = new HashMap<>();
        save.get(key).byName(Attribute::ref).forEach((name, value) -> {
            AttributeInfo attribute = conversion.find(conversion.layout.attributes, name);
            if (attribute != null) {
                values.put(attribute, (float) value.number());
            } else {
                conversion.carried.rest.withObjectProperty(key).set(name.name(), conversion.copy(value));
            }
        });
        return values;
    }

    /** Fills in the stats that the save lacks, as one before version 3 does, from the owner's present values. */
    OwnerStats complete(OwnerStats blank, ActorState owner) {
        ActorState stats = new ActorState(owner.layout);
        for (AttributeInfo attribute : blank.attributes()) {
            stats.setAttribute(
                    attribute,
                    bases.getOrDefault(attribute, owner.base(attribute)),
                    currents.getOrDefault(attribute, owner.current(attribute)));
        }
        return blank.updatedFrom(stats);
    }
}
