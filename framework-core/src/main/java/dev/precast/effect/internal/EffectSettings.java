package dev.precast.effect.internal;

import dev.precast.cue.Cue;
import dev.precast.effect.Calculation;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.effect.EffectTraits;
import dev.precast.effect.FollowUp;
import dev.precast.effect.Magnitude;
import dev.precast.effect.Resume;
import dev.precast.id.Definition;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All of an effect's settings, as validation and the engine read them. {@link EffectBuilder} explains each. */
public interface EffectSettings extends EffectTraits {
    /** The settings that this object was built with, without files or retunes. */
    static EffectSettings of(Effect effect) {
        return (EffectSettings) EffectTraits.of(effect);
    }

    /** Gives access to all settings of the effect whose numbers {@code Rules.traits} returned. */
    static EffectSettings of(EffectTraits traits) {
        return (EffectSettings) traits;
    }

    /** See {@link EffectBuilder#executeOnApplication}. */
    boolean executesOnApplication();

    /** See {@link EffectBuilder#executeOnExpiry}. */
    boolean executesOnExpiry();

    /** See {@link EffectBuilder#periodFollowsSource}. */
    boolean periodFollowsSource();

    /** See {@link EffectBuilder#realTime}. */
    boolean isRealTime();

    /** See {@link EffectBuilder#runsOffline}. */
    boolean runsOffline();

    /** See {@link EffectBuilder#resume}. */
    Resume resume();

    /** In the order in which they run. */
    List<Calculation> calculations();

    /** See {@link EffectBuilder#tags}. */
    List<Tag> tags();

    /** See {@link EffectBuilder#grants}. */
    List<Tag> grantedTags();

    /** See {@link EffectBuilder#requires}. */
    TagQuery requirement();

    /** See {@link EffectBuilder#activeWhile}. */
    TagQuery ongoing();

    /** See {@link EffectBuilder#removedWhen}. */
    TagQuery removal();

    /** See {@link EffectBuilder#immuneTo}. */
    TagQuery immunity();

    /** See {@link EffectBuilder#dispels}. */
    TagQuery dispel();

    /** The effects that it applies at that point, possibly as references. */
    List<Effect> followUps(FollowUp when);

    /** See {@link EffectBuilder#cue}. */
    List<Cue> cues();

    /** See {@link EffectBuilder#lastingCue}. */
    List<Cue> lastingCues();

    /** See {@link EffectBuilder#variables}. */
    List<Variable> variables();

    /** See {@link EffectBuilder#visibleToAll}. */
    boolean isVisibleToAll();

    /** See {@link EffectBuilder#deliveredWhenSeen()}. */
    boolean isDeliveredWhenSeen();

    /** How long it waits to be seen at most; null for the world's rewind limit. */
    @Nullable
    Duration longestWait();

    /** What its modifiers, duration and period read. Its calculations declare their own. */
    List<Read> reads();

    /** The source's attributes that the target's step reads, for {@code periodFollowsSource}. */
    default List<Definition> seenOfSource() {
        Magnitude period = period();
        return period != null && periodFollowsSource() ? period.reads() : List.of();
    }
}
