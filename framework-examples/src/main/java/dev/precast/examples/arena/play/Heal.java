package dev.precast.examples.arena.play;

import static java.time.Duration.ofMillis;

import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Step;
import dev.precast.shape.ChannelAbility;
import dev.precast.variable.Payload;

/** Heals while held and standing still. It touches only its own actor, so all of it is predicted. */
final class Heal extends ChannelAbility {
    Heal() {
        super(
                named("arena.heal")
                        .tags(Tags.SPELL)
                        .interruptedBy(Tags.STUNNED, Tags.DEAD)
                        .uses(Effects.MEND, Cues.HEALED, Cues.AMOUNT, Tags.UNHURT),
                pulseEvery(ofMillis(250)).breaksOnMovement(Body.X, Body.Y));
    }

    @Override
    public void canActivate(ActivationCheck check) {
        if (Fighters.healthShare(check.actor()) >= 1) {
            check.refuse(Tags.UNHURT);
        }
    }

    @Override
    public void onPulse(Step step) {
        float before = step.get(Stats.HEALTH);
        step.applyToSelf(Effects.MEND);
        step.cue(Cues.HEALED, Payload.of(Cues.AMOUNT, step.get(Stats.HEALTH) - before));
        if (Fighters.healthShare(step) >= 1) {
            step.complete();
        }
    }
}
