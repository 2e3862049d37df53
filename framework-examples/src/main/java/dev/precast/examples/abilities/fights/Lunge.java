package dev.precast.examples.abilities.fights;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.COASTING;
import static dev.precast.examples.abilities.Hero.HEALTH;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.VELOCITY_X;
import static dev.precast.examples.abilities.Hero.VELOCITY_Y;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.examples.abilities.Hero;

/** A rush along the aim that stops on reaching its target, and cuts it. */
public class Lunge extends Ability {
    public static final float REACH = 1;
    private static final float METRES_PER_SECOND = 20;
    private static final Effect CUT = Effect.instant("lunge.cut")
            .add(HEALTH, -30)
            .cue(Cue.named("lunge.cut"))
            .build();

    public Lunge() {
        super(named("lunge")
                .cooldown(ofMillis(600))
                .lasts(ofMillis(250))
                .on(Signal.TICK, Lunge::rush)
                .blockedBy(STUNNED)
                .owns(COASTING)
                .sees(X, Y)
                .uses(AIM, CUT));
    }

    @Override
    public void onStart(Step step) {
        step.set(VELOCITY_X, 0);
        step.set(VELOCITY_Y, 0);
    }

    // Moves before checking the reach, so that the hit shows in the same frame as the contact.
    private static void rush(Step step) {
        float stride = METRES_PER_SECOND * step.tickSeconds();
        step.set(X, step.get(X) + Hero.aimedX(step, stride));
        step.set(Y, step.get(Y) + Hero.aimedY(step, stride));

        Seen foe = step.seen(step.target());
        if (foe != null && Hero.distance(step, foe) <= REACH) {
            step.hit(foe, step.spec(CUT));
            step.complete();
        }
    }
}
