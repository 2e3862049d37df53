package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.COASTING;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.VELOCITY_X;
import static dev.precast.examples.abilities.Hero.VELOCITY_Y;

import dev.precast.ability.Ability;
import dev.precast.ability.Step;
import dev.precast.cue.Cue;

/** A plain ability: a burst of speed along the aim. {@code dash.json} has its cost, cooldown and length. */
public class Dash extends Ability {
    public static final Cue WHOOSH = Cue.named("dash.whoosh");
    public static final float METRES_PER_SECOND = 20;

    public Dash() {
        super(named("dash").blockedBy(STUNNED).owns(COASTING).uses(AIM, WHOOSH));
    }

    // Runs on the client at the press, on the server, and in every replay. The cue still plays once.
    @Override
    public void onStart(Step step) {
        step.set(VELOCITY_X, Hero.aimedX(step, METRES_PER_SECOND));
        step.set(VELOCITY_Y, Hero.aimedY(step, METRES_PER_SECOND));
        step.cue(WHOOSH);
    }
}
