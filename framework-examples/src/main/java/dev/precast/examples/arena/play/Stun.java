package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.AbilityBuilder;
import dev.precast.ability.ActivationCheck;
import dev.precast.actor.ActorView;

/** Checks the stun's target. The server checks again at the end of the cast, so the target can get away. */
final class Stun extends Ability {
    Stun(AbilityBuilder settings) {
        super(settings.uses(Tags.NO_TARGET, Tags.OUT_OF_RANGE, Tags.BEHIND_WALL, Tags.IMMUNE));
    }

    @Override
    public void canActivate(ActivationCheck check) {
        ActorView target = check.target();
        if (target == null || !Fighters.isEnemy(check.actor().id(), target)) {
            check.refuse(Tags.NO_TARGET);
        } else if (Body.distance(check.actor(), target) > check.number("range")) {
            check.refuse(Tags.OUT_OF_RANGE);
        } else if (!Field.isClearBetween(check.scene(), check.actor(), target)) {
            check.refuse(Tags.BEHIND_WALL);
        } else if (target.has(Tags.STUNNED) || target.has(Tags.UNSTOPPABLE) || target.has(Tags.PROTECTED)) {
            check.refuse(Tags.IMMUNE);
        }
    }
}
