package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.COASTING;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.VELOCITY_X;
import static dev.precast.examples.abilities.Hero.X;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Step;
import dev.precast.cue.Cue;
import dev.precast.rules.GameSystem;
import dev.precast.tag.Tag;

/** A jump that clears a pit. If the server rejects it, the replay runs on along the ground, and the player falls. */
public class Jump extends Ability {
    public static final Cue HOP = Cue.named("jump.hop");
    public static final Cue FALL = Cue.named("jump.fall");
    private static final Tag AIRBORNE = Tag.of("State.Airborne");

    public Jump() {
        super(named("jump").blockedBy(STUNNED).owns(AIRBORNE, COASTING).uses(HOP));
    }

    @Override
    public void onStart(Step step) {
        step.cue(HOP);
    }

    /** The map, given to the world and to each client as their data: a trench from one x to another. */
    public record Pit(float from, float to) {
        /** Whether there is no ground at this x. */
        public boolean contains(float x) {
            return from < x && x < to;
        }

        /** Where someone who fell in at this velocity tries again. */
        public float restart(float velocityX) {
            return velocityX > 0 ? from - 3 : to + 3;
        }
    }

    /** Add it to the rules after {@link Movement}. */
    public static final class Falling extends GameSystem {
        public Falling() {
            super("falling", AIRBORNE, FALL);
        }

        @Override
        public void step(ActorStep step) {
            Pit pit = step.data(Pit.class);
            if (!step.has(AIRBORNE) && pit.contains(step.get(X))) {
                step.set(X, pit.restart(step.get(VELOCITY_X)));
                step.markTeleported();
                step.cue(FALL);
            }
        }
    }
}
