package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.OUT_OF_RANGE;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.ActivationCheck;
import dev.precast.ability.Authority;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.shape.ChannelAbility;

/** A channel: heals its target while held. It breaks when the healer moves, or the target leaves its range. */
public class Mend extends ChannelAbility {
    private static final Effect HEAL = Effect.ref("mend.heal");
    private static final Cue BEAM = Cue.named("mend.beam");
    private static final float RANGE = 10;

    public Mend() {
        super(
                named("mend").interruptedBy(STUNNED).lastingCue(BEAM).uses(HEAL, OUT_OF_RANGE),
                pulseEvery(ofMillis(250)).breaksOnMovement(X, Y));
    }

    // The server checks this again at each pulse.
    @Override
    public void canActivate(ActivationCheck check) {
        Hero.requireTargetWithin(check, RANGE);
    }

    @Override
    public void onPulseAuthority(Authority server) {
        server.spec(HEAL).applyTo(server.target());
    }
}
