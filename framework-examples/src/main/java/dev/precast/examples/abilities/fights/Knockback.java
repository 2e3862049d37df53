package dev.precast.examples.abilities.fights;

import static dev.precast.examples.abilities.Hero.COASTING;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.VELOCITY_X;
import static dev.precast.examples.abilities.Hero.VELOCITY_Y;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.attribute.Visibility;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.EffectBuilder;
import dev.precast.examples.abilities.Hero;
import dev.precast.tag.Tag;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** A stomp that stuns everyone nearby, and throws them outwards. */
public class Knockback extends Ability {
    public static final Cue THUD = Cue.named("knockback.thud");
    private static final float RADIUS = 4;
    private static final float METRES_PER_SECOND = 8;
    private static final Tag THROWN = Tag.of("State.Thrown");
    private static final FloatVariable THROW_X = carried("throw.x");
    private static final FloatVariable THROW_Y = carried("throw.y");

    /** Lands when the victim's screen shows the stomp, so they are thrown from where they see themselves. */
    public static final Effect WHEN_SEEN = stun().deliveredWhenSeen().build();

    /** Lands sooner, and drags a running victim back to where the server had them. */
    public static final Effect AT_ONCE = stun().build();

    private final Effect stun;

    /** Takes {@link #WHEN_SEEN} or {@link #AT_ONCE}. */
    public Knockback(Effect stun) {
        super(named("knockback")
                .lasts(ofMillis(300))
                .interruptedBy(STUNNED)
                .sees(X, Y)
                .uses(stun, new Tumble(stun)));
        this.stun = stun;
    }

    @Override
    public void onComplete(Step step) {
        for (Seen victim : step.near(RADIUS)) {
            if (victim.isOwn()) {
                continue;
            }
            float scale = METRES_PER_SECOND / (float) Math.max(0.01, Hero.distance(step, victim));
            step.hit(
                    victim,
                    step.spec(stun)
                            .set(THROW_X, (victim.get(X) - step.get(X)) * scale)
                            .set(THROW_Y, (victim.get(Y) - step.get(Y)) * scale));
        }
    }

    private static EffectBuilder stun() {
        return Effect.timed("knockback.stun", ofMillis(300))
                .grants(STUNNED, COASTING, THROWN)
                .variables(THROW_X, THROW_Y)
                .cue(THUD);
    }

    private static FloatVariable carried(String name) {
        return Variable.ofFloat(name)
                .scope(Scope.EFFECT)
                .visibility(Visibility.PUBLIC)
                .build();
    }

    /** Throws the victim. The stun grants and triggers this ability, because only the victim's own step can move it. */
    private static final class Tumble extends Ability {
        Tumble(Effect stun) {
            super(named("knockback.tumble").grantedBy(THROWN).triggeredBy(GameEvent.landed(stun)));
        }

        @Override
        public void onStart(Step step) {
            step.set(VELOCITY_X, step.landing().get(THROW_X));
            step.set(VELOCITY_Y, step.landing().get(THROW_Y));
        }
    }
}
