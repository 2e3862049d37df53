package dev.precast.json;

import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Archetype;
import dev.precast.id.Definition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one set of files: first every name that they declare, and then the definitions, which may use any of those. */
final class SetReader {
    static final int VERSION = 1;

    /**
     * Checks one entry of a section. It returns a supplier of the definition, which is called only if there was no
     * problem.
     */
    @FunctionalInterface
    private interface EntryReader {
        Supplier<Definition> read(String name, Fields fields);
    }

    private final Report report = new Report();
    private final Catalog catalog = new Catalog();
    private final EntryReader attributes = new AttributeReader(catalog)::read;
    private final EntryReader effects = new EffectReader(catalog)::read;
    private final EntryReader archetypes = new ArchetypeReader(catalog)::read;
    private final TuningReader tunings = new TuningReader(catalog);
    private final EntryReader abilities = new AbilityReader(catalog, tunings)::read;
    private final Syntax syntax = new Syntax();
    private final Map<Keys, InheritingEntries> lineages = new HashMap<>();
    private final List<Runnable> secondPass = new ArrayList<>();
    private final List<Definition> definitions = new ArrayList<>();

    private @Nullable String globalCooldownKey;

    List<Definition> read(List<Input> inputs) {
        Set<String> seen = new HashSet<>();
        for (Input input : inputs) {
            Report.Page page = report.page(input.name());
            if (seen.add(input.name())) {
                syntax.parse(input, page)
                        .filter(SetReader::hasReadableVersion)
                        .ifPresentOrElse(
                                this::declare, () -> catalog.declarable().forEach(Namespace::open));
            } else {
                page.add(0, "is given twice. Name each file once.");
            }
        }
        secondPass.forEach(Runnable::run);
        report.throwIfAny();
        return List.copyOf(definitions);
    }

    List<String> warnings() {
        return report.warnings();
    }

    List<Definition> serverOnly() {
        return List.copyOf(catalog.serverOnly);
    }

    Map<Definition, List<String>> formerNames() {
        return Collections.unmodifiableMap(catalog.formerNames);
    }

    Map<Definition, Map<String, String>> texts() {
        return catalog.texts;
    }

    Map<Archetype, Archetype> parents() {
        return Map.copyOf(catalog.parents);
    }

    Map<Definition, Blueprint> blueprints() {
        return catalog.blueprints;
    }

    Map<Definition, String> origins() {
        return Map.copyOf(catalog.origins);
    }

    // Checked before the keys, since a newer format has keys that would all seem misspelt.
    private static boolean hasReadableVersion(Node root) {
        for (Node.Member member : root.members(Keys.FILE.owner)) {
            if (member.key().isKeyword("version")) {
                Node version = member.value();
                Optional<Float> number = version.number();
                if (number.isPresent() && number.get() > VERSION) {
                    version.problem("the file has format version " + version
                            + ", but this release of Precast reads only version " + VERSION + ". Use a newer release.");
                    return false;
                }
                if (number.isPresent() && number.get() < VERSION) {
                    version.expected("format version " + VERSION);
                }
            }
        }
        return root.isObject();
    }

    private void declare(Node root) {
        Fields file = new Fields(root, Keys.FILE);
        file.required("version", Integer.toString(VERSION));
        file.get("$schema").ifPresent(schema -> schema.text("the schema's address in quotes"));
        file.ignored().forEach(member -> excuseNamesIn(member.value()));
        file.get("inCode").ifPresent(this::declareInCode);
        declareNames(file, "tags", catalog.tags, catalog::bring);
        declareNames(file, "cues", catalog.cues, SetReader::nothingMore);
        declareEntries(file, "attributes", Keys.ATTRIBUTE, catalog.attributes, attributes, SetReader::nothingMore);
        declareEntries(file, "effects", Keys.EFFECT, catalog.effects, effects, SetReader::nothingMore);
        declareEntries(file, "archetypes", Keys.ARCHETYPE, catalog.archetypes, archetypes, SetReader::nothingMore);
        declareEntries(
                file,
                "abilities",
                Keys.ABILITY,
                catalog.abilities,
                abilities,
                (ability, name) -> catalog.bring(Catalog.cooldownTag(ability.name()), name));
        file.member("globalCooldown").ifPresent(this::declareGlobalCooldown);
    }

    private void declareGlobalCooldown(Node.Member entry) {
        if (globalCooldownKey != null) {
            entry.key().problem("there is a global cooldown at " + globalCooldownKey + " already. Keep one.");
            return;
        }
        globalCooldownKey = entry.key().place();
        catalog.bring(GlobalCooldown.TAG, entry.key());
        secondPass.add(() -> define(entry, report.count(), tunings.readGlobalCooldown(entry.value())));
    }

    private void declareInCode(Node section) {
        Fields inCode = new Fields(section, Keys.IN_CODE);
        declareNames(inCode, "attributes", catalog.attributes, SetReader::nothingMore);
        declareNames(inCode, "effects", catalog.effects, (effect, name) -> catalog.effectsInCode.add(effect));
        declareNames(inCode, "archetypes", catalog.archetypes, SetReader::nothingMore);
        for (Node name : inCode.uniqueItems("variables")) {
            if (name.textOrEmpty().length() > Cost.MAX_POOL_NAME_LENGTH) {
                name.expected("a name of at most " + Cost.MAX_POOL_NAME_LENGTH + " characters");
            } else {
                catalog.variables.use(name).ifPresent(purse -> {
                    keep(purse);
                    catalog.purses.add(purse.name());
                });
            }
        }
        inCode.ignored().forEach(member -> excuseNamesIn(member.value()));
        if (!section.isObject()) {
            excuseNamesIn(section);
        }
    }

    private <T extends Definition> void declareNames(
            Fields owner, String section, Namespace<T> names, BiConsumer<? super T, Node> whenDeclared) {
        for (Node name : owner.items(section)) {
            if (!name.isText()) {
                excuseNamesIn(name);
            }
            names.declare(name).ifPresent(declared -> {
                keep(declared);
                whenDeclared.accept(declared, name);
            });
        }
    }

    private <T extends Definition> void declareEntries(
            Fields file,
            String section,
            Keys keys,
            Namespace<T> names,
            EntryReader reader,
            BiConsumer<? super T, Node> whenDeclared) {
        InheritingEntries lineage = lineages.computeIfAbsent(keys, kind -> new InheritingEntries(kind, names, syntax));
        file.get(section).ifPresent(entries -> {
            if (!entries.isObject()) {
                excuseNamesIn(entries);
            }
            for (Node.Member entry : entries.members(section + " by name")) {
                if (names.isOverfull()) {
                    return;
                }
                Optional<T> name = names.declare(entry.key());
                name.ifPresent(declared -> whenDeclared.accept(declared, entry.key()));
                lineage.declare(entry.name(), entry.value());
                secondPass.add(() -> {
                    int problemsBefore = report.count();
                    Fields fields = lineage.fieldsOf(entry.name(), entry.value());
                    Supplier<Definition> maker =
                            reader.read(name.map(Definition::name).orElse("unnamed"), fields);
                    if (fields.isComplete()) {
                        define(entry, problemsBefore, maker);
                    }
                    if (!lineage.isExtended(entry.name())) {
                        entry.key().discardMember();
                    }
                });
            }
        });
    }

    private void define(Node.Member entry, int problemsBefore, Supplier<Definition> maker) {
        if (report.count() == problemsBefore) {
            try {
                Definition definition = maker.get();
                keep(definition);
                catalog.origins.putIfAbsent(definition, entry.key().place());
            } catch (IllegalArgumentException e) {
                entry.key().problem(String.valueOf(e.getMessage()));
            }
        }
    }

    // A set with a problem is refused, so its definitions would only take up memory.
    private void keep(Definition definition) {
        if (report.count() == 0) {
            definitions.add(definition);
        }
    }

    /** Excuses the names in a misspelt or malformed section, so that each use of them is not reported too. */
    private void excuseNamesIn(Node section) {
        if (section.isList()) {
            section.items().forEach(this::excuseNamesIn);
        } else if (section.isObject()) {
            for (Node.Member member : section.members("names")) {
                excuseNamesIn(member.key());
                excuseNamesIn(member.value());
            }
        } else if (section.isText()) {
            catalog.excuse(section.textOrEmpty());
        }
    }

    private static void nothingMore(Definition definition, Node name) {}
}
