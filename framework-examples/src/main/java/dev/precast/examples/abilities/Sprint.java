package dev.precast.examples.abilities;

import static dev.precast.examples.abilities.Hero.EXERTING;
import static dev.precast.examples.abilities.Hero.STAMINA;
import static dev.precast.examples.abilities.Hero.STUNNED;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Step;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.shape.ToggleAbility;

/** A toggle: faster until pressed again, or until the stamina runs out. */
public class Sprint extends ToggleAbility {
    private static final Effect FASTER = Effect.ref("sprint.speed");
    private static final Cue DUST = Cue.named("sprint.dust");

    public Sprint() {
        super(
                named("sprint")
                        .owns(EXERTING)
                        .interruptedBy(STUNNED)
                        .lastingCue(DUST)
                        .uses(FASTER),
                STAMINA,
                4,
                ofMillis(100));
    }

    // The effect removes itself when EXERTING goes, however the sprint ends.
    @Override
    public void onStart(Step step) {
        step.applyToSelf(FASTER);
    }
}
