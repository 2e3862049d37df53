package dev.precast.internal.layout;

import dev.precast.ability.ExecutionHook;
import dev.precast.ability.GameEvent;
import dev.precast.ability.PredictedHook;
import dev.precast.ability.internal.PipelineHooks;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Modifier;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.rules.InvalidRulesException;
import dev.precast.rules.Rules;
import dev.precast.rules.internal.Secrets;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Variable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An effect. An instance stores one magnitude for each modifier, and then its <em>inputs</em>: the captures and
 * variables of the effect and of all its follow-ups. A follow-up needs them because the source is out of reach by the
 * time it is applied.
 */
public final class EffectInfo extends Compiled<Effect> {
    private static final int MAX_INPUTS = 63;

    /**
     * One value that a spec supplies.
     *
     * @param subject an attribute of the source, or a variable
     * @param required whether a magnitude reads this variable, so that the caller must set it
     * @param neededByTarget whether the target's owner needs it even when another actor is the source
     */
    public record Input(ValueInfo<?> subject, boolean base, boolean required, boolean neededByTarget) {}

    public final EffectSettings traits;
    public Numbers.OfEffect numbers;
    public final boolean instant;
    public final boolean executes;
    public final ModifierInfo[] modifiers;
    public final Calculation[] calculations;

    /** All its hooks, in the order of the rules. The next two fields split them by kind. */
    public final Definition[] hooks;

    public final PredictedHook[] predictedHooks;
    public final ExecutionHook[] serverHooks;
    public final Input[] inputs;

    /** The inputs that go with its cues and hits, as their payload. */
    public final VariableInfo[] publicVariables;

    /** One bit for each input that the caller must set. */
    public final long requiredInputs;

    /** The attributes whose current value it changes while it lasts. */
    public final AttributeInfo[] modified;

    public final int[] labels;
    public final GivenFlags flags;
    public final int[] cues;
    public final boolean reactsToTags;
    public final boolean hasFollowUps;

    /** Whether an execution may raise one-shots, which need an identity. */
    public final boolean raisesAsItExecutes;

    /** Whether even its owner's client cannot predict an execution of it. */
    public final boolean executesOnServer;

    /** Whether even its owner's client cannot predict an application of it. */
    public final boolean appliesOnServer;

    /** Whether it has only modifiers, and triggers nothing else. */
    public final boolean plain;

    /**
     * Whether client and server can both compute its magnitudes as it lands. Otherwise they are computed as it starts
     * to wait.
     */
    public final boolean evaluatesAsItLands;

    /** Whether it is a lasting effect with an amount that reads a value hidden from its target's client. */
    public final boolean hidesAmountsWhileWaiting;

    /** The abilities that it grants. Their levels are among its numbers. */
    public AbilityInfo[] granted = {};

    /** Whether tags or grants must be worked out again when it comes or goes. */
    public final boolean causesReactions;

    public LandingPlan landing = LandingPlan.ON_SERVER;

    /** The events that announce it to a victim, where the rules have them. */
    public @Nullable Compiled<GameEvent> incoming;

    public @Nullable Compiled<GameEvent> landed;

    /** Whether the time scale leaves it alone. */
    public boolean realTime;

    /**
     * In rules with shared actors: whether it touches a hidden value of its target. On a shared actor, only the server
     * then applies it.
     */
    public boolean touchesSecrets;

    /**
     * In rules with shared actors: whether nothing about it is hidden, including its inputs. On a shared actor, its
     * amounts are then sent whoever its source is, and clients predict its periods and follow-ups.
     */
    public boolean isOpen;

    /**
     * For each modifier, the values that it goes on reading while the effect lasts. Only set in rules with shared
     * actors.
     */
    ValueInfo<?>[][] liveReads = {};

    EffectInfo(Effect effect, int index, Layout layout) {
        super(effect, index);
        Rules rules = layout.rules;
        traits = EffectSettings.of(rules.traits(effect));
        numbers = new Numbers.OfEffect(traits);
        instant = traits.isInstant();
        executes = instant || traits.period() != null;
        modifiers = traits.modifiers().stream()
                .map(modifier -> compile(modifier, layout))
                .toArray(ModifierInfo[]::new);
        calculations = calculationsOf(effect, rules).toArray(Calculation[]::new);
        modified = Arrays.stream(modifiers)
                .filter(modifier -> !executes)
                .map(ModifierInfo::attribute)
                .distinct()
                .toArray(AttributeInfo[]::new);
        labels = layout.flags(
                Stream.concat(traits.tags().stream(), traits.grantedTags().stream())
                        .toList(),
                List.of());
        flags = layout.given(traits.grantedTags(), traits.lastingCues());
        cues = layout.cues.indices(traits.cues());
        reactsToTags = traits.ongoing() != TagQuery.ALWAYS || traits.removal() != TagQuery.NEVER;
        hasFollowUps = Arrays.stream(FollowUp.values())
                .anyMatch(when -> !traits.followUps(when).isEmpty());

        List<Attribute> written = Stream.concat(
                        traits.modifiers().stream().map(Modifier::attribute),
                        Arrays.stream(calculations).flatMap(calculation -> calculation.outputs().stream()))
                .filter(attribute -> executes)
                .toList();
        hooks = rules.executionHooks().stream()
                .filter(hook -> !Collections.disjoint(PipelineHooks.watchedBy(hook), written))
                .toArray(Definition[]::new);
        predictedHooks = Arrays.stream(hooks)
                .filter(hook -> hook instanceof PredictedHook)
                .map(hook -> (PredictedHook) hook)
                .toArray(PredictedHook[]::new);
        serverHooks = Arrays.stream(hooks)
                .filter(hook -> hook instanceof ExecutionHook)
                .map(hook -> (ExecutionHook) hook)
                .toArray(ExecutionHook[]::new);
        raisesAsItExecutes = executes && cues.length + predictedHooks.length > 0;
        boolean readsHidden = readsOf(effect, rules).anyMatch(read -> layout.isServerOnly(read.subject()));
        boolean writesHidden = written.stream()
                .flatMap(attribute -> Stream.concat(
                        Stream.of(attribute), layout.attributes.get(attribute).definition.route().stream()))
                .anyMatch(layout::isServerOnly);
        executesOnServer =
                readsHidden || writesHidden || !Arrays.stream(serverHooks).allMatch(ExecutionHook::onlyReacts);
        appliesOnServer = instant ? executesOnServer : readsHidden;

        evaluatesAsItLands = instant || (!readsHidden && readsOf(effect, rules).noneMatch(Read::isFromSource));
        hidesAmountsWhileWaiting = !executes
                && traits.modifiers().stream()
                        .filter(modifier -> !layout.isServerOnly(modifier.attribute()))
                        .flatMap(modifier -> Read.of(modifier.magnitude()).stream())
                        .anyMatch(read -> (read.isFromSource() || read.subject() instanceof Variable)
                                ? !Audience.victimMayLearn(layout.valueOf(read.subject()))
                                : layout.isServerOnly(read.subject()));
        inputs = collectInputs(layout);
        publicVariables = Arrays.stream(inputs)
                .map(Input::subject)
                .filter(subject -> subject instanceof VariableInfo && Audience.OBSERVER.sees(subject))
                .toArray(VariableInfo[]::new);
        requiredInputs = IntStream.range(0, inputs.length)
                .filter(i -> inputs[i].required)
                .mapToLong(i -> 1L << i)
                .sum();
        causesReactions = !flags.isEmpty() || !traits.grantedAbilities().isEmpty();
        plain = isPlain();
    }

    /** @param rateInputs the time scale, and every attribute that it depends on */
    void link(Set<Attribute> rateInputs) {
        realTime = traits.isRealTime()
                || Stream.concat(
                                traits.modifiers().stream().map(Modifier::attribute),
                                Arrays.stream(calculations).flatMap(calculation -> calculation.outputs().stream()))
                        .anyMatch(rateInputs::contains);
    }

    void link(Compiled<GameEvent> event) {
        if (event.definition.name().startsWith("incoming.")) {
            incoming = event;
        } else {
            landed = event;
        }
    }

    void link(Index<AbilityInfo> abilities) {
        granted =
                traits.grantedAbilities().keySet().stream().map(abilities::get).toArray(AbilityInfo[]::new);
        Arrays.stream(granted).forEach(ability -> ability.isGrantedByEffects = true);
    }

    /** The level at which an instance of this level grants the ability, or zero. */
    public int grantedLevel(AbilityInfo ability, int level) {
        for (int i = 0; i < granted.length; i++) {
            if (granted[i] == ability) {
                int[] levels = numbers.grantedLevels[i];
                return levels[Math.min(level, levels.length) - 1];
            }
        }
        return 0;
    }

    void link(Secrets secrets, Layout layout) {
        touchesSecrets = secrets.touchesTarget(definition);
        isOpen = !touchesSecrets && Arrays.stream(inputs).allMatch(input -> Audience.PREDICTOR.sees(input.subject));
        liveReads = new ValueInfo<?>[modifiers.length][];
        for (int i = 0; i < modifiers.length; i++) {
            boolean isLive = modifiers[i].live() && !executes;
            liveReads[i] = Read.of(traits.modifiers().get(i).magnitude()).stream()
                    .filter(read -> isLive)
                    .map(read -> layout.valueOf(read.subject()))
                    .toArray(ValueInfo<?>[]::new);
            modifiers[i].attribute().mayFollowHidden |=
                    !Arrays.stream(liveReads[i]).allMatch(Audience.PREDICTOR::sees);
        }
    }

    /** Whether it needs {@code Landings} when it comes from another actor, instead of a plain application. */
    public boolean lands() {
        return traits.isDeliveredWhenSeen() || incoming != null || landed != null;
    }

    private boolean isPlain() {
        return modifiers.length > 0
                && calculations.length + hooks.length + cues.length + flags.all.length + inputs.length == 0
                && !causesReactions
                && !hasFollowUps
                && !executesOnServer
                && !reactsToTags
                && traits.period() == null
                && traits.stacking() == null
                && traits.requirement() == TagQuery.ALWAYS
                && traits.dispel() == TagQuery.NEVER;
    }

    private ModifierInfo compile(Modifier modifier, Layout layout) {
        AttributeInfo attribute = layout.attributes.get(modifier.attribute());
        attribute.modifiable |= !executes;
        attribute.hasLiveModifier |= !executes && modifier.magnitude().isLive();
        for (Read read : Read.of(modifier.magnitude())) {
            if (!executes
                    && modifier.magnitude().isLive()
                    && read.subject() instanceof Attribute
                    && !read.isFromSource()) {
                layout.attributes.get(read.subject()).addDependent(attribute);
            }
        }
        String group = modifier.group();
        return new ModifierInfo(
                attribute,
                modifier.operation(),
                modifier.magnitude().isLive(),
                modifier.priority(),
                group == null ? -1 : attribute.groupOf(group, modifier.operation()));
    }

    private Input[] collectInputs(Layout layout) {
        Set<Effect> family = new LinkedHashSet<>();
        for (Deque<Effect> queue = new ArrayDeque<>(List.of(definition)); !queue.isEmpty(); ) {
            Effect member = layout.rules.resolve(Effect.class, queue.remove());
            if (family.add(member)) {
                Arrays.stream(FollowUp.values())
                        .forEach(when -> queue.addAll(
                                EffectSettings.of(layout.rules.traits(member)).followUps(when)));
            }
        }
        Set<Read> live = traits.modifiers().stream()
                .filter(modifier ->
                        !executes && modifier.magnitude().isLive() && !layout.isServerOnly(modifier.attribute()))
                .flatMap(modifier -> Read.of(modifier.magnitude()).stream())
                .collect(Collectors.toSet());
        Map<List<Object>, Input> found = new LinkedHashMap<>();
        family.stream().flatMap(member -> readsOf(member, layout.rules)).forEachOrdered(read -> {
            boolean isVariable = read.subject() instanceof Variable;
            if (isVariable || read.isFromSource()) {
                ValueInfo<?> subject = layout.valueOf(read.subject());
                found.putIfAbsent(
                        List.of(subject, read.isBase()),
                        new Input(subject, read.isBase(), isVariable, isVariable || live.contains(read)));
            }
        });
        family.stream()
                .flatMap(member -> EffectSettings.of(layout.rules.traits(member)).variables().stream())
                .forEachOrdered(variable -> {
                    VariableInfo subject = layout.variables.get(variable);
                    found.putIfAbsent(List.of(subject, false), new Input(subject, false, false, true));
                });
        if (found.size() > MAX_INPUTS) {
            throw new InvalidRulesException(List.of(this + " and its follow-ups use more than " + MAX_INPUTS
                    + " captures and variables. Apply some of them from code."));
        }
        return found.values().toArray(Input[]::new);
    }

    private static Stream<Calculation> calculationsOf(Effect effect, Rules rules) {
        return EffectSettings.of(rules.traits(effect)).calculations().stream()
                .map(calculation -> rules.resolve(Calculation.class, calculation));
    }

    static Stream<Read> readsOf(Effect effect, Rules rules) {
        return Stream.concat(
                EffectSettings.of(rules.traits(effect)).reads().stream(),
                calculationsOf(effect, rules).flatMap(calculation -> Read.of(calculation).stream()));
    }

    int valueCount() {
        return modifiers.length + inputs.length;
    }

    /** The place of a capture or variable among the inputs, or -1. */
    public int findInput(Definition subject, boolean base) {
        for (int i = 0; i < inputs.length; i++) {
            if (inputs[i].base == base && inputs[i].subject.definition.equals(subject)) {
                return i;
            }
        }
        return -1;
    }

    public int input(Definition subject, boolean base) {
        int found = findInput(subject, base);
        if (found < 0) {
            throw new IllegalArgumentException(this + " does not use " + subject
                    + ". Declare it among the effect's variables or its formula's reads.");
        }
        return found;
    }
}
