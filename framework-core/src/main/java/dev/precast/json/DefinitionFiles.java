package dev.precast.json;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.actor.Archetype;
import dev.precast.id.Definition;
import dev.precast.rules.DefinitionSource;
import dev.precast.rules.InvalidRulesException;
import dev.precast.rules.internal.Actions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tags, cues, attributes, archetypes, effects, abilities and tunings, read from JSON. The files of one call are one set, so
 * each may use the names that another defines. Immutable; add it to a {@link dev.precast.rules.Rules.Builder}.
 *
 * <p>Reading reports all that is wrong with the files themselves. What depends on the game's code or on several
 * definitions at once, such as attributes that bound each other, is reported with file and line when the rules are built.
 * The JSON Schema for editors is the resource {@code dev/precast/json/definitions.schema.json}.
 */
public final class DefinitionFiles implements DefinitionSource {
    private final List<Definition> definitions;
    private final Map<Definition, String> origins;
    private final List<String> warnings;
    private final List<Definition> serverOnly;
    private final Map<Definition, List<String>> formerNames;
    private final Map<Definition, Map<String, String>> texts;
    private final Map<Definition, Blueprint> blueprints;
    private final Map<Archetype, Archetype> parents;

    private DefinitionFiles(List<Input> inputs) {
        if (inputs.isEmpty()) {
            throw new IllegalArgumentException("Give at least one definition file.");
        }
        SetReader reader = new SetReader();
        definitions = reader.read(inputs);
        origins = reader.origins();
        warnings = reader.warnings();
        serverOnly = reader.serverOnly();
        formerNames = reader.formerNames();
        texts = reader.texts();
        blueprints = reader.blueprints();
        parents = reader.parents();
    }

    private DefinitionFiles(DefinitionFiles other, List<Definition> definitions) {
        this.definitions = definitions;
        origins = other.origins;
        warnings = other.warnings;
        serverOnly = other.serverOnly;
        formerNames = other.formerNames;
        texts = other.texts;
        blueprints = other.blueprints;
        parents = other.parents;
    }

    /**
     * Reads files as one set.
     *
     * @throws dev.precast.rules.InvalidRulesException with every problem of every file, unreadable files included
     */
    public static DefinitionFiles read(Path... files) {
        return new DefinitionFiles(Arrays.stream(files)
                .map(file -> new Input(file.toString(), () -> Files.newInputStream(file)))
                .toList());
    }

    /**
     * Reads resources as one set. Names are resolved as by {@link Class#getResourceAsStream}, so a named module must open
     * the resources' package to {@code dev.precast.core}.
     *
     * @throws dev.precast.rules.InvalidRulesException with every problem of every resource, missing ones included
     */
    public static DefinitionFiles readResources(Class<?> anchor, String... names) {
        return new DefinitionFiles(Arrays.stream(names)
                .map(name -> new Input(name, () -> open(anchor, name)))
                .toList());
    }

    /**
     * Reads one text.
     *
     * @param name stands for the file in messages
     * @throws dev.precast.rules.InvalidRulesException with every problem
     */
    public static DefinitionFiles parse(String name, String text) {
        return parse(Map.of(name, text));
    }

    /**
     * Reads texts as one set, in the order of their names.
     *
     * @throws dev.precast.rules.InvalidRulesException with every problem of every text
     */
    public static DefinitionFiles parse(Map<String, String> textsByName) {
        List<Input> inputs = new ArrayList<>();
        new TreeMap<>(textsByName)
                .forEach((name, text) -> inputs.add(
                        new Input(name, () -> new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)))));
        return new DefinitionFiles(inputs);
    }

    private static InputStream open(Class<?> anchor, String name) throws IOException {
        InputStream stream = anchor.getResourceAsStream(name);
        if (stream == null) {
            throw new IOException(anchor.getName() + " finds no such resource"
                    + (name.startsWith("/") ? "" : " in its package; for the root, write \"/" + name + "\""));
        }
        return stream;
    }

    /**
     * A copy in which each ability whose {@code class} is this name is made by this constructor, such as
     * {@code Heal::new}. The constructor gets the settings that the file gave, with the shape and the actions, and may
     * add to them. A file can name no class but those that are registered here.
     *
     * @throws InvalidRulesException if the constructor refuses the settings, or does not use them
     */
    public DefinitionFiles withClass(String name, Function<AbilityBuilder, ? extends Ability> constructor) {
        List<Definition> replaced = new ArrayList<>();
        for (Definition definition : definitions) {
            Blueprint blueprint = blueprints.get(definition);
            replaced.add(
                    blueprint != null && name.equals(blueprint.table.className)
                            ? construct(definition, blueprint, constructor)
                            : definition);
        }
        return new DefinitionFiles(this, List.copyOf(replaced));
    }

    private Definition construct(
            Definition plain, Blueprint blueprint, Function<AbilityBuilder, ? extends Ability> constructor) {
        String where = origin(plain) + ": the class '" + blueprint.table.className + "' of " + plain;
        Ability made;
        try {
            made = constructor.apply(blueprint.settings());
        } catch (IllegalArgumentException e) {
            throw new InvalidRulesException(List.of(where + " refuses it: " + e.getMessage()));
        }
        if (!made.equals(plain) || made.isReference() || Actions.of(AbilitySettings.of(made, null)) == null) {
            throw new InvalidRulesException(
                    List.of(where + " ignores the file. Pass the settings that it is given to super."));
        }
        return made;
    }

    @Override
    public Map<String, String> text(Definition definition) {
        return Collections.unmodifiableMap(texts.getOrDefault(definition, Map.of()));
    }

    /** What the files define, in the order written, with a reference for each name under {@code inCode}. */
    @Override
    public List<Definition> definitions() {
        return definitions;
    }

    @Override
    public @Nullable String origin(Definition definition) {
        return origins.get(definition);
    }

    /** The warnings that reading finds. {@link dev.precast.rules.Rules#warnings()} has these and all others. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public List<Definition> serverOnly() {
        return serverOnly;
    }

    @Override
    public Map<Definition, List<String>> formerNames() {
        return formerNames;
    }

    @Override
    public Map<Archetype, Archetype> parents() {
        return parents;
    }
}
