package dev.precast.effect;

import static java.time.Duration.ofSeconds;

import dev.precast.attribute.Attribute;
import dev.precast.cue.Cue;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.internal.text.SharedLimits;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import dev.precast.variable.internal.Variables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects an effect's settings. Calls that take several values add to what earlier calls gave. */
public final class EffectBuilder {

    final String name;
    final boolean instant;
    final @Nullable Magnitude duration;

    @Nullable
    Magnitude period;

    boolean executesOnApplication;
    boolean executesOnExpiry;
    boolean periodFollowsSource;
    boolean realTime;
    boolean runsOffline;
    Resume resume = Resume.KEEP_PERIOD;

    @Nullable
    Stacking stacking;

    final List<Modifier> modifiers = new ArrayList<>();
    final List<Calculation> calculations = new ArrayList<>();
    final List<Tag> tags = new ArrayList<>();
    final List<Tag> grantedTags = new ArrayList<>();
    final SortedMap<Definition, List<Integer>> grantedAbilities = new TreeMap<>(Comparator.comparing(Definition::name));
    TagQuery requirement = TagQuery.ALWAYS;
    TagQuery ongoing = TagQuery.ALWAYS;
    TagQuery removal = TagQuery.NEVER;
    TagQuery immunity = TagQuery.NEVER;
    TagQuery dispel = TagQuery.NEVER;
    final Map<FollowUp, List<Effect>> followUps = new EnumMap<>(FollowUp.class);
    final List<Cue> cues = new ArrayList<>();
    final List<Cue> lastingCues = new ArrayList<>();
    final List<Variable> variables = new ArrayList<>();
    boolean visibleToAll;
    boolean saved = true;
    boolean deliveredWhenSeen;

    @Nullable
    Duration longestWait;

    EffectBuilder(String name, boolean instant, @Nullable Magnitude duration) {
        this.name = name;
        this.instant = instant;
        this.duration = duration;
    }

    /** Adds a constant; negative to subtract. */
    public EffectBuilder add(Attribute attribute, float amount) {
        return add(attribute, Magnitude.of(amount));
    }

    /** Adds an amount; negative to subtract. */
    public EffectBuilder add(Attribute attribute, Magnitude amount) {
        return modifier(Modifier.of(attribute, Operation.ADD, amount));
    }

    /** Raises by a percentage: 10 means +10%. Lasting percents are summed. */
    public EffectBuilder percent(Attribute attribute, float percent) {
        return modifier(Modifier.of(attribute, Operation.PERCENT, Magnitude.of(percent)));
    }

    /** Scales by a factor. Lasting multipliers compound. */
    public EffectBuilder multiply(Attribute attribute, float factor) {
        return modifier(Modifier.of(attribute, Operation.MULTIPLY, Magnitude.of(factor)));
    }

    /** Replaces the value, at priority zero. */
    public EffectBuilder override(Attribute attribute, float value) {
        return modifier(Modifier.of(attribute, Operation.OVERRIDE, Magnitude.of(value)));
    }

    /** Any other modifier. They execute in the order given. */
    public EffectBuilder modifier(Modifier modifier) {
        modifiers.add(modifier);
        return this;
    }

    /** Code to run at each execution, after the modifiers. */
    public EffectBuilder calculation(Calculation calculation) {
        calculations.add(calculation);
        return this;
    }

    /**
     * Makes the effect periodic. The period keeps its fraction of a tick, so 40 ms executes 25 times a second at any tick
     * rate. A period that lands on expiry still executes.
     */
    public EffectBuilder every(Duration interval) {
        return every(Magnitude.of(interval));
    }

    /** Makes the effect periodic, with a period that is worked out at application. */
    public EffectBuilder every(Magnitude seconds) {
        period = seconds;
        return this;
    }

    /**
     * Runs its duration and period on real ticks, whatever the target's time scale. An effect that modifies the time
     * scale always does.
     */
    public EffectBuilder realTime() {
        realTime = true;
        return this;
    }

    /**
     * Lets its duration run down while its target is saved and offline. Periods that fall in that time do not execute.
     */
    public EffectBuilder runsOffline() {
        runsOffline = true;
        return this;
    }

    /** Makes a periodic effect execute when it is first applied too, not only after each period. */
    public EffectBuilder executeOnApplication() {
        executesOnApplication = true;
        return this;
    }

    /**
     * Makes a periodic effect that runs out between two periods execute once more, for the share of the period that has
     * passed. So 2.5 periods of 10 damage deal 25. An effect that is removed early does not.
     */
    public EffectBuilder executeOnExpiry() {
        executesOnExpiry = true;
        return this;
    }

    /**
     * Works the period out again at each execution, from the source's attributes as the target's step sees them then. So
     * a burn speeds up when its caster gains haste. Those attributes must be public. While the source is gone or out of
     * sight, the period stays as it last was.
     */
    public EffectBuilder periodFollowsSource() {
        periodFollowsSource = true;
        return this;
    }

    /** Merges repeated applications. Without it, each one is an instance of its own. */
    public EffectBuilder stacking(Stacking policy) {
        stacking = policy;
        return this;
    }

    /** Labels the effect itself, for dispels, immunities and hooks to match. The target does not get these. */
    public EffectBuilder tags(Tag... labels) {
        tags.addAll(List.of(labels));
        return this;
    }

    /** Gives the target these tags while the effect is on it and not inhibited. They also count as labels. */
    public EffectBuilder grants(Tag... granted) {
        grantedTags.addAll(List.of(granted));
        return this;
    }

    /**
     * Gives the target an ability while the effect is on it and not inhibited. Of all that grant one ability, the highest level counts.
     *
     * @param ability an {@code Ability}, or a reference to one
     * @param levels the ability's level, from 1 to 1000. With several, there is one for each level of the effect from 1, and higher
     *     levels get the last. With none, it is 1.
     */
    public EffectBuilder grantsAbility(Definition ability, int... levels) {
        require(ability.kind().equals("ability"), "cannot grant " + ability + ", which is no ability.");
        List<Integer> curve =
                levels.length == 0 ? List.of(1) : Arrays.stream(levels).boxed().toList();
        require(
                curve.size() <= SharedLimits.LEVEL
                        && curve.stream().allMatch(level -> level >= 1 && level <= SharedLimits.LEVEL),
                "grants " + ability + " at a level outside 1 to " + SharedLimits.LEVEL
                        + ", or lists more levels than that.");
        require(grantedAbilities.put(ability, curve) == null, "grants " + ability + " twice. Keep one.");
        return this;
    }

    /** Refuses the application unless the target's tags match. */
    public EffectBuilder requires(TagQuery query) {
        requirement = requirement.and(query);
        return this;
    }

    /** Inhibits the effect whenever the target's tags do not match. It then does nothing, but its time runs on. */
    public EffectBuilder activeWhile(TagQuery query) {
        ongoing = ongoing.and(query);
        return this;
    }

    /** What the period does when an inhibition ends; it is kept by default. */
    public EffectBuilder resume(Resume policy) {
        resume = policy;
        return this;
    }

    /** Removes the effect as soon as the target's tags match, and refuses it if they already do. */
    public EffectBuilder removedWhen(TagQuery query) {
        removal = removal.or(query);
        return this;
    }

    /** While it is on the target and not inhibited, refuses effects whose labels match. */
    public EffectBuilder immuneTo(TagQuery query) {
        immunity = immunity.or(query);
        return this;
    }

    /** When applied, first removes the target's effects whose labels match. Cooldowns are never dispelled. */
    public EffectBuilder dispels(TagQuery query) {
        dispel = dispel.or(query);
        return this;
    }

    /** Applies another effect to the same target. A chain of them stops at depth 16, with a reported fault. */
    public EffectBuilder followUp(FollowUp when, Effect effect) {
        followUps.computeIfAbsent(when, key -> new ArrayList<>()).add(effect);
        return this;
    }

    /** A one-shot for each execution, or for each application of an effect that never executes. */
    public EffectBuilder cue(Cue cue) {
        cues.add(cue);
        return this;
    }

    /** A cue that is on while the effect is on the target and not inhibited. */
    public EffectBuilder lastingCue(Cue cue) {
        lastingCues.add(cue);
        return this;
    }

    /** Variables and vectors of {@link Scope#EFFECT} scope that each instance keeps, besides those that its magnitudes read. The public ones are also the payload of its cues and hits. */
    public EffectBuilder variables(Definition... kept) {
        variables.addAll(Variables.openAll(kept));
        return this;
    }

    /** Shows this effect to observers, whatever the actor's replication mode. */
    public EffectBuilder visibleToAll() {
        visibleToAll = true;
        return this;
    }

    /**
     * When another actor applies it to a player's actor, it waits until that player's screen shows the blow, and lands
     * in their own step. So a stun moves nothing back, and a parry can be timed. It waits at most the world's rewind
     * limit.
     */
    public EffectBuilder deliveredWhenSeen() {
        deliveredWhenSeen = true;
        return this;
    }

    /** Like {@link #deliveredWhenSeen()}, and waits at most this long: more than zero, and up to 2 s. */
    public EffectBuilder deliveredWhenSeen(Duration limit) {
        require(
                limit.compareTo(Duration.ZERO) > 0 && limit.compareTo(ofSeconds(2)) <= 0,
                "may wait for more than zero and up to 2 s, but was given " + limit + ".");
        longestWait = limit;
        return deliveredWhenSeen();
    }

    /** Leaves this effect out of saved actors. */
    public EffectBuilder notSaved() {
        saved = false;
        return this;
    }

    /** Throws {@link IllegalArgumentException} if the settings contradict each other. */
    public Effect build() {
        boolean executes = instant || period != null;
        require(
                duration == null || duration.constant().orElse(1f) > 0,
                "has no positive duration. Use Effect.instant.");
        require(period == null || period.constant().orElse(1f) > 0, "has a period that is not positive.");
        require(
                period != null
                        || !(executesOnApplication
                                || executesOnExpiry
                                || periodFollowsSource
                                || resume != Resume.KEEP_PERIOD),
                "has settings for a period, but no period. Call every(...).");
        require(!realTime || duration != null || period != null, "has no duration or period to run in real time.");
        require(
                !executesOnExpiry || duration != null,
                "never expires, so it cannot execute on expiry. Give it a duration.");
        require(
                !periodFollowsSource
                        || (period != null
                                && !period.reads().isEmpty()
                                && Read.of(period).stream().allMatch(read -> read.isFromSource() && !read.isBase())),
                "has a period that follows its source, so the period must read current attributes of the source, and no other values.");
        require(!runsOffline || duration != null, "has no duration to run on while offline. Use Effect.timed.");
        require(
                executes || calculations.isEmpty(),
                "has a calculation but never executes. Make it instant or periodic.");
        require(
                !executes || modifiers.stream().allMatch(modifier -> modifier.group() == null),
                "executes, so its modifiers cannot be in a strongest-only group.");
        require(
                stacking != null || !followUps.containsKey(FollowUp.ON_OVERFLOW),
                "has an overflow follow-up but does not stack. Call stacking(...).");
        require(
                duration != null || !followUps.containsKey(FollowUp.ON_EXPIRY),
                "has an expiry follow-up but never expires. Use Effect.timed.");
        require(
                !instant || !needsToLast(),
                "is instant, so it cannot have a period, stacks, granted tags or abilities, lasting cues, immunity, or rules for inhibition or removal. Use Effect.timed or Effect.infinite.");
        BuiltEffect traits = new BuiltEffect(this);
        for (Definition used : traits.dependencies()) {
            require(
                    !(used instanceof Variable variable) || variable.scope() == Scope.EFFECT,
                    "uses " + used + ", which is not of EFFECT scope. Declare it with scope(Scope.EFFECT).");
        }
        return new Effect(name, traits, false);
    }

    private boolean needsToLast() {
        return period != null
                || stacking != null
                || !grantedTags.isEmpty()
                || !grantedAbilities.isEmpty()
                || !lastingCues.isEmpty()
                || ongoing != TagQuery.ALWAYS
                || removal != TagQuery.NEVER
                || immunity != TagQuery.NEVER
                || followUps.containsKey(FollowUp.ON_EARLY_REMOVAL);
    }

    private void require(boolean condition, String problem) {
        if (!condition) {
            throw new IllegalArgumentException("effect '" + name + "' " + problem);
        }
    }
}
