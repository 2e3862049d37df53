package dev.precast.ability;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.internal.AbilitySettings;
import dev.precast.ability.internal.Cooldown;
import dev.precast.ability.internal.Cost;
import dev.precast.cue.Cue;
import dev.precast.effect.Magnitude;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.SettingsText;
import dev.precast.internal.text.Letters;
import dev.precast.internal.text.Printable;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that an {@link AbilityBuilder} ended with, or a tuning made of them. Immutable. */
final class BuiltAbility implements AbilitySettings {
    private static final int MAX_PHASES = 32;
    static final int MAX_TIME_NAME_LENGTH = 160;

    final Tag cooldownTag;
    final SortedMap<String, Duration> times;
    final SortedMap<String, Magnitude> numbers;
    final List<Cost> costs;
    final List<Cost> upkeep;
    final List<Cooldown> cooldowns;
    final @Nullable Charges charges;
    final @Nullable Magnitude duration;
    final @Nullable Magnitude pulseInterval;
    final boolean cooldownsRunOffline;
    final Fixed fixed;

    /** What tuning cannot change. */
    record Fixed(
            @Nullable Duration tolerance,
            CommitPoint commitPoint,
            StartPolicy policy,
            boolean waitsAtEnd,
            boolean pulsesAtStart,
            int pulseLimit,
            boolean interruptible,
            boolean startsOnGrant,
            boolean offGlobalCooldown,
            boolean realTimeCooldowns,
            boolean restartsWhileHeld,
            List<Phase> phases,
            @Nullable Ability opening,
            @Nullable Sight sight,
            List<Tag> tags,
            List<Tag> ownedTags,
            List<Tag> requiredTags,
            List<Tag> blockingTags,
            List<Tag> interruptingTags,
            List<Tag> grantingTags,
            List<Tag> blocks,
            List<Tag> cancels,
            List<GameEvent> triggers,
            List<Cue> lastingCues,
            List<Definition> uses) {}

    final Map<Signal, List<Consumer<Step>>> handlers = new EnumMap<>(Signal.class);

    BuiltAbility(AbilityBuilder from) {
        cooldownTag = from.cooldownTag;
        costs = List.copyOf(from.costs);
        upkeep = List.copyOf(from.upkeep);
        cooldowns = List.copyOf(from.cooldowns);
        charges = from.charges;
        numbers = Collections.unmodifiableSortedMap(new TreeMap<>(from.numbers));
        times = Collections.unmodifiableSortedMap(new TreeMap<>(from.times));
        duration = from.phases.isEmpty() ? from.duration : sumOf(from.phases, times);
        if (from.phases.size() > MAX_PHASES
                || (!from.phases.isEmpty()
                        && (from.duration == null || from.duration.constant().orElse(1f) != 0))) {
            throw new IllegalArgumentException("ability '" + from.name + "' takes its length from at most " + MAX_PHASES
                    + " phases. Drop lasts(...) or the cast time, or some phases.");
        }
        pulseInterval = from.pulseInterval;
        cooldownsRunOffline = from.cooldownsRunOffline;
        from.handlers.forEach((signal, list) -> handlers.put(signal, List.copyOf(list)));
        fixed = new Fixed(
                from.tolerance,
                from.commitPoint,
                from.policy,
                from.waitsAtEnd,
                from.pulsesAtStart,
                from.pulseLimit,
                from.interruptible,
                from.startsOnGrant,
                from.offGlobalCooldown,
                from.realTimeCooldowns,
                from.restartsWhileHeld,
                List.copyOf(from.phases),
                from.opening,
                from.sight,
                List.copyOf(from.tags),
                List.copyOf(from.ownedTags),
                List.copyOf(from.requiredTags),
                List.copyOf(from.blockingTags),
                List.copyOf(from.interruptingTags),
                List.copyOf(from.grantingTags),
                List.copyOf(from.blocks),
                List.copyOf(from.cancels),
                List.copyOf(from.triggers),
                List.copyOf(from.lastingCues),
                List.copyOf(from.uses));
    }

    private BuiltAbility(BuiltAbility code, Tuning.Changes tuning) {
        cooldownTag = code.cooldownTag;
        costs = tuning.costs == null ? code.costs : tuning.costs;
        upkeep = tuning.upkeep == null ? code.upkeep : tuning.upkeep;
        Map<Tag, Cooldown> byTag = new LinkedHashMap<>();
        Stream.concat(code.cooldowns.stream(), tuning.cooldowns.stream())
                .forEach(cooldown -> byTag.put(cooldown.tag(), cooldown));
        cooldowns = List.copyOf(byTag.values());
        charges = tuning.charges == null ? code.charges : tuning.charges;
        SortedMap<String, Duration> tuned = new TreeMap<>(code.times);
        tuned.putAll(tuning.times);
        times = Collections.unmodifiableSortedMap(tuned);
        SortedMap<String, Magnitude> tunedNumbers = new TreeMap<>(code.numbers);
        tunedNumbers.putAll(tuning.numbers);
        numbers = Collections.unmodifiableSortedMap(tunedNumbers);
        duration = tuning.duration != null
                ? tuning.duration
                : code.phases().isEmpty() ? code.duration : sumOf(code.phases(), times);
        pulseInterval = tuning.pulseInterval == null ? code.pulseInterval : tuning.pulseInterval;
        cooldownsRunOffline = code.cooldownsRunOffline || tuning.cooldownsRunOffline;
        handlers.putAll(code.handlers);
        fixed = code.fixed;
    }

    private static Magnitude sumOf(List<Phase> phases, Map<String, Duration> times) {
        return Magnitude.of(phases.stream()
                .map(phase -> requireNonNull(times.get(phase.name())))
                .reduce(Duration.ZERO, Duration::plus));
    }

    static Duration checkedTime(String ability, String name, Duration time) {
        if (!Letters.isName(name, MAX_TIME_NAME_LENGTH) || time.isNegative()) {
            throw new IllegalArgumentException(
                    "ability '" + ability + "' cannot have a time " + Printable.quoted(name) + " of " + time
                            + ". It takes a name of up to 160 letters, digits, '_', '-' and '.', and zero or more.");
        }
        return time;
    }

    BuiltAbility tunedBy(Tuning tuning) {
        return new BuiltAbility(this, tuning.changes);
    }

    @Override
    public List<Cost> costEntries() {
        return costs;
    }

    @Override
    public List<Cost> upkeepEntries() {
        return upkeep;
    }

    @Override
    public List<Cooldown> cooldownEntries() {
        return cooldowns;
    }

    @Override
    public @Nullable Charges charges() {
        return charges;
    }

    @Override
    public @Nullable Magnitude duration() {
        return duration;
    }

    @Override
    public @Nullable Magnitude pulseInterval() {
        return pulseInterval;
    }

    @Override
    public boolean isInstant() {
        return duration != null && duration.constant().orElse(1f) == 0;
    }

    @Override
    public boolean takesPress() {
        return fixed.policy != StartPolicy.SERVER_ONLY
                && fixed.triggers.stream().allMatch(event -> event.effect() == null);
    }

    @Override
    public @Nullable Duration cooldownTolerance() {
        return fixed.tolerance;
    }

    @Override
    public CommitPoint commitPoint() {
        return fixed.commitPoint;
    }

    @Override
    public StartPolicy policy() {
        return fixed.policy;
    }

    @Override
    public boolean waitsAtEnd() {
        return fixed.waitsAtEnd;
    }

    @Override
    public boolean pulsesAtStart() {
        return fixed.pulsesAtStart;
    }

    @Override
    public int pulseLimit() {
        return fixed.pulseLimit;
    }

    @Override
    public boolean isInterruptibleByPlayer() {
        return fixed.interruptible;
    }

    @Override
    public boolean startsOnGrant() {
        return fixed.startsOnGrant;
    }

    @Override
    public boolean isOffGlobalCooldown() {
        return fixed.offGlobalCooldown;
    }

    @Override
    public boolean hasRealTimeCooldowns() {
        return fixed.realTimeCooldowns;
    }

    @Override
    public boolean cooldownsRunOffline() {
        return cooldownsRunOffline;
    }

    @Override
    public boolean restartsWhileHeld() {
        return fixed.restartsWhileHeld;
    }

    @Override
    public List<Phase> phases() {
        return fixed.phases;
    }

    @Override
    public SortedMap<String, Duration> times() {
        return times;
    }

    @Override
    public SortedMap<String, Magnitude> numbers() {
        return numbers;
    }

    @Override
    public @Nullable Ability opening() {
        return fixed.opening;
    }

    @Override
    public @Nullable Sight sight() {
        return fixed.sight;
    }

    @Override
    public List<Tag> tags() {
        return fixed.tags;
    }

    @Override
    public List<Tag> ownedTags() {
        return fixed.ownedTags;
    }

    @Override
    public List<Tag> requiredTags() {
        return fixed.requiredTags;
    }

    @Override
    public List<Tag> blockingTags() {
        return fixed.blockingTags;
    }

    @Override
    public List<Tag> interruptingTags() {
        return fixed.interruptingTags;
    }

    @Override
    public List<Tag> grantingTags() {
        return fixed.grantingTags;
    }

    @Override
    public List<Tag> blocks() {
        return fixed.blocks;
    }

    @Override
    public List<Tag> cancels() {
        return fixed.cancels;
    }

    @Override
    public List<GameEvent> triggers() {
        return fixed.triggers;
    }

    @Override
    public List<Cue> lastingCues() {
        return fixed.lastingCues;
    }

    @Override
    public List<Consumer<Step>> handlers(Signal signal) {
        return handlers.getOrDefault(signal, List.of());
    }

    @Override
    public String toString() {
        return SettingsText.of(this::writeTo);
    }

    @Override
    public List<Read> reads() {
        return AbilityInventory.reads(this);
    }

    @Override
    public List<Definition> dependencies() {
        return AbilityInventory.dependencies(this);
    }

    @Override
    public void writeTo(SettingsWriter out) {
        AbilityInventory.write(this, out);
    }
}
