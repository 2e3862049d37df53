package dev.precast.ability;

import dev.precast.attribute.Attribute;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import java.util.List;

/** The part that {@link ExecutionHook} and {@link PredictedHook} share. */
abstract class PipelineHook extends Definition {
    private final List<Attribute> attributes;

    PipelineHook(String name, Attribute... attributes) {
        super("hook", name);
        this.attributes = List.of(attributes);
        if (attributes.length == 0) {
            throw new IllegalArgumentException("hook '" + name + "' watches nothing. Give it at least one attribute.");
        }
    }

    /** The attributes that it watches. */
    public List<Attribute> attributes() {
        return attributes;
    }

    @Override
    public final List<Definition> dependencies() {
        return List.copyOf(attributes);
    }

    @Override
    public void writeTo(SettingsWriter out) {
        out.put("watches", attributes);
    }
}
