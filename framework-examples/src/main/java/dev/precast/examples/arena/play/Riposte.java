package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;

/** What a raised parry does to a bash or a lunge: turns it away, and stuns the attacker. */
final class Riposte extends Ability {
    Riposte() {
        super(named("arena.riposte")
                .triggeredBy(GameEvent.incoming(Effects.BASH_HIT), GameEvent.incoming(Effects.LUNGE_HIT))
                .requires(Tags.PARRYING)
                .sees()
                .uses(Effects.STUNNED, Cues.PARRIED));
    }

    @Override
    public void onStart(Step step) {
        step.landing().refuse();
        step.cue(Cues.PARRIED);
        Seen attacker = step.seen(step.target());
        if (attacker != null) {
            step.hit(attacker, step.spec(Effects.STUNNED));
        }
    }
}
