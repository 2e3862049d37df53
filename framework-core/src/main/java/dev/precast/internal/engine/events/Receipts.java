package dev.precast.internal.engine.events;

import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.internal.engine.context.Applied;
import dev.precast.internal.engine.context.ExecutionChanges;
import dev.precast.internal.layout.EffectInfo;
import dev.precast.internal.state.ActorState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Records the attribute changes that hits really make, so that their verdicts can report them. */
public final class Receipts {
    /** What one hit did to its victim as it landed: its effect's first execution, and those of the follow-ups on application. */
    public static final class Receipt {
        private final ActorState victim;
        private final EffectInfo effect;

        /** Whether the effect itself has executed. */
        public boolean hasExecuted;

        public List<Applied> applied = List.of();

        private Receipt(ActorState victim, EffectInfo effect) {
            this.victim = victim;
            this.effect = effect;
        }

        private boolean isFollowedBy(EffectInfo other) {
            List<EffectInfo> reached = new ArrayList<>(List.of(effect));
            for (int i = 0; i < reached.size(); i++) {
                for (Effect followUp : reached.get(i).traits.followUps(FollowUp.ON_APPLICATION)) {
                    EffectInfo next = victim.layout.effects.get(followUp);
                    if (!reached.contains(next)) {
                        reached.add(next);
                    }
                }
            }
            return reached.indexOf(other) > 0;
        }

        private void add(List<Applied> changes) {
            Map<Integer, Float> sums = new LinkedHashMap<>();
            applied.forEach(change -> sums.put(change.attribute(), change.amount()));
            changes.forEach(change -> sums.merge(change.attribute(), change.amount(), Receipt::finiteSum));
            applied = new ArrayList<>();
            sums.forEach((attribute, amount) -> applied.add(new Applied(attribute, amount)));
        }

        private static float finiteSum(float first, float second) {
            return Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, first + second));
        }
    }

    private final List<Receipt> open = new ArrayList<>();

    public Receipts() {}

    public Receipt open(ActorState victim, int effect) {
        open.add(new Receipt(victim, victim.layout.effects.at(effect)));
        return open.get(open.size() - 1);
    }

    public void close(Receipt receipt) {
        open.remove(receipt);
    }

    public boolean isEmpty() {
        return open.isEmpty();
    }

    public void record(ActorState state, EffectInfo effect, ExecutionChanges changes) {
        for (int i = open.size() - 1; i >= 0; i--) {
            Receipt receipt = open.get(i);
            boolean isOwn = receipt.effect == effect && !receipt.hasExecuted;
            if (receipt.victim == state && (isOwn || receipt.isFollowedBy(effect))) {
                receipt.hasExecuted |= isOwn;
                receipt.add(changes.publicChanges(state.layout));
                return;
            }
        }
    }
}
