package dev.precast.examples.tools.soak;

import dev.precast.ability.AbilityListener;
import dev.precast.ability.Cosmetic;
import dev.precast.ability.Reasons;
import dev.precast.cue.CueEvent;
import dev.precast.cue.CueListener;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Counts the cues and moments that one scene plays because the server sent them, leaving out predicted ones. */
final class ShotLog implements AbilityListener, CueListener {
    final Map<Shot.At, Integer> counts = new LinkedHashMap<>();

    /** Predictions that were taken back. If one comes true after the player has lost its actor, it does not play again. */
    final Set<Shot> cancelled = new HashSet<>();

    @Override
    public void onCuePlayed(CueEvent event) {
        if (!event.isPredicted()) {
            counts.merge(new Shot.At(Shot.of(event), event.tick()), 1, Integer::sum);
        }
    }

    @Override
    public void onMoment(Cosmetic view) {
        if (!view.isPredicted()
                && !Reasons.OUT_OF_SIGHT.equals(view.reason())
                && !Reasons.REJECTED.equals(view.reason())) {
            counts.merge(new Shot.At(Shot.of(view), view.tick()), 1, Integer::sum);
        }
    }

    @Override
    public void onCueCancelled(CueEvent event) {
        cancelled.add(Shot.of(event));
    }

    @Override
    public void onMomentCancelled(Cosmetic view) {
        cancelled.add(Shot.of(view));
    }
}
