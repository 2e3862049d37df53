package dev.precast.internal.engine;

import dev.precast.id.Definition;
import dev.precast.internal.engine.effects.Retuning;
import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.AttributeInfo;
import dev.precast.internal.layout.Ints;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.tag.Tag;
import dev.precast.tag.TagQuery;
import dev.precast.tag.Tagged;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Chooses what an actor keeps through a respawn. */
final class Survivors {
    /** The effects and grants that stay, which its archetype must not give again. */
    final Set<Definition> kept = new HashSet<>();

    /** The grants that stay, with their levels. They are given anew, so that passive abilities start again. */
    final Map<AbilityInfo, Integer> grants = new LinkedHashMap<>();

    private final Layout layout;
    private final TagQuery query;

    /** Removes every effect and ability row that the query does not keep. No ability may be running. */
    Survivors(ActorState state, TagQuery query, long now) {
        layout = state.layout;
        this.query = query;
        ActorState before = new ActorState(layout);
        before.copyFrom(state);
        state.clearRows();
        for (int row = 0; row < before.effects.count(); row++) {
            if (before.effects.isUsed(row) && query.matches(labelsOf(before.effects, row))) {
                state.effects.copyRow(row, before.effects, row);
                kept.add(before.effects.info(row).definition);
            }
        }
        for (int row = 0; row < before.abilities.count(); row++) {
            keepCharges(state.abilities, before.abilities, row, now);
            keepGrant(before, row);
        }
    }

    private void keepCharges(AbilityRows rows, AbilityRows before, int row, long now) {
        AbilityInfo ability = before.info(row);
        Tagged labels = tag -> ability.definition.cooldownTag().matches(tag) || hasLabel(ability, tag);
        if (before.chargesUsed(row) > 0 && query.matches(labels)) {
            int added = rows.count();
            rows.copyRow(added, before, row);
            rows.setGrant(added, 0, false);
            rows.setLevelByEffects(added, 0);
            rows.setNextPulse(added, 0);
            rows.setReady(added, now);
        }
    }

    private void keepGrant(ActorState before, int row) {
        AbilityInfo ability = before.abilities.info(row);
        int level = before.abilities.explicitLevel(row);
        if (level > 0
                && !Retuning.hasStartingLevel(before.abilities, row, before.archetype().numbers)
                && query.matches(tag -> hasLabel(ability, tag))) {
            grants.put(ability, level);
            kept.add(ability.definition);
        }
    }

    /**
     * Whether an attribute keeps its base value. One without labels is kept only by {@code ALWAYS}, and only if it is
     * no pool. Otherwise a query such as "no debuff" would keep a dead hero's health of zero.
     */
    boolean keepsBase(ActorState state, AttributeInfo attribute) {
        List<Tag> labels = attribute.definition.tags();
        return state.isWritten(attribute)
                && (labels.isEmpty()
                        ? query == TagQuery.ALWAYS && !isPool(state, attribute)
                        : query.matches(tag -> labels.stream().anyMatch(label -> label.matches(tag))));
    }

    private boolean isPool(ActorState state, AttributeInfo attribute) {
        return attribute.max != null
                || Retuning.startingBase(state, attribute) >= attribute.numbers.max
                || layout.attributes.all().stream()
                        .anyMatch(meta -> Arrays.asList(meta.route).contains(attribute));
    }

    private Tagged labelsOf(EffectRows rows, int row) {
        boolean hasAbility = rows.holds(row, layout.cooldown) && rows.ability(row) >= 0;
        return tag -> rows.hasLabel(row, layout.tags.get(tag).index)
                || (hasAbility && hasLabel(layout.abilities.at(rows.ability(row)), tag));
    }

    private boolean hasLabel(AbilityInfo ability, Tag tag) {
        return Ints.contains(ability.labels, layout.tags.get(tag).index);
    }
}
