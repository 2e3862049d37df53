package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.OUT_OF_RANGE;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static java.time.Duration.ofMillis;

import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Authority;
import dev.precast.ability.CommitPoint;
import dev.precast.ability.Step;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.shape.CastTimeAbility;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;

/** A charge-up: hold to draw, let go to shoot. It pays on release, and hurts more the longer it was held. */
public class PowerShot extends CastTimeAbility {
    private static final Effect DAMAGE = Effect.ref("power-shot.damage");
    private static final FloatVariable CHARGE =
            Variable.ofFloat("power-shot.charge").scope(Scope.EFFECT).build();
    private static final Cue TWANG = Cue.named("power-shot.twang");
    private static final float RANGE = 30;

    public PowerShot() {
        super(
                named("power-shot")
                        .commitAt(CommitPoint.RELEASE)
                        .interruptedBy(STUNNED)
                        .uses(DAMAGE, CHARGE, TWANG, OUT_OF_RANGE),
                castTime(ofMillis(800)).completesOnRelease());
    }

    @Override
    public void canActivate(ActivationCheck check) {
        Hero.requireTargetWithin(check, RANGE);
    }

    @Override
    public void onComplete(Step step) {
        step.cue(TWANG);
    }

    // The server timed the hold, so a client cannot claim a fuller charge.
    @Override
    public void onCompleteAuthority(Authority server) {
        server.spec(DAMAGE).set(CHARGE, server.progress()).applyTo(server.target());
    }
}
