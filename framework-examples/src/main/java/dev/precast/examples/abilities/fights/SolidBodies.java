package dev.precast.examples.abilities.fights;

import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.examples.abilities.Hero;
import dev.precast.rules.GameSystem;
import dev.precast.variable.BooleanVariable;
import dev.precast.variable.Variable;

/** Keeps heroes from walking through each other. Add it to the rules after the movement. */
public final class SolidBodies extends GameSystem {
    public static final float WIDTH = 1;

    /** For the animation: whether the hero is up against another. */
    public static final BooleanVariable BLOCKED = Variable.ofBoolean("blocked").build();

    public SolidBodies() {
        super("solid-bodies", Sight.of(X, Y), BLOCKED);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return archetype.equals(Hero.ARCHETYPE);
    }

    // A step can move only its own actor. The other hero is pushed out in its own step.
    @Override
    public void step(ActorStep step) {
        step.set(BLOCKED, false);
        for (Seen body : step.near(WIDTH)) {
            float apart = (float) Hero.distance(step, body);
            if (body.archetype().equals(Hero.ARCHETYPE) && apart > 0 && apart < WIDTH) {
                step.set(X, body.get(X) + (step.get(X) - body.get(X)) * WIDTH / apart);
                step.set(Y, body.get(Y) + (step.get(Y) - body.get(Y)) * WIDTH / apart);
                step.set(BLOCKED, true);
            }
        }
    }
}
