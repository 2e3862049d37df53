package dev.precast.examples.abilities.fights;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;

import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.examples.abilities.Hero;
import dev.precast.rules.GameSystem;
import dev.precast.shape.ToggleAbility;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Payload;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/**
 * A shield that one press raises and the next press drops. The shield is an actor, so it takes a {@link Hitscan} shot
 * that was meant for its carrier. Add {@link Carry} to the rules after the movement system.
 */
public class Barrier extends ToggleAbility {
    private static final float ARM_LENGTH = 1;
    private static final Archetype SHIELD = Archetype.named("barrier.shield").build();
    private static final FloatVariable OFFSET_X =
            Variable.ofFloat("barrier.offset.x").build();
    private static final FloatVariable OFFSET_Y =
            Variable.ofFloat("barrier.offset.y").build();
    private static final ActorVariable HELD =
            Variable.ofActor("barrier.held").scope(Scope.ACTIVATION).build();

    public Barrier() {
        super(named("barrier").interruptedBy(STUNNED).uses(AIM, SHIELD, HELD));
    }

    // The id from {@code spawn} is usable at once, so the shield can be dropped before the server has confirmed it.
    @Override
    public void onStart(Step step) {
        float x = Hero.aimedX(step, ARM_LENGTH);
        float y = Hero.aimedY(step, ARM_LENGTH);
        Payload place = Payload.of(X, step.get(X) + x).with(Y, step.get(Y) + y);
        step.set(HELD, step.spawn(SHIELD, place.with(OFFSET_X, x).with(OFFSET_Y, y)));
    }

    @Override
    public void onComplete(Step step) {
        step.despawn(step.get(HELD));
    }

    @Override
    public void onInterrupt(Step step) {
        step.despawn(step.get(HELD));
    }

    /**
     * Moves the shield with its carrier. A spawn sees its owner's current position, so the shield never lags behind.
     */
    public static final class Carry extends GameSystem {
        public Carry() {
            super("barrier.carry", Sight.of(X, Y), OFFSET_X, OFFSET_Y);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(SHIELD);
        }

        @Override
        public void step(ActorStep shield) {
            Seen carrier = shield.seen(shield.owner());
            if (carrier != null) {
                shield.set(X, carrier.get(X) + shield.get(OFFSET_X));
                shield.set(Y, carrier.get(Y) + shield.get(OFFSET_Y));
            }
        }
    }
}
