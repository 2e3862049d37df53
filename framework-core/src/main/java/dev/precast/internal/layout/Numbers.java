package dev.precast.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Charges;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.actor.Archetype;
import dev.precast.actor.Grantable;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Modifier;
import dev.precast.effect.Stacking;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.id.Definition;
import dev.precast.internal.canonical.Digests;
import dev.precast.rules.Rules;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The durations, costs, amounts and bounds of a layout's definitions. The engine reads them only from here, and no
 * state's layout depends on them, so they can be swapped between two ticks. Running effects and activations keep the
 * values that they have already computed.
 */
public final class Numbers {
    final Rules rules;
    private final OfAttribute[] attributes;
    private final OfEffect[] effects;
    private final OfAbility[] abilities;
    private final OfArchetype[] archetypes;
    private final @Nullable OfGlobalCooldown globalCooldown;

    /** @throws IllegalArgumentException naming the first part whose schema differs from the layout's */
    Numbers(Layout layout, Rules tuned) {
        requireSame(layout.rules.schemaDigests(), tuned.schemaDigests(), layout.rules, tuned);

        Set<Variable> kept = new HashSet<>(tuned.all(Variable.class));
        // The fingerprint leaves out a server-only variable's range, but no retune can change it.
        for (VariableInfo variable : layout.variables.all()) {
            Variable old = variable.definition;
            Variable next = kept.contains(old) ? tuned.resolve(Variable.class, old) : old;
            if (next.initial() != old.initial() || next.min() != old.min() || next.max() != old.max()) {
                throw new IllegalArgumentException(
                        old + " has another initial value or range. That takes a new world.");
            }
        }
        requireSame(serverOnlySchema(layout.rules), serverOnlySchema(tuned), layout.rules, tuned);
        rules = tuned;
        globalCooldown = OfGlobalCooldown.of(tuned, layout);
        attributes = layout.attributes.all().stream()
                .map(attribute -> new OfAttribute(tuned.resolve(Attribute.class, attribute.definition)))
                .toArray(OfAttribute[]::new);
        effects = layout.effects.all().stream()
                .map(effect -> new OfEffect(EffectSettings.of(tuned.traits(effect.definition))))
                .toArray(OfEffect[]::new);
        abilities = layout.abilities.all().stream()
                .map(ability -> new OfAbility(AbilitySettings.of(tuned.traits(ability.definition)), layout))
                .toArray(OfAbility[]::new);
        archetypes = layout.archetypes.all().stream()
                .map(archetype -> new OfArchetype(tuned.resolve(Archetype.class, archetype.definition), layout))
                .toArray(OfArchetype[]::new);
    }

    public OfAttribute of(AttributeInfo attribute) {
        return attributes[attribute.index];
    }

    public OfEffect of(EffectInfo effect) {
        return effects[effect.index];
    }

    public OfArchetype of(ArchetypeInfo archetype) {
        return archetypes[archetype.index];
    }

    /** An attribute's numbers. A bound that is another attribute has no constant. */
    public static final class OfAttribute {
        public final float initial;
        public final float min;
        public final float max;
        public final @Nullable ToDoubleFunction<float[]> derivation;

        OfAttribute(Attribute attribute) {
            initial = attribute.initial();
            min = attribute.min();
            max = attribute.max();
            derivation = attribute.derivation();
        }
    }

    /** An effect's numbers. */
    public static final class OfEffect {
        /** One for each modifier. */
        public final Magnitude[] amounts;

        public final @Nullable Magnitude duration;
        public final @Nullable Magnitude period;
        public final @Nullable Stacking stacking;

        /** The longest that the effect waits to be seen; null for the world's rewind limit. */
        public final @Nullable Duration longestWait;

        /** Whether every spec of the effect comes to the same amounts and duration. */
        public final boolean constant;

        /** For each ability that it grants, the level at each level of the effect. */
        public final int[][] grantedLevels;

        OfEffect(EffectSettings traits) {
            amounts = traits.modifiers().stream().map(Modifier::magnitude).toArray(Magnitude[]::new);
            duration = traits.duration();
            period = traits.period();
            stacking = traits.stacking();
            longestWait = traits.longestWait();
            grantedLevels = traits.grantedAbilities().values().stream()
                    .map(levels -> levels.stream().mapToInt(Integer::intValue).toArray())
                    .toArray(int[][]::new);
            constant = Stream.concat(Arrays.stream(amounts), Stream.ofNullable(duration))
                    .allMatch(magnitude ->
                            magnitude.constant().filter(Float::isFinite).isPresent());
        }
    }

    /** An ability's numbers, with its tuning applied. The arrays run parallel to those of its schema. */
    public static final class OfAbility {
        public final Magnitude[] costs;
        public final Magnitude[] upkeep;
        public final Magnitude[] cooldowns;
        public final @Nullable Duration tolerance;
        public final @Nullable Charges charges;
        public final @Nullable Magnitude duration;
        public final @Nullable Magnitude pulseInterval;
        public final int pulseLimit;

        /** Ticks from the start to a timed commit, or -1. */
        public final long commitDelay;

        /** Its named times, in ticks. */
        public final Map<String, Long> times = new HashMap<>();

        /** The game's own named numbers. */
        public final Map<String, Magnitude> own;

        /** For each phase, the ticks from its start to the end of the last. Empty without phases. */
        public final long[] ticksFromPhase;

        OfAbility(AbilitySettings traits, Layout layout) {
            costs = traits.costEntries().stream().map(Cost::amount).toArray(Magnitude[]::new);
            upkeep = traits.upkeepEntries().stream().map(Cost::amount).toArray(Magnitude[]::new);
            cooldowns = traits.cooldownEntries().stream().map(Cooldown::seconds).toArray(Magnitude[]::new);
            tolerance = traits.cooldownTolerance();
            charges = traits.charges();
            duration = traits.duration();
            pulseInterval = traits.pulseInterval();
            pulseLimit = traits.pulseLimit();
            own = new HashMap<>(traits.numbers());
            Duration delay = traits.commitPoint().delay();
            commitDelay = delay == null ? -1 : layout.ticks(delay);
            traits.times().forEach((name, time) -> times.put(name, layout.ticks(time)));
            ticksFromPhase = new long[traits.phases().size()];
            long sum = 0;
            for (int phase = ticksFromPhase.length - 1; phase >= 0; phase--) {
                sum += requireNonNull(times.get(traits.phases().get(phase).name()));
                ticksFromPhase[phase] = sum;
            }
        }
    }

    /** The global cooldown's numbers, and its tag. */
    public record OfGlobalCooldown(int tag, Magnitude seconds, long queueTicks) {
        static @Nullable OfGlobalCooldown of(Rules rules, Layout layout) {
            return rules.all(GlobalCooldown.class).stream()
                    .map(global -> new OfGlobalCooldown(
                            layout.tags.get(GlobalCooldown.TAG).index,
                            global.seconds(),
                            layout.ticks(global.queueWindow())))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** An archetype's numbers. */
    public static final class OfArchetype {
        public final Map<Attribute, Float> bases;
        public final Map<Grantable, Integer> levels;

        /** Zero for no limit. */
        public final long lifespanTicks;

        OfArchetype(Archetype archetype, Layout layout) {
            bases = archetype.attributes();
            levels = archetype.abilities();
            lifespanTicks = layout.ticks(archetype.lifespan());
        }
    }

    void putInForce(Layout layout) {
        layout.globalCooldown = globalCooldown;
        for (int i = 0; i < attributes.length; i++) {
            layout.attributes.at(i).numbers = attributes[i];
        }
        for (int i = 0; i < effects.length; i++) {
            layout.effects.at(i).numbers = effects[i];
        }
        for (int i = 0; i < abilities.length; i++) {
            layout.abilities.at(i).numbers = abilities[i];
        }
        for (int i = 0; i < archetypes.length; i++) {
            layout.archetypes.at(i).numbers = archetypes[i];
        }
    }

    private static void requireSame(
            Map<String, String> present, Map<String, String> tuned, Rules presentRules, Rules tunedRules) {
        if (!present.equals(tuned)) {
            throw new IllegalArgumentException(
                    firstDifference(present, tuned, presentRules, tunedRules) + ". That takes a new world.");
        }
    }

    private static String firstDifference(
            Map<String, String> present, Map<String, String> tuned, Rules presentRules, Rules tunedRules) {
        String label = Stream.concat(present.keySet().stream(), tuned.keySet().stream())
                .filter(part -> !Objects.equals(present.get(part), tuned.get(part)))
                .min(Comparator.naturalOrder())
                .orElseThrow();
        String origin = tunedRules.all(Definition.class).stream()
                .filter(definition -> definition.toString().equals(label))
                .findFirst()
                .map(tunedRules::origin)
                .map(place -> place + ": ")
                .orElse("");
        String how = tuned.containsKey(label)
                ? " differs in more than its numbers" + SchemaLines.difference(label, presentRules, tunedRules)
                : " is missing";
        return origin + label + (present.containsKey(label) ? how : " is new");
    }

    /** The schemas of the server-only definitions. The fingerprint leaves them out, but the layout depends on them. */
    private static Map<String, String> serverOnlySchema(Rules rules) {
        Map<String, String> digests = new HashMap<>();
        for (Definition definition : rules.all(Definition.class)) {
            if (rules.isServerOnly(definition)) {
                Digests both = Digests.of(definition::writeTo);
                digests.put(
                        definition.toString(),
                        definition instanceof Attribute || definition instanceof Effect ? both.schema() : both.whole());
            }
        }
        digests.put("the order of execution hooks", rules.executionHooks().toString());
        return digests;
    }
}
