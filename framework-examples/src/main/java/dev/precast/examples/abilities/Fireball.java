package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.OUT_OF_RANGE;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static java.time.Duration.ofSeconds;

import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Authority;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Cosmetic;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.shape.CastTimeAbility;

/** A cast: it winds up, pays when it completes, and then damages its target. A stun interrupts it for free. */
public class Fireball extends CastTimeAbility {
    private static final Effect DAMAGE = Effect.ref("fireball.damage");
    private static final Cue GLOW = Cue.named("fireball.glow");
    private static final float RANGE = 30;

    public Fireball() {
        super(
                named("fireball")
                        .commitAt(CommitPoint.COMPLETION)
                        .interruptedBy(STUNNED)
                        .lastingCue(GLOW)
                        .uses(DAMAGE, OUT_OF_RANGE),
                castTime(ofSeconds(1)));
    }

    @Override
    public void canActivate(ActivationCheck check) {
        Hero.requireTargetWithin(check, RANGE);
    }

    // Damage to others is never predicted. This runs on the server, exactly once.
    @Override
    public void onCompleteAuthority(Authority server) {
        server.spec(DAMAGE).applyTo(server.target());
    }

    @Override
    public void onCompleteCosmetic(Cosmetic view) {
        view.presenter(Animator.class).ifPresent(animator -> animator.play(view.actor(), "throw"));
    }

    @Override
    public void onInterruptCosmetic(Cosmetic view) {
        view.presenter(Animator.class).ifPresent(animator -> animator.play(view.actor(), "fizzle"));
    }
}
