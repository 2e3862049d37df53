package dev.precast.examples.arena.play;

import dev.precast.ability.PredictedExecution;
import dev.precast.ability.PredictedHook;
import dev.precast.actor.ActorEditor;
import dev.precast.variable.Payload;

/**
 * The first stage of the damage pipeline. Dead and protected fighters take no damage, and a shield absorbs what it can.
 */
final class Absorption extends PredictedHook {
    Absorption() {
        super("arena.absorption", Stats.DAMAGE);
    }

    @Override
    public void before(PredictedExecution hit) {
        ActorEditor victim = hit.target();
        if (victim.has(Tags.DEAD) || victim.has(Tags.PROTECTED)) {
            hit.veto();
            return;
        }
        float damage = hit.amount(Stats.DAMAGE);
        float absorbed = hit.consume(Effects.SHIELDED, Effects.SHIELD_LEFT, damage);
        if (absorbed > 0) {
            hit.setAmount(Stats.DAMAGE, damage - absorbed);
            victim.cue(Cues.ABSORBED, Payload.of(Cues.AMOUNT, absorbed));
        }
    }
}
