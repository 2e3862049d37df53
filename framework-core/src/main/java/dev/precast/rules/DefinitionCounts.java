package dev.precast.rules;

import dev.precast.ability.Ability;
import dev.precast.ability.GlobalCooldown;
import dev.precast.ability.Reasons;
import dev.precast.ability.internal.Cost;
import dev.precast.attribute.Attribute;
import dev.precast.effect.Effect;
import dev.precast.id.Definition;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import dev.precast.tag.Tag;
import dev.precast.variable.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Limits a game to {@link Rules#MAX_DEFINITIONS} of each kind. Definitions that the library adds by itself do not
 * count.
 */
final class DefinitionCounts {
    private DefinitionCounts() {}

    static void check(Set<Definition> definitions, Problems problems) {
        Set<Definition> unasked = unasked(definitions);
        Map<String, Integer> counts = new HashMap<>();
        for (Definition definition : definitions) {
            if (!unasked.contains(definition)
                    && counts.merge(definition.kind(), 1, Integer::sum) == Rules.MAX_DEFINITIONS + 1) {
                problems.add(
                        definition, "is one too many: rules hold at most " + Rules.MAX_DEFINITIONS + " of a kind.");
            }
        }
    }

    /** The library's own definitions, the tags that it makes for abilities and costs, and the parents of tags. */
    private static Set<Definition> unasked(Set<Definition> definitions) {
        Set<Definition> unasked = new HashSet<>(Reasons.ALL);
        unasked.addAll(Set.of(Effect.COOLDOWN, GlobalCooldown.TAG, CastTimeAbility.CASTING, ChannelAbility.CHANNELING));
        for (Definition definition : definitions) {
            if (definition instanceof Tag) {
                unasked.addAll(definition.dependencies());
            } else if (definition instanceof Ability ability) {
                unasked.add(ability.cooldownTag());
            } else if (definition instanceof Attribute
                    || (definition instanceof Variable && definition.name().length() <= Cost.MAX_POOL_NAME_LENGTH)) {
                unasked.add(Reasons.shortOf(definition));
            }
        }
        return unasked;
    }
}
