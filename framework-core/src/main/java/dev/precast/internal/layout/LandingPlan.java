package dev.precast.internal.layout;

import dev.precast.effect.FollowUp;
import dev.precast.effect.internal.Read;
import dev.precast.variable.Variable;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * How much of a {@code deliveredWhenSeen} effect the victim's client predicts. The effect and its follow-ups on
 * application are predicted all together or not at all, which keeps their order. Both machines compute the amounts as
 * the effect lands, so the victim is sent the values that those amounts read.
 *
 * @param isPredictedInFull whether executions and follow-ups are predicted, and not only the effect's arrival
 * @param leavesWorkToServer whether the server has more to do on the victim once all actors have stepped
 * @param sentInputs one bit for each of the effect's inputs that the victim needs for the landing
 */
public record LandingPlan(boolean isPredictedInFull, boolean leavesWorkToServer, long sentInputs) {
    static final LandingPlan ON_SERVER = new LandingPlan(false, true, 0);

    static LandingPlan of(EffectInfo effect, Layout layout) {
        if (!effect.traits.isDeliveredWhenSeen() || effect.hidesAmountsWhileWaiting) {
            return ON_SERVER;
        }
        long needed = 0;
        boolean leavesWork = false;
        for (EffectInfo member : withFollowUps(effect, layout)) {
            if (!member.instant && member.traits.executesOnApplication()) {
                return ON_SERVER;
            }
            // A lasting effect either arrives with its amounts, or reads only values that its target is sent anyway.
            if (member != effect || effect.instant || isOwnFollowUp(effect, layout)) {
                if (member.appliesOnServer) {
                    return ON_SERVER;
                }
                needed |= inputsOf(member, effect, layout);
            }
            leavesWork |= member.instant ? hasHooksThatClientsKnow(member, layout) : mayOverflowIntoFollowUps(member);
        }
        for (int i = 0; i < effect.inputs.length; i++) {
            if ((needed >>> i & 1) != 0 && !Audience.victimMayLearn(effect.inputs[i].subject())) {
                return ON_SERVER;
            }
        }
        return new LandingPlan(true, leavesWork, needed);
    }

    private static boolean hasHooksThatClientsKnow(EffectInfo effect, Layout layout) {
        return !Arrays.stream(effect.serverHooks).allMatch(layout.rules::isServerOnly);
    }

    private static boolean mayOverflowIntoFollowUps(EffectInfo effect) {
        return effect.traits.stacking() != null
                && !(effect.traits.followUps(FollowUp.ON_OVERFLOW).isEmpty()
                        && effect.traits.followUps(FollowUp.ON_EARLY_REMOVAL).isEmpty());
    }

    private static Set<EffectInfo> withFollowUps(EffectInfo effect, Layout layout) {
        Set<EffectInfo> family = new LinkedHashSet<>();
        for (Deque<EffectInfo> queue = new ArrayDeque<>(List.of(effect)); !queue.isEmpty(); ) {
            EffectInfo member = queue.remove();
            if (family.add(member)) {
                member.traits.followUps(FollowUp.ON_APPLICATION).forEach(next -> queue.add(layout.effects.get(next)));
            }
        }
        return family;
    }

    private static boolean isOwnFollowUp(EffectInfo effect, Layout layout) {
        return withFollowUps(effect, layout).stream()
                .anyMatch(member ->
                        member.traits.followUps(FollowUp.ON_APPLICATION).contains(effect.definition));
    }

    /**
     * The inputs of the waiting effect that one effect of the landing needs: its formulas read them, or its instance
     * shows them to the target.
     */
    private static long inputsOf(EffectInfo member, EffectInfo waiting, Layout layout) {
        long bits = 0;
        for (Read read : EffectInfo.readsOf(member.definition, layout.rules).toList()) {
            if (read.isFromSource() || read.subject() instanceof Variable) {
                bits |= 1L << waiting.input(read.subject(), read.isBase());
            }
        }
        for (EffectInfo.Input input : member.inputs) {
            if (!member.instant && input.neededByTarget() && Audience.OWNER.sees(input.subject())) {
                bits |= 1L << waiting.input(input.subject().definition, input.base());
            }
        }
        return bits;
    }

    boolean sends(int input) {
        return (sentInputs >>> input & 1) != 0;
    }
}
