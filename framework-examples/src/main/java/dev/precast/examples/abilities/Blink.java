package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.Charges;
import dev.precast.ability.Step;
import dev.precast.cue.Cue;
import dev.precast.shape.ChargesAbility;

/** Charges: a short teleport with three uses, which come back one by one. */
public class Blink extends ChargesAbility {
    public static final float METRES = 3;
    private static final Cue POP = Cue.named("blink.pop");

    public Blink() {
        super(named("blink").blockedBy(STUNNED).uses(AIM, POP), Charges.of(3, ofSeconds(1)));
    }

    @Override
    public void onStart(Step step) {
        step.set(X, step.get(X) + Hero.aimedX(step, METRES));
        step.set(Y, step.get(Y) + Hero.aimedY(step, METRES));
        step.markTeleported();
        step.cue(POP);
    }
}
