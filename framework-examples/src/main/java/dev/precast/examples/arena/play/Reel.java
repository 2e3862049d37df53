package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Step;

/** The knockback, which a landed {@link Bash} triggers on its victim. A motion in {@link Physics} moves the fighter. */
final class Reel extends Ability {
    Reel() {
        super(named("arena.reel")
                .triggeredBy(GameEvent.landed(Effects.BASH_HIT))
                .uses(Effects.REELING));
    }

    @Override
    public void onStart(Step step) {
        step.spec(Effects.REELING)
                .set(Effects.PUSH_DIRECTION, step.landing().get(Effects.PUSH_DIRECTION))
                .applyToSelf();
    }
}
