package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.STUNNED;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Authority;
import dev.precast.ability.Step;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.shape.ComboAbility;
import java.util.List;

/** A combo: one key for three swings. A press inside the window cuts the swing short and starts the next. */
public class SwordCombo extends ComboAbility {
    private static final Ability SLASH = new Swing("slash", Effect.ref("sword.cut"));
    private static final Ability BACKSLASH = new Swing("backslash", Effect.ref("sword.cut"));
    private static final Ability THRUST = new Swing("thrust", Effect.ref("sword.stab"));
    public static final List<Ability> SWINGS = List.of(SLASH, BACKSLASH, THRUST);

    public SwordCombo() {
        super(
                named("sword-combo").interruptedBy(STUNNED),
                startingWith(SLASH)
                        .then(BACKSLASH, ofMillis(200), ofMillis(350))
                        .then(THRUST, ofMillis(200), ofMillis(350)));
    }

    /** One swing of the combo. It is an ordinary ability, with its own cost. */
    private static final class Swing extends Ability {
        private static final Cue SWISH = Cue.named("sword.swish");
        private static final float REACH = 2;
        private final Effect damage;

        Swing(String name, Effect damage) {
            super(named(name).uses(damage, SWISH));
            this.damage = damage;
        }

        @Override
        public void onStart(Step step) {
            step.cue(SWISH);
        }

        @Override
        public void onStartAuthority(Authority server) {
            Actor target = server.world().find(server.target());
            if (target != null && Hero.distance(server.actor(), target) <= REACH) {
                server.spec(damage).applyTo(target.id());
            }
        }
    }
}
