package dev.precast.internal.state;

import dev.precast.internal.layout.AbilityInfo;
import dev.precast.internal.layout.Ints;
import dev.precast.internal.layout.Layout;

/**
 * Says which cooldowns are an ability's. Dots in names put {@code Cooldown.attack.heavy} under {@code Cooldown.attack},
 * but the abilities {@code attack.heavy} and {@code attack} do not share a cooldown.
 */
public final class CooldownTags {
    private CooldownTags() {}

    /** Whether a row holds a cooldown that the ability waits for through one of its cooldown tags. */
    public static boolean covers(ActorState state, int row, AbilityInfo ability, int tag) {
        if (!state.effects.isCooldown(row, tag)) {
            return false;
        }
        int running = state.effects.tag(row, 0);
        return running == tag || !isOwn(state.layout, ability, tag) || !isOwnOfAny(state.layout, running);
    }

    /**
     * For a cooldown tag that the actor has: whether it blocks this ability. It does not if its only source is another
     * ability's own cooldown.
     */
    public static boolean holdBack(ActorState state, AbilityInfo ability, int tag) {
        EffectRows rows = state.effects;
        boolean anothers = false;
        for (int row = 0; row < rows.count(); row++) {
            if (covers(state, row, ability, tag)
                    || (rows.isInForce(row) && Ints.contains(rows.info(row).flags.all, tag))) {
                return true;
            }
            anothers |= rows.isCooldown(row, tag);
        }
        return !anothers || state.hasLooseTag(tag);
    }

    private static boolean isOwn(Layout layout, AbilityInfo ability, int tag) {
        return layout.tags.at(tag).definition.equals(ability.definition.cooldownTag());
    }

    private static boolean isOwnOfAny(Layout layout, int tag) {
        for (int i = 0; i < layout.abilities.size(); i++) {
            if (isOwn(layout, layout.abilities.at(i), tag)) {
                return true;
            }
        }
        return false;
    }
}
