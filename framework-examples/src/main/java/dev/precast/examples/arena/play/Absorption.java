package dev.precast.examples.arena.play;

import dev.precast.ability.Actor;
import dev.precast.ability.Execution;
import dev.precast.ability.ExecutionHook;
import dev.precast.variable.Payload;

/** The first stage of the damage pipeline: the dead and the protected take nothing, and a shield takes what it can. */
final class Absorption extends ExecutionHook {
    Absorption() {
        super("arena.absorption", Stats.DAMAGE);
    }

    // docs:begin arena-absorption
    @Override
    public void before(Execution hit) {
        Actor victim = hit.target();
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
    // docs:end arena-absorption
}
