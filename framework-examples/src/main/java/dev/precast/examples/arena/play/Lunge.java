package dev.precast.examples.arena.play;

import dev.precast.ability.Ability;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.shape.CastTimeAbility;
import dev.precast.shape.ChannelAbility;
import java.util.List;

/** A rush that bends towards the nearest enemy ahead, and ends in a stab. With nobody there it goes straight. */
final class Lunge extends Ability {
    static final float RANGE = 220;

    private static final Arc AHEAD = new Arc(RANGE, 1.2f);
    private static final float STAB_GAP = 12;

    Lunge() {
        super(named("arena.lunge")
                .owns(Tags.DASHING)
                .interruptedBy(Tags.STUNNED, Tags.DEAD)
                .blockedBy(Tags.DASHING, CastTimeAbility.CASTING, ChannelAbility.CHANNELING)
                .on(Signal.TICK, Lunge::chase)
                .sees(Physics.LOOKS)
                .uses(Body.RUSH_DIRECTION, Effects.LUNGE_HIT, Cues.LUNGED));
    }

    @Override
    public void onStart(Step step) {
        step.set(Body.RUSH_DIRECTION, step.get(Body.AIM));
        step.cue(Cues.LUNGED);
    }

    private static void chase(Step step) {
        List<Seen> ahead = AHEAD.enemies(step, step.get(Body.RUSH_DIRECTION));
        if (ahead.isEmpty()) {
            return;
        }
        Seen prey = ahead.get(0);
        step.set(Body.RUSH_DIRECTION, Body.direction(step, prey));
        if (Body.distance(step, prey) <= step.get(Stats.RADIUS) + prey.get(Stats.RADIUS) + STAB_GAP) {
            step.hit(prey, step.spec(Effects.LUNGE_HIT));
            step.complete();
        }
    }
}
