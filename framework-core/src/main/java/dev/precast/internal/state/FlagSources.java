package dev.precast.internal.state;

import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Layout;
import java.util.Arrays;

/**
 * Computes an actor's flags (its tags and lasting cues) from its loose tags, effects and abilities, for one audience.
 */
public final class FlagSources {
    private FlagSources() {}

    /** Writes all the flag words into an array, starting at {@code at}. */
    public static void collect(ActorState state, Audience audience, long[] into, int at) {
        collectExceptAbilities(state, audience, into, at);
        for (int row = 0; row < state.abilities.count(); row++) {
            if (state.abilities.isActive(row)) {
                give(state.abilities.phase(row).flags.seenBy(audience), into, at);
            }
        }
    }

    public static void collectExceptAbilities(ActorState state, Audience audience, long[] into, int at) {
        Layout layout = state.layout;
        Arrays.fill(into, at, at + layout.head.flagWords, 0);
        for (int word = 0; word < layout.head.flagWords; word++) {
            for (long loose = state.head[layout.head.looseTags + word]; loose != 0; loose &= loose - 1) {
                give(
                        layout.tags
                                .at(word * 64 + Long.numberOfTrailingZeros(loose))
                                .flags
                                .seenBy(audience),
                        into,
                        at);
            }
        }
        EffectRows effects = state.effects;
        for (int row = 0; row < effects.count(); row++) {
            if (effects.holds(row, layout.cooldown)) {
                give(layout.tags.at(effects.tag(row, 0)).flags.seenBy(audience), into, at);
            } else if (effects.isInForce(row)) {
                give(effects.info(row).flags.seenBy(audience), into, at);
            }
        }
    }

    private static void give(int[] flags, long[] into, int at) {
        for (int flag : flags) {
            into[at + (flag >>> 6)] |= 1L << flag;
        }
    }
}
