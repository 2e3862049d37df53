package dev.precast.examples.abilities.shared;

import static dev.precast.examples.abilities.shared.Body.VELOCITY_X;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.attribute.Visibility;
import dev.precast.effect.Effect;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/**
 * A step can change only its own actor. So a blow carries a velocity, and this ability runs on the victim to apply it.
 */
// docs:begin shared-shove
public final class Shove extends Ability {
    public static final FloatVariable SHOVE_X = Variable.ofFloat("shove.x")
            .scope(Scope.EFFECT)
            .visibility(Visibility.PUBLIC)
            .build();
    public static final FloatVariable SHOVE_Y = Variable.ofFloat("shove.y")
            .scope(Scope.EFFECT)
            .visibility(Visibility.PUBLIC)
            .build();

    /** The victim's ability. It starts when this effect lands on the victim. */
    public Shove(Effect blow) {
        super(named(blow.name() + ".shove").triggeredBy(GameEvent.landed(blow)).uses(VELOCITY_X, VELOCITY_Y));
    }

    /** For the attacker: hits the victim, and sends it straight away at this many metres a second. */
    public static void hit(Step step, Seen victim, Effect blow, float speed) {
        float x = victim.get(X) - step.get(X);
        float y = victim.get(Y) - step.get(Y);
        float scale = speed / Math.max(0.01f, (float) Math.sqrt(x * x + y * y));
        step.hit(victim, step.spec(blow).set(SHOVE_X, x * scale).set(SHOVE_Y, y * scale));
    }

    @Override
    public void onStart(Step step) {
        step.set(VELOCITY_X, step.landing().get(SHOVE_X));
        step.set(VELOCITY_Y, step.landing().get(SHOVE_Y));
    }
}
// docs:end shared-shove
