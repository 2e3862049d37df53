package dev.precast.internal.layout;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.actor.Archetype;
import dev.precast.attribute.Attribute;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.rules.Rules;
import dev.precast.rules.internal.Actions;
import dev.precast.rules.internal.Secrets;
import dev.precast.tag.Tag;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compiled schema: which definitions exist, and where each value lives. Each compiled definition also points at its
 * {@link Numbers}.
 */
public final class Layout {
    public static final int PULSE_FRACTION_BITS = 16;

    public static final long LONGEST_TICKS = 1L << 40;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    // A float cannot hold 0.3 exactly, and its error must not round 18 ticks up to 19.
    private static final double FLOAT_SLACK = 1 - 5e-7;

    public final Rules rules;
    public final int tickRate;
    public final int latenessTicks;
    public final int historyTicks;
    public final int viewSpanTicks;
    public final int earlyInputTicks;
    public final Index<TagInfo> tags;
    public final Index<Compiled<Cue>> cues;
    public final Index<Compiled<GameEvent>> events;
    public final Index<AttributeInfo> attributes;
    public final Index<VariableInfo> variables;
    public final Index<EffectInfo> effects;
    public final Index<AbilityInfo> abilities;
    public final Index<ArchetypeInfo> archetypes;
    public final EffectInfo cooldown;
    public final VariableInfo[] inputs;
    public final VariableInfo[] interpolated;

    /** For each interpolated variable, by its word. */
    public final Smoothing[] smoothing;

    public final VariableInfo[] rewindable;
    public final AbilityInfo[] grantedByTags;

    /** Whether any effect grants an ability. */
    public final boolean grantsByEffects;

    /** {@link Actions#SPAWNERS_LEVEL}, or null if no action spawns. */
    public final @Nullable VariableInfo spawnersLevel;

    public final HeadLayout head;
    public final SightLayout sight;

    /** Whether any effect is delivered when seen, so that states need rows for waiting effects. */
    public final boolean delivers;

    /** The actor variables that hold ids, and then those of them that are input. */
    public final VariableInfo[] idVariables;

    public final VariableInfo[] idInputs;

    /** The attribute or variable in each of an actor's words, pages included; null for any other word. */
    public final @Nullable ValueInfo<?>[] values;

    /** The attribute that is the rate of its actor's timers, if there is one. */
    public final @Nullable AttributeInfo timeScale;

    /** Whether the times of effects keep a fraction of a tick. Rules that never need one save a word in each row. */
    public final boolean hasEffectFractions;

    /** Whether the times of abilities keep a fraction of a tick. */
    public final boolean hasAbilityFractions;

    public final boolean hasPhases;
    public final boolean hasEffectCuesWithPayloads;
    public Numbers.@Nullable OfGlobalCooldown globalCooldown;

    /** Whether allies are sent anything that enemies are not. */
    public final boolean hasTeamSecrets;

    /** Whether any tag, cue or effect is team-only. */
    public final boolean hasTeamOnlyParts;

    /** The actor values that the game explicitly declared as not public. */
    public final ValueInfo<?>[] hiddenValues;

    public final int[] concealingTags;

    /** Whether any archetype is predicted by all. */
    public final boolean shares;

    public final int effectValues;

    /** How many of an effect row's values clients have room for. Only server-only effects need more. */
    public final int sentEffectValues;

    public final int abilityValues;
    public final Tunings tunings;

    public Layout(Rules rules) {
        this(rules, rules.tickRate());
    }

    /** For a recording, which keeps the tick rate that it was made at. */
    public Layout(Rules rules, int tickRate) {
        this.rules = rules;
        this.tickRate = tickRate;
        tunings = new Tunings(this);
        shares = rules.all(Archetype.class).stream().anyMatch(Archetype::isPredictedByAll);
        latenessTicks = (int) ticks(Limits.LATENESS);
        historyTicks = (int) ticks(Limits.HISTORY);
        viewSpanTicks = (int) ticks(Limits.VIEW_SPAN);
        earlyInputTicks = (int) ticks(Limits.EARLY_INPUT);
        tags = new Index<>(rules.all(Tag.class), TagInfo::new);
        markTeamOnly(tags);
        tags.all().forEach(tag -> tag.link(tags));
        concealingTags = tags.indices(rules.concealingTags());
        cues = new Index<>(rules.all(Cue.class), Compiled::new);
        markTeamOnly(cues);
        events = new Index<>(rules.all(GameEvent.class), Compiled::new);
        head = new HeadLayout(rules);
        attributes = new Index<>(
                rules.all(Attribute.class), (attribute, index) -> new AttributeInfo(attribute, index, head));
        attributes.all().forEach(attribute -> attribute.link(attributes));
        variables =
                new Index<>(rules.all(Variable.class), (variable, index) -> new VariableInfo(variable, index, head));
        values = new ValueInfo<?>[head.size + head.pageCount * HeadLayout.PAGE_WORDS];
        attributes.all().forEach(attribute -> values[attribute.word] = attribute);
        variables.all().stream()
                .filter(variable -> variable.word >= 0)
                .forEach(variable -> values[variable.word] = variable);
        sight = new SightLayout(this);
        effects = new Index<>(rules.all(Effect.class), (effect, index) -> new EffectInfo(effect, index, this));
        markTeamOnly(effects);
        Stream.of(attributes, variables, effects).forEach(index -> index.markServerOnly(rules));
        hasTeamOnlyParts = Stream.of(tags, cues, effects)
                .flatMap(index -> index.all().stream())
                .anyMatch(one -> one.teamOnly);
        hiddenValues = Arrays.stream(values)
                .filter(value -> value != null && value.isHidden)
                .toArray(ValueInfo<?>[]::new);
        hasTeamSecrets = concealingTags.length > 0
                || hasTeamOnlyParts
                || Stream.of(attributes, variables)
                        .flatMap(index -> index.all().stream())
                        .anyMatch(value -> value.visibility == Visibility.TEAM);
        timeScale = attributes.all().stream()
                .filter(attribute -> attribute.definition.isTimeScale())
                .findFirst()
                .orElse(null);
        Set<Attribute> rateInputs = rateInputs();
        effects.all().forEach(effect -> effect.link(rateInputs));
        effects.all().forEach(effect -> effect.landing = LandingPlan.of(effect, this));
        hasEffectFractions =
                timeScale != null || effects.all().stream().anyMatch(effect -> effect.traits.period() != null);
        globalCooldown = Numbers.OfGlobalCooldown.of(rules, this);
        delivers = effects.all().stream().anyMatch(effect -> effect.traits.isDeliveredWhenSeen());
        for (Compiled<GameEvent> event : events.all()) {
            Effect announced = event.definition.effect();
            if (announced != null) {
                effects.get(announced).link(event);
            }
        }
        abilities = new Index<>(rules.all(Ability.class), (ability, index) -> new AbilityInfo(ability, index, this));
        archetypes = new Index<>(
                rules.all(Archetype.class), (archetype, index) -> new ArchetypeInfo(archetype, index, this));
        effects.all().forEach(effect -> effect.link(abilities));
        grantsByEffects = effects.all().stream().anyMatch(effect -> effect.granted.length > 0);
        cooldown = effects.get(Effect.COOLDOWN);
        hasAbilityFractions =
                timeScale != null || abilities.all().stream().anyMatch(ability -> ability.traits.charges() != null);
        // Decided from the variables and not the effects, since a client may lack some effects.
        hasEffectCuesWithPayloads = variables.all().stream()
                .anyMatch(variable -> variable.scope == Scope.EFFECT && Audience.OBSERVER.sees(variable));
        hasPhases = abilities.all().stream().anyMatch(ability -> ability.hasPhases);
        spawnersLevel =
                Stream.of(variables(Actions.SPAWNERS_LEVEL::equals)).findAny().orElse(null);
        inputs = variables(variable -> variable.scope() == Scope.INPUT);
        idVariables = variables(variable -> variable instanceof ActorVariable && head.wordOf(variable) >= 0);
        idInputs = variables(variable -> variable instanceof ActorVariable && variable.scope() == Scope.INPUT);
        interpolated = variables(Variable::isInterpolated);
        smoothing = new Smoothing[interpolated.length];
        for (VariableInfo variable : interpolated) {
            smoothing[variable.word] = new Smoothing(variable, this);
        }
        rewindable = variables(Variable::isRewindable);
        grantedByTags = abilities.all().stream()
                .filter(ability -> ability.grantingTags.length > 0)
                .toArray(AbilityInfo[]::new);
        effectValues =
                effects.all().stream().mapToInt(EffectInfo::valueCount).max().orElse(0);
        sentEffectValues = effects.all().stream()
                .filter(effect -> !effect.isServerOnly)
                .mapToInt(EffectInfo::valueCount)
                .max()
                .orElse(0);
        abilityValues = abilities.all().stream()
                .mapToInt(ability -> ability.variables.length)
                .max()
                .orElse(0);
        if (shares) {
            markSecrets(new Secrets(rules));
        }
    }

    private void markSecrets(Secrets secrets) {
        Stream.of(tags, cues, events, attributes, variables, effects, abilities, archetypes)
                .flatMap(index -> index.all().stream())
                .forEach(compiled -> compiled.secretUse = secrets.problemWith(compiled.definition));
        for (ArchetypeInfo archetype : archetypes.all()) {
            archetype.secretInKit = secrets.problemsOfKit(archetype.definition).stream()
                    .findFirst()
                    .orElse(null);
        }
        for (AbilityInfo ability : abilities.all()) {
            ability.refusalOfGrant = ability.secretUse == null
                    ? null
                    : "cannot be granted to an actor that is predicted by all. It would use " + ability.secretUse;
        }
        effects.all().forEach(effect -> effect.link(secrets, this));
        attributes.all().forEach(attribute -> attribute.mayFollowHidden |= !Audience.PREDICTOR.seesInputsOf(attribute));
    }

    private void markTeamOnly(Index<?> index) {
        index.all().forEach(compiled -> compiled.teamOnly = rules.isTeamOnly(compiled.definition));
    }

    // An attribute comes after all that it depends on, so one pass downwards finds them.
    private Set<Attribute> rateInputs() {
        Set<Attribute> found = new HashSet<>();
        for (int i = timeScale == null ? -1 : timeScale.index; i >= 0; i--) {
            AttributeInfo attribute = attributes.at(i);
            if (attribute == timeScale
                    || Arrays.stream(attribute.dependents).anyMatch(one -> found.contains(one.definition))) {
                found.add(attribute.definition);
            }
        }
        return found;
    }

    private VariableInfo[] variables(Predicate<Variable> wanted) {
        return variables.all().stream()
                .filter(variable -> wanted.test(variable.definition))
                .toArray(VariableInfo[]::new);
    }

    /** A new frame with every input at its initial value. */
    public long[] neutralInput() {
        return Arrays.stream(inputs).mapToLong(input -> input.initial).toArray();
    }

    /** Whole ticks, rounded up, and none for a negative time. */
    public long ticks(Duration time) {
        return time.isNegative() ? 0 : ticks(time.getSeconds(), time.getNano());
    }

    /** Whole ticks, rounded away from zero. */
    public long signedTicks(Duration time) {
        if (!time.isNegative()) {
            return ticks(time);
        }
        // Written out by hand, since negating a Duration allocates.
        return -ticks(-1 - time.getSeconds(), NANOS_PER_SECOND - time.getNano());
    }

    private long ticks(long seconds, long nanos) {
        long whole = Math.min(seconds, LONGEST_TICKS) * tickRate;
        return Math.min(LONGEST_TICKS, whole + (nanos * tickRate + NANOS_PER_SECOND - 1) / NANOS_PER_SECOND);
    }

    public long ticks(float seconds) {
        double ticks = Math.max(0, Math.min(LONGEST_TICKS, (double) seconds * tickRate));
        return (long) (isWhole(ticks) ? Math.rint(ticks) : Math.ceil(ticks));
    }

    private static boolean isWhole(double ticks) {
        return Math.abs(ticks - Math.rint(ticks)) <= ticks * (1 - FLOAT_SLACK);
    }

    /**
     * Converts a period, a pulse interval or a refill to fixed-point ticks, with a minimum of 1/16 tick. It never
     * rounds up, or a pulse that is due at the end of an activation would fall after it.
     */
    public long pulseUnits(float seconds) {
        double ticks = Math.min(LONGEST_TICKS, (double) seconds * tickRate);
        long units = (long) ((isWhole(ticks) ? Math.rint(ticks) : ticks * FLOAT_SLACK) * (1 << PULSE_FRACTION_BITS));
        return Math.max(1 << (PULSE_FRACTION_BITS - 4), units);
    }

    /** The flag bits that these tags, with their parents, and these lasting cues turn on. */
    int[] flags(List<Tag> granted, List<Cue> lasting) {
        return IntStream.concat(
                        granted.stream().flatMapToInt(tag -> Arrays.stream(tags.get(tag).lineage)),
                        lasting.stream().mapToInt(cue -> flagOf(cues.get(cue))))
                .distinct()
                .toArray();
    }

    GivenFlags given(List<Tag> granted, List<Cue> lasting) {
        return new GivenFlags(
                flags(granted, lasting),
                flags(
                        granted.stream()
                                .filter(tag -> Audience.OBSERVER.sees(tags.get(tag)))
                                .toList(),
                        lasting.stream()
                                .filter(cue -> Audience.OBSERVER.seesCue(cues.get(cue)))
                                .toList()));
    }

    /** Lasting cues share one set of flags with tags, and come after them. */
    public int flagOf(Compiled<Cue> cue) {
        return tags.size() + cue.index;
    }

    ValueInfo<?> valueOf(Definition value) {
        return value instanceof Variable ? variables.get(value) : attributes.get(value);
    }

    boolean isServerOnly(Definition value) {
        return !Audience.OWNER.sees(valueOf(value));
    }
}
