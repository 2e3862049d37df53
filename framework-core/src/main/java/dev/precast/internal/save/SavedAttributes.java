package dev.precast.internal.save;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.precast.attribute.Attribute;
import dev.precast.internal.engine.Lifecycle;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.state.ActorState;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The base values in a save. A value that was never written is left out, and so gets the restoring rules' starting
 * value.
 */
final class SavedAttributes {
    /** @param max for a pool that keeps its ratio, the maximum that the base is relative to; otherwise zero */
    private record Loaded(float base, float max) {}

    private final SaveConversion conversion;
    private final Map<AttributeInfo, Loaded> loaded = new LinkedHashMap<>();

    /** @param stripped the actor without the effects that are not saved */
    static void write(ActorState actor, ActorState stripped, ObjectNode save) {
        for (AttributeInfo attribute : actor.layout.attributes.all()) {
            if (!attribute.holdsValue()) {
                continue;
            }
            String name = attribute.definition.name();
            boolean isAtStart = Retuning.isAtStart(actor, attribute) && Retuning.isAtStart(stripped, attribute);
            boolean hasRatio = attribute.definition.keepsRatio() && attribute.max != null;
            if (!isAtStart || hasRatio) {
                save.withObjectProperty("attributes").put(name, SaveFields.shortest(actor.base(attribute)));
            }
            if (hasRatio && attribute.max != null) {
                ObjectNode ratio = save.withObjectProperty("ratios").putObject(name);
                ratio.put("max", SaveFields.shortest(actor.current(attribute.max)));
                if (isAtStart) {
                    ratio.put("start", SaveFields.shortest(Retuning.startingBase(actor, attribute)));
                }
            }
        }
    }

    /** Reads them into a state that has its starting values. */
    SavedAttributes(SaveConversion conversion, Part save, ActorState state) {
        this.conversion = conversion;
        Map<Attribute, Part> ratios = save.get("ratios").byName(Attribute::ref);
        save.get("attributes").byName(Attribute::ref).forEach((name, value) -> {
            float base = (float) value.number();
            Part ratio = ratios.containsKey(name) ? ratios.get(name).withKeys("max", "start") : value.absent();
            AttributeInfo attribute = conversion.find(conversion.layout.attributes, name);
            if (attribute != null && attribute.holdsValue()) {
                read(state, attribute, base, ratio);
                return;
            }
            if (attribute != null) {
                conversion.leaveOut(attribute, "it is now derived or meta");
            }
            conversion.carried.rest.withObjectProperty("attributes").set(name.name(), conversion.copy(value));
            if (ratio.isPresent()) {
                conversion.carried.rest.withObjectProperty("ratios").set(name.name(), conversion.copy(ratio));
            }
        });
    }

    private void read(ActorState state, AttributeInfo attribute, float base, Part ratio) {
        float start = Retuning.startingBase(state, attribute);
        boolean wasAtStart = ratio.get("start").isPresent();
        if (wasAtStart && (float) ratio.get("start").number() != start) {
            return;
        }
        boolean keepsRatio = ratio.isPresent() && attribute.definition.keepsRatio() && attribute.max != null;
        loaded.put(
                attribute,
                new Loaded(base, keepsRatio ? (float) ratio.get("max").number() : 0));
        state.setAttribute(attribute, base, base);
        // Earlier versions list every value, written or not.
        state.setWritten(attribute, conversion.listsOnlyWritten ? !wasAtStart : base != start);
    }

    /** Call it once the attributes have been computed, inside the operation that equips the actor. */
    void keepRatios(Lifecycle lifecycle, ActorState state) {
        loaded.forEach((attribute, saved) -> {
            if (saved.max > 0) {
                lifecycle.keepRatio(state, attribute, saved.base, saved.max);
            }
        });
    }

    /** Call it once the actor has all its effects, so that its bounds are final. */
    void reportCuts(Lifecycle lifecycle, ActorState state) {
        loaded.forEach((attribute, saved) -> {
            if (saved.max <= 0 && lifecycle.keepIfCut(state, attribute, saved.base)) {
                conversion.leaveOut(
                        attribute,
                        "the part of " + saved.base + " that is outside its bounds, unless they widen before the next"
                                + " tick");
            }
        });
    }
}
