package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.Reasons;
import dev.precast.ability.Sight;
import dev.precast.ability.Tuning;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.PipelineHooks;
import dev.precast.actor.AbilityView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.actor.ReadableActor;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectTraits;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.internal.canonical.Digests;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Variable;
import dev.precast.variable.VectorVariable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Every definition of a game, validated, with its tick rate. Rules are immutable, and any number of worlds, clients and
 * threads may share them. A server and its clients must have the same {@link #fingerprint()}.
 */
public final class Rules {
    /** The most definitions of one kind, such as tags or effects. */
    public static final int MAX_DEFINITIONS = 4000;

    private final int tickRate;
    private final int maxEffectsPerActor;
    private final int maxAssignedActors;
    private final List<FloatVariable> position;
    final Set<Definition> teamOnly;
    private final List<Tag> concealingTags;
    final Map<Definition, Definition> definitions;
    private final Map<Class<?>, List<Definition>> byType = new ConcurrentHashMap<>();
    private final Map<Definition, AbilitySettings> tunedTraits = new HashMap<>();
    private final RulesDigests digests;
    private final List<Attribute> attributeOrder;
    private final List<DefinitionSource> sources;
    private final List<String> warnings;
    private final Set<Definition> serverOnly;
    private final FormerNames formerNames;

    private Rules(Builder builder) {
        tickRate = builder.tickRate;
        maxEffectsPerActor = builder.maxEffectsPerActor;
        maxAssignedActors = builder.maxAssignedActors;
        position = builder.position;
        teamOnly = Set.copyOf(builder.teamOnly);
        concealingTags = builder.concealingTags.stream()
                .distinct()
                .sorted(Comparator.comparing(Tag::name))
                .toList();
        sources = List.copyOf(builder.sources);
        Problems problems = new Problems(sources);
        List<Definition> added = builder.allAdded();
        definitions = DefinitionCollector.collect(
                Stream.concat(added.stream(), builder.serverOnly.stream()).toList(), problems);
        problems.throwIfAny();
        serverOnly = ServerOnlyDefinitions.find(definitions, added, new LinkedHashSet<>(builder.serverOnly), problems);
        problems.throwIfAny();
        formerNames = new FormerNames(builder.formerNames, definitions, problems);
        attributeOrder = Collections.unmodifiableList(AttributeOrder.sort(this, problems));
        applyTunings();
        RulesChecks.checkValid(this, problems, builder.teamOnly);
        RulesChecks.checkAuthored(this, problems);
        problems.throwIfAny();
        digests = new RulesDigests(this);
        warnings = problems.warnings();
        warnings.forEach(warning -> LoggerFactory.getLogger("dev.precast.rules").warn("{}", warning));
    }

    /**
     * Copies rules, with replacements. Definitions mention each other by name, so each replaces the one of its name
     * everywhere.
     */
    private Rules(Rules other, Collection<Definition> replacements) {
        tickRate = other.tickRate;
        maxEffectsPerActor = other.maxEffectsPerActor;
        maxAssignedActors = other.maxAssignedActors;
        position = other.position;
        teamOnly = other.teamOnly;
        concealingTags = other.concealingTags;
        definitions = new LinkedHashMap<>(other.definitions);
        replacements.forEach(definition -> definitions.put(definition, definition));
        sources = other.sources;
        serverOnly = other.serverOnly;
        formerNames = other.formerNames;
        Problems problems = new Problems(List.of());
        DefinitionCounts.check(definitions.keySet(), problems);
        attributeOrder = Collections.unmodifiableList(AttributeOrder.sort(this, problems));
        applyTunings();
        RulesChecks.checkValid(this, problems, List.of());
        problems.throwIfAny();
        digests = new RulesDigests(this);
        warnings = other.warnings;
    }

    private void applyTunings() {
        all(Tuning.class).forEach(tuning -> {
            Definition ability = Grantable.ref(tuning.name());
            tunedTraits.put(ability, AbilitySettings.of(resolve(Ability.class, ability), tuning));
        });
    }

    /** Starts rules at 60 ticks a second. */
    public static Builder builder() {
        return new Builder();
    }

    /** Ticks a second. */
    public int tickRate() {
        return tickRate;
    }

    /**
     * The most effects, cooldowns included, that one actor holds. Past it, any effect but a cooldown is refused as a
     * fault.
     */
    public int maxEffectsPerActor() {
        return maxEffectsPerActor;
    }

    /** The most actors that are assigned to one owner, directly or not, and step with it. Spawns do not count. */
    public int maxAssignedActors() {
        return maxAssignedActors;
    }

    /** The two or three variables that say where an actor is; empty if the rules declare none. */
    public List<FloatVariable> position() {
        return position;
    }

    /** Whether a tag, a cue or an effect is hidden from enemies. See {@link Builder#teamOnly}. */
    public boolean isTeamOnly(Definition definition) {
        return teamOnly.contains(definition)
                || (definition instanceof Tag tag && tag.parent() != null && isTeamOnly(tag.parent()));
    }

    /** See {@link Builder#concealedBy}. */
    public List<Tag> concealingTags() {
        return concealingTags;
    }

    /** What a system reads of other actors; null if it looks at none. */
    public @Nullable Sight sight(GameSystem system) {
        return resolve(GameSystem.class, system).sight;
    }

    /**
     * Every definition of a type. Systems and execution hooks come in the order in which they run, attributes after
     * those that they depend on, and all others by name. Except among hooks, the {@linkplain #isServerOnly server-only} ones come last.
     */
    @SuppressWarnings("unchecked") // Each list holds only its type.
    public <T extends Definition> List<T> all(Class<T> type) {
        return (List<T>)
                (type == Attribute.class && attributeOrder != null
                        ? attributeOrder
                        : byType.computeIfAbsent(type, this::select));
    }

    /** The {@code ExecutionHook}s and {@code PredictedHook}s together, in the order in which they were added. */
    public List<Definition> executionHooks() {
        return byType.computeIfAbsent(
                PipelineHooks.class,
                key -> definitions.values().stream()
                        .filter(definition -> PipelineHooks.isHook(definition.getClass()))
                        .toList());
    }

    private List<Definition> select(Class<?> type) {
        Stream<Definition> found = definitions.values().stream().filter(type::isInstance);
        boolean keepsItsOrder =
                type == Attribute.class || GameSystem.class.isAssignableFrom(type) || PipelineHooks.isHook(type);
        return (keepsItsOrder ? found : found.sorted(order())).toList();
    }

    /** Server-only definitions come last, so that all others have the same places on machines that lack them. */
    Comparator<Definition> order() {
        return Comparator.comparing(this::isServerOnly).thenComparing(Definition::name);
    }

    /** Whether clients can do without this definition. See {@link Builder#serverOnly}. */
    public boolean isServerOnly(Definition definition) {
        return serverOnly.contains(definition);
    }

    /** The definition that {@linkplain Builder#formerly formerly} had this one's kind and name; otherwise the argument itself. */
    public Definition afterRenaming(Definition stored) {
        return formerNames.follow(stored);
    }

    /**
     * The definition that a reference, or an equal definition, stands for.
     *
     * @throws IllegalArgumentException if it is not part of these rules
     */
    public <T extends Definition> T resolve(Class<T> type, Definition reference) {
        Definition found = definitions.get(reference);
        if (!type.isInstance(found)) {
            throw new IllegalArgumentException(
                    reference + " is not part of these rules. Add it with Rules.Builder.add, or list it in uses(...).");
        }
        return type.cast(found);
    }

    /**
     * A line for each setting in a file that can do nothing, with its file, line and remedy. Building the rules also logs
     * them. Most such settings are errors in code; the others are listed here too.
     */
    public List<String> warnings() {
        return warnings;
    }

    /** Where a definition or its tuning was written, such as {@code kit.json:12}; null if only in code. */
    public @Nullable String origin(Definition definition) {
        return Problems.originOf(definition, sources);
    }

    /**
     * The game's own text that files give an ability, an effect, an attribute or an archetype, by key: a description, or
     * an icon's name. It is not in the fingerprint and is never sent, so each client may have its own language.
     *
     * @throws IllegalArgumentException if the definition is not part of these rules
     */
    public Map<String, String> text(Definition definition) {
        Definition known = resolve(Definition.class, definition);
        Map<String, String> all = new TreeMap<>();
        sources.forEach(source -> all.putAll(source.text(known)));
        return Collections.unmodifiableMap(all);
    }

    /** An ability's numbers as they really apply, with any {@link Tuning}. */
    public AbilityTraits traits(Ability ability) {
        return settings(ability);
    }

    /** An effect's numbers in these rules. The argument may be a reference. */
    public EffectTraits traits(Effect effect) {
        return settings(effect);
    }

    /** What an ability would cost, take and do for this actor now, at the level that the actor has it; or else at level 1. */
    public Tooltip tooltip(Ability ability, ReadableActor actor) {
        return tooltip(
                ability,
                actor,
                actor.canRead(ability) ? Math.max(1, actor.ability(ability).level()) : 1);
    }

    /** A tooltip at a given level, such as for "next rank". */
    public Tooltip tooltip(Ability ability, ReadableActor actor, int level) {
        return new Tooltip(this, ability, actor, Builder.within("A level", level, 1, AbilityView.MAX_LEVEL));
    }

    AbilitySettings settings(Ability ability) {
        return tunedTraits.getOrDefault(ability, AbilitySettings.of(resolve(Ability.class, ability), null));
    }

    EffectSettings settings(Effect effect) {
        return EffectSettings.of(resolve(Effect.class, effect));
    }

    /**
     * Whether no client may learn this attribute's or variable's numbers. The digests leave them out too, since one
     * float can be guessed from its hash.
     */
    boolean isSecret(Definition value) {
        Visibility visibility = value instanceof Variable
                ? resolve(Variable.class, value).visibility()
                : resolve(Attribute.class, value).visibility();
        return visibility == Visibility.SERVER;
    }

    /**
     * A hash of all settings that server and client must agree on, in hex. That leaves out server-only definitions, and the numbers of
     * server-only values. It cannot see the code inside hooks, so also give each build of a game a version.
     */
    public String fingerprint() {
        return Digests.of(out -> digests.whole.forEach(out::put)).whole();
    }

    /** Like {@link #fingerprint()}, without the numbers. Rules that share it, and have the same server-only
     * definitions, can take each other's place in a running match. */
    public String schemaFingerprint() {
        return Digests.of(out -> digests.schema.forEach(out::put)).whole();
    }

    /** Whether a retune to the other rules would change nothing, not even a server-only number. */
    public boolean isSameAs(Rules other) {
        return digests.withSecrets().equals(other.digests.withSecrets());
    }

    /**
     * The durations, costs, amounts and bounds that a client may know, for {@link #withNumbers} in the same release. Do
     * not store it: the format may change. It has none of a server-only attribute's starting values, bounds, weights or
     * modifiers' amounts.
     */
    public byte[] numbers() {
        return Renumbering.write(this);
    }

    /**
     * These rules with the {@link #numbers()} of others that have the same schema, checked as those of a file are. The
     * numbers of server-only attributes stay as they are.
     *
     * @throws IllegalArgumentException if the bytes are damaged, the schema differs, or a number is not allowed
     */
    public Rules withNumbers(byte[] numbers) {
        Rules renumbered = new Rules(this, Renumbering.read(this, numbers));
        if (!renumbered.digests.schema.equals(digests.schema)) {
            throw new IllegalArgumentException("The numbers would change the schema.");
        }
        return renumbered;
    }

    /**
     * These rules, plus each definition of the others whose name these lack.
     *
     * @throws InvalidRulesException if the two do not fit together
     */
    public Rules completedBy(Rules others) {
        List<Definition> missing = others.definitions.values().stream()
                .filter(definition -> !definitions.containsKey(definition))
                .toList();
        return missing.isEmpty() ? this : new Rules(this, missing);
    }

    /** A hash for each definition and setting, by its label. Compare two of these to name what differs. */
    public SortedMap<String, String> digests() {
        return Collections.unmodifiableSortedMap(digests.whole);
    }

    /** Like {@link #digests()}, without the numbers. */
    public SortedMap<String, String> schemaDigests() {
        return Collections.unmodifiableSortedMap(digests.schema);
    }

    /** Collects definitions. Their order matters only among systems, and among execution hooks. */
    public static final class Builder {
        private final List<Definition> added = new ArrayList<>(Reasons.ALL);
        private final List<Deferred> deferred = new ArrayList<>();
        private final List<DefinitionSource> sources = new ArrayList<>();
        private final List<Definition> teamOnly = new ArrayList<>();
        private final List<Tag> concealingTags = new ArrayList<>();
        private final List<Definition> serverOnly = new ArrayList<>();
        private final Map<Definition, List<String>> formerNames = new LinkedHashMap<>();
        private int tickRate = 60;
        private int maxEffectsPerActor = 1024;
        private int maxAssignedActors = 64;
        private List<FloatVariable> position = List.of();

        /** Definitions that are made at the build, and their place among those that were added. */
        private record Deferred(int place, Supplier<List<Definition>> maker) {}

        private Builder() {
            added.add(Effect.COOLDOWN);
        }

        /** Adds definitions of any kind, and all that they mention. */
        public Builder add(Definition... definitions) {
            added.addAll(List.of(definitions));
            return this;
        }

        /** Adds a batch, such as the contents of definition files. */
        public Builder add(DefinitionSource source) {
            added.addAll(source.definitions());
            sources.add(source);
            serverOnly.addAll(source.serverOnly());
            source.formerNames().forEach(this::addFormerNames);
            return this;
        }

        /**
         * Adds definitions that depend on which archetypes extend which, as bodies do. The function runs at each build,
         * with the {@linkplain DefinitionSource#parents parents} from every batch. Its systems take this call's place in
         * the order.
         */
        public Builder addInheriting(Function<Map<Archetype, Archetype>, List<Definition>> maker) {
            deferred.add(new Deferred(added.size(), () -> maker.apply(parents())));
            return this;
        }

        private Map<Archetype, Archetype> parents() {
            Map<Archetype, Archetype> parents = new TreeMap<>(Comparator.comparing(Archetype::name));
            sources.forEach(source -> parents.putAll(source.parents()));
            return Collections.unmodifiableMap(parents);
        }

        private List<Definition> allAdded() {
            List<Definition> all = new ArrayList<>(added);
            for (int i = deferred.size() - 1; i >= 0; i--) {
                all.addAll(deferred.get(i).place(), deferred.get(i).maker().get());
            }
            return all;
        }

        /**
         * Adds instant effects, calculations and execution hooks that only server code uses, and all that they mention.
         * They are not in the fingerprint, so a client's rules may lack them or have others. An attribute or a variable
         * with {@code Visibility.SERVER} is server-only without this call, unless a definition that clients need
         * mentions it.
         */
        public Builder serverOnly(Definition... definitions) {
            serverOnly.addAll(List.of(definitions));
            return this;
        }

        /**
         * Adds a definition that had other names, so that saves and recordings with those names find it. A tag's former
         * names also apply to the tags under it, an ability's to its cooldown, and an array's or a vector's to its
         * variables. Former names are not in the fingerprint.
         */
        public Builder formerly(Definition renamed, String... names) {
            addFormerNames(renamed, List.of(names));
            return add(renamed);
        }

        private void addFormerNames(Definition renamed, List<String> names) {
            formerNames.computeIfAbsent(renamed, key -> new ArrayList<>()).addAll(names);
        }

        /** Ticks a second, from 10 to 240. */
        public Builder tickRate(int hertz) {
            tickRate = within("The tick rate", hertz, 10, 240);
            return this;
        }

        /** The most effects on one actor, cooldowns included, from 1 to 4096; 1024 by default. Unused room costs nothing. */
        public Builder maxEffectsPerActor(int count) {
            maxEffectsPerActor = within("The limit on effects per actor", count, 1, 4096);
            return this;
        }

        /** How many assigned actors step with their owner, and are predicted by its player: from 0 to 1024; 64 by default. */
        public Builder maxAssignedActors(int count) {
            maxAssignedActors = within("The limit on assigned actors", count, 0, 1024);
            return this;
        }

        /** Says where actors are, in a plane, so that they can be found by distance. It adds the variables. */
        public Builder position(FloatVariable x, FloatVariable y) {
            position = List.of(x, y);
            return add(x, y);
        }

        /** Says where actors are, in space. */
        public Builder position(FloatVariable x, FloatVariable y, FloatVariable z) {
            position = List.of(x, y, z);
            return add(x, y, z);
        }

        /** Says where actors are, in a plane or in space. */
        public Builder position(VectorVariable vector) {
            position = vector.axes();
            return add(vector);
        }

        /**
         * Hides tags, with all under them, cues and lasting effects from any client that is not on their actor's team.
         * Allies see such an effect in every replication mode; {@link Effect#COOLDOWN} stands for all cooldowns. For
         * attributes and variables, use {@code Visibility.TEAM}.
         */
        public Builder teamOnly(Definition... hidden) {
            teamOnly.addAll(List.of(hidden));
            return add(hidden);
        }

        /** While an actor has one of these tags, only its team is sent it, and only its team's steps see it. */
        public Builder concealedBy(Tag... tags) {
            concealingTags.addAll(List.of(tags));
            return add(tags);
        }

        /**
         * Validates everything together.
         *
         * @throws InvalidRulesException naming each invalid definition and its remedy
         */
        public Rules build() {
            return new Rules(this);
        }

        private static int within(String what, int value, int min, int max) {
            if (value < min || value > max) {
                throw new IllegalArgumentException(
                        what + " must be from " + min + " to " + max + ", but was " + value + ".");
            }
            return value;
        }
    }
}
