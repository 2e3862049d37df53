package dev.precast.effect;

import dev.precast.cue.Cue;
import dev.precast.effect.internal.EffectSettings;
import dev.precast.effect.internal.Read;
import dev.precast.id.Definition;
import dev.precast.id.SettingsWriter;
import dev.precast.internal.canonical.SettingsText;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.variable.Variable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The settings that an {@link EffectBuilder} ended with. Immutable. */
final class BuiltEffect implements EffectSettings {
    private final boolean instant;
    private final @Nullable Magnitude duration;
    private final @Nullable Magnitude period;
    private final boolean executesOnApplication;
    private final boolean executesOnExpiry;
    private final boolean periodFollowsSource;
    private final boolean realTime;
    private final boolean runsOffline;
    private final Resume resume;
    private final @Nullable Stacking stacking;
    private final List<Modifier> modifiers;
    private final List<Calculation> calculations;
    private final List<Tag> tags;
    private final List<Tag> grantedTags;
    private final Map<Definition, List<Integer>> grantedAbilities;
    private final TagQuery requirement;
    private final TagQuery ongoing;
    private final TagQuery removal;
    private final TagQuery immunity;
    private final TagQuery dispel;
    private final Map<FollowUp, List<Effect>> followUps = new EnumMap<>(FollowUp.class);
    private final List<Cue> cues;
    private final List<Cue> lastingCues;
    private final List<Variable> variables;
    private final boolean visibleToAll;
    private final boolean saved;
    private final boolean deliveredWhenSeen;
    private final @Nullable Duration longestWait;

    BuiltEffect(EffectBuilder builder) {
        instant = builder.instant;
        duration = builder.duration;
        period = builder.period;
        executesOnApplication = builder.executesOnApplication;
        executesOnExpiry = builder.executesOnExpiry;
        periodFollowsSource = builder.periodFollowsSource;
        realTime = builder.realTime;
        runsOffline = builder.runsOffline;
        resume = builder.resume;
        stacking = builder.stacking;
        modifiers = List.copyOf(builder.modifiers);
        calculations = List.copyOf(builder.calculations);
        tags = List.copyOf(builder.tags);
        grantedTags = List.copyOf(builder.grantedTags);
        grantedAbilities = Collections.unmodifiableMap(new LinkedHashMap<>(builder.grantedAbilities));
        requirement = builder.requirement;
        ongoing = builder.ongoing;
        removal = builder.removal;
        immunity = builder.immunity;
        dispel = builder.dispel;
        builder.followUps.forEach((when, effects) -> followUps.put(when, List.copyOf(effects)));
        cues = List.copyOf(builder.cues);
        lastingCues = List.copyOf(builder.lastingCues);
        variables = List.copyOf(builder.variables);
        visibleToAll = builder.visibleToAll;
        saved = builder.saved;
        deliveredWhenSeen = builder.deliveredWhenSeen;
        longestWait = builder.longestWait;
    }

    @Override
    public boolean isInstant() {
        return instant;
    }

    @Override
    public @Nullable Magnitude duration() {
        return duration;
    }

    @Override
    public @Nullable Magnitude period() {
        return period;
    }

    @Override
    public boolean executesOnApplication() {
        return executesOnApplication;
    }

    @Override
    public boolean executesOnExpiry() {
        return executesOnExpiry;
    }

    @Override
    public boolean periodFollowsSource() {
        return periodFollowsSource;
    }

    @Override
    public boolean isRealTime() {
        return realTime;
    }

    @Override
    public Resume resume() {
        return resume;
    }

    @Override
    public @Nullable Stacking stacking() {
        return stacking;
    }

    @Override
    public List<Modifier> modifiers() {
        return modifiers;
    }

    @Override
    public List<Calculation> calculations() {
        return calculations;
    }

    @Override
    public List<Tag> tags() {
        return tags;
    }

    @Override
    public List<Tag> grantedTags() {
        return grantedTags;
    }

    @Override
    public Map<Definition, List<Integer>> grantedAbilities() {
        return grantedAbilities;
    }

    @Override
    public boolean runsOffline() {
        return runsOffline;
    }

    @Override
    public TagQuery requirement() {
        return requirement;
    }

    @Override
    public TagQuery ongoing() {
        return ongoing;
    }

    @Override
    public TagQuery removal() {
        return removal;
    }

    @Override
    public TagQuery immunity() {
        return immunity;
    }

    @Override
    public TagQuery dispel() {
        return dispel;
    }

    @Override
    public List<Effect> followUps(FollowUp when) {
        return followUps.getOrDefault(when, List.of());
    }

    @Override
    public List<Cue> cues() {
        return cues;
    }

    @Override
    public List<Cue> lastingCues() {
        return lastingCues;
    }

    @Override
    public List<Variable> variables() {
        return variables;
    }

    @Override
    public boolean isVisibleToAll() {
        return visibleToAll;
    }

    @Override
    public boolean isDeliveredWhenSeen() {
        return deliveredWhenSeen;
    }

    @Override
    public @Nullable Duration longestWait() {
        return longestWait;
    }

    @Override
    public boolean isSaved() {
        return saved;
    }

    @Override
    public List<Read> reads() {
        return Stream.concat(modifiers.stream().map(Modifier::magnitude), Stream.of(duration, period))
                .filter(Objects::nonNull)
                .flatMap(magnitude -> Read.of(magnitude).stream())
                .distinct()
                .toList();
    }

    List<Definition> dependencies() {
        List<Definition> all = new ArrayList<>();
        Stream.of(calculations, tags, grantedTags, cues, lastingCues, variables).forEach(all::addAll);
        Stream.of(requirement, ongoing, removal, immunity, dispel).forEach(query -> all.addAll(query.tags()));
        followUps.values().forEach(all::addAll);
        all.addAll(grantedAbilities.keySet());
        modifiers.forEach(modifier -> all.add(modifier.attribute()));
        reads().forEach(read -> all.add(read.subject()));
        return all;
    }

    @Override
    public String toString() {
        return SettingsText.of(this::writeTo);
    }

    void writeTo(SettingsWriter out) {
        out.put("instant", instant)
                .put("executesOnApplication", executesOnApplication)
                .put("realTime", realTime)
                .put("resume", resume.name())
                .put("calculations", calculations)
                .put("tags", tags)
                .put("grants", grantedTags)
                .put("cues", cues)
                .put("lastingCues", lastingCues)
                .put("variables", variables)
                .put("visibleToAll", visibleToAll)
                .put("saved", saved)
                .put("deliveredWhenSeen", deliveredWhenSeen);
        if (longestWait != null) {
            out.numbers().put("longestWaitNanos", longestWait.toNanos());
        }
        if (duration != null) {
            duration.writeTo(out, "duration");
        }
        if (period != null) {
            period.writeTo(out, "period");
        }
        if (stacking != null) {
            stacking.writeTo(out);
        }
        modifiers.forEach(modifier -> modifier.writeTo(out));
        grantedAbilities.forEach((ability, levels) -> {
            out.put("grantsAbility", List.of(ability)).numbers().put("levels", true);
            levels.forEach(level -> out.numbers().put("grantedLevel", level.longValue()));
        });
        if (executesOnExpiry) {
            out.put("executesOnExpiry", true);
        }
        if (periodFollowsSource) {
            out.put("periodFollowsSource", true);
        }
        if (runsOffline) {
            out.put("runsOffline", true);
        }
        requirement.writeTo(out, "requires");
        ongoing.writeTo(out, "activeWhile");
        removal.writeTo(out, "removedWhen");
        immunity.writeTo(out, "immuneTo");
        dispel.writeTo(out, "dispels");
        followUps.forEach((when, effects) -> out.put(when.name(), effects));
    }
}
