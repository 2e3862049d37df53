package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.Step;

/** Puts up a shield, which {@link Absorption} wears down. */
final class Shield extends Ability {
    Shield() {
        super(named("arena.shield").blockedBy(Tags.STUNNED, Tags.DEAD).uses(Effects.SHIELDED, Effects.SHIELD_LEFT));
    }

    @Override
    public void onStart(Step step) {
        step.spec(Effects.SHIELDED)
                .set(Effects.SHIELD_LEFT, step.get(Stats.SHIELD_STRENGTH))
                .applyToSelf();
    }
}
