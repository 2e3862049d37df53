package dev.precast.internal.layout;

import dev.precast.ability.Ability;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.text.Printable;
import dev.precast.internal.text.Rounded;
import dev.precast.rules.Rules;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** A definition's settings without its numbers, to name the setting for which a retune is refused. */
final class SchemaLines implements SettingsWriter {
    private final List<String> lines = new ArrayList<>();

    private SchemaLines() {}

    /** Names the setting that differs, as the end of a sentence; empty if no single setting stands out. */
    static String difference(String label, Rules present, Rules tuned) {
        List<String> lost = of(label, present);
        List<String> gained = new ArrayList<>();
        for (String line : of(label, tuned)) {
            if (!lost.remove(line)) {
                gained.add(line);
            }
        }
        return (gained.isEmpty() ? "" : ": it gains " + gained.get(0))
                + (lost.isEmpty() ? "" : (gained.isEmpty() ? ": it" : ", and") + " loses " + lost.get(0));
    }

    private static List<String> of(String label, Rules rules) {
        SchemaLines out = new SchemaLines();
        for (Definition definition : rules.all(Definition.class)) {
            if (definition.toString().equals(label)) {
                if (definition instanceof Ability ability) {
                    AbilitySettings.of(rules.traits(ability)).writeTo(out);
                }
                definition.writeTo(out);
            }
        }
        return out.lines;
    }

    @Override
    public SettingsWriter put(String key, String value) {
        lines.add(key + " " + Printable.quoted(value));
        return this;
    }

    @Override
    public SettingsWriter put(String key, boolean value) {
        if (value) {
            lines.add(key);
        }
        return this;
    }

    @Override
    public SettingsWriter put(String key, long value) {
        lines.add(key + " " + value);
        return this;
    }

    @Override
    public SettingsWriter put(String key, double value) {
        lines.add(key + " " + Rounded.of(value));
        return this;
    }

    @Override
    public SettingsWriter put(String key, Collection<? extends Definition> mentioned) {
        for (Definition definition : mentioned) {
            put(key, definition.name());
        }
        return this;
    }

    @Override
    public SettingsWriter numbers() {
        return new SchemaLines();
    }
}
