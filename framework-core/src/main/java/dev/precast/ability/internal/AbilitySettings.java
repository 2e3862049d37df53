package dev.precast.ability.internal;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.AbilityTraits;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Phase;
import dev.precast.ability.Sight;
import dev.precast.ability.Signal;
import dev.precast.ability.StartPolicy;
import dev.precast.ability.Step;
import dev.precast.ability.Tuning;
import dev.precast.cue.Cue;
import dev.precast.effect.Magnitude;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.tag.Tag;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** All of an ability's settings, as validation and the engine read them. {@link AbilityBuilder} explains each. */
public interface AbilitySettings extends AbilityTraits {
    /** The settings that the ability was built with, and a tuning's numbers if there is one. */
    static AbilitySettings of(Ability ability, @Nullable Tuning tuning) {
        return (AbilitySettings) AbilityTraits.of(ability, tuning);
    }

    /** Gives access to all settings of the ability whose numbers {@code Rules.traits} returned. */
    static AbilitySettings of(AbilityTraits traits) {
        return (AbilitySettings) traits;
    }

    /** The costs in the order in which they are paid. One pool may appear more than once. */
    List<Cost> costEntries();

    /** The upkeep in the order in which it is paid. One pool may appear more than once. */
    List<Cost> upkeepEntries();

    /** The cooldowns as they were declared. */
    List<Cooldown> cooldownEntries();

    @Override
    default Map<Definition, Magnitude> costs() {
        return Cost.byPool(costEntries());
    }

    @Override
    default Map<Definition, Magnitude> upkeep() {
        return Cost.byPool(upkeepEntries());
    }

    @Override
    default Map<Tag, Magnitude> cooldowns() {
        Map<Tag, Magnitude> byTag = new LinkedHashMap<>();
        cooldownEntries().forEach(cooldown -> byTag.put(cooldown.tag(), cooldown.seconds()));
        return Collections.unmodifiableMap(byTag);
    }

    /** Whether its length is zero, whatever the actor. */
    boolean isInstant();

    /** Whether a player may start it. An ability that a landing triggers cannot be pressed. */
    boolean takesPress();

    /** Null for the default. */
    @Nullable
    Duration cooldownTolerance();

    /** See {@link AbilityBuilder#commitAt}. */
    CommitPoint commitPoint();

    /** See {@link AbilityBuilder#policy}. */
    StartPolicy policy();

    /** See {@link AbilityBuilder#waitsAtEnd}. */
    boolean waitsAtEnd();

    /** See {@link AbilityBuilder#pulseAtStart}. */
    boolean pulsesAtStart();

    /** Zero for no limit. */
    int pulseLimit();

    /** See {@link AbilityBuilder#interruptibleByPlayer}. */
    boolean isInterruptibleByPlayer();

    /** See {@link AbilityBuilder#startsOnGrant}. */
    boolean startsOnGrant();

    /** See {@link AbilityBuilder#offGlobalCooldown}. */
    boolean isOffGlobalCooldown();

    /** See {@link AbilityBuilder#realTimeCooldowns}. */
    boolean hasRealTimeCooldowns();

    /** See {@link AbilityBuilder#cooldownsRunOffline}. */
    boolean cooldownsRunOffline();

    /** See {@link AbilityBuilder#restartsWhileHeld}. */
    boolean restartsWhileHeld();

    /** See {@link AbilityBuilder#phases}. */
    List<Phase> phases();

    /** See {@link AbilityBuilder#opensWith}; null for none. */
    @Nullable
    Ability opening();

    /** See {@link AbilityBuilder#sees}; null if it looks at no other actor. */
    @Nullable
    Sight sight();

    /** See {@link AbilityBuilder#tags}. */
    List<Tag> tags();

    /** See {@link AbilityBuilder#owns}. */
    List<Tag> ownedTags();

    /** See {@link AbilityBuilder#requires}. */
    List<Tag> requiredTags();

    /** See {@link AbilityBuilder#blockedBy}. */
    List<Tag> blockingTags();

    /** See {@link AbilityBuilder#interruptedBy}. */
    List<Tag> interruptingTags();

    /** See {@link AbilityBuilder#grantedBy}. */
    List<Tag> grantingTags();

    /** See {@link AbilityBuilder#blocks}. */
    List<Tag> blocks();

    /** See {@link AbilityBuilder#cancels}. */
    List<Tag> cancels();

    /** See {@link AbilityBuilder#triggeredBy}. */
    List<GameEvent> triggers();

    /** See {@link AbilityBuilder#lastingCue}. */
    List<Cue> lastingCues();

    /** The shape's handlers for a signal, in the order in which they run. */
    List<Consumer<Step>> handlers(Signal signal);

    /** What its costs and times read. */
    List<Read> reads();

    /** Every definition that the settings mention. */
    List<Definition> dependencies();

    /** Writes every setting that the builder or a tuning gave. */
    void writeTo(SettingsWriter out);
}
