package game;

import static game.Hero.SPEED;
import static game.Hero.STAMINA;
import static game.Hero.STUNNED;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Step;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;

// docs:begin readme-dash
public final class Dash extends Ability {
    static final Cue WHOOSH = Cue.named("whoosh");
    static final Effect BURST =
            Effect.timed("burst", ofMillis(150)).multiply(SPEED, 4).build();

    public Dash() {
        super(named("dash")
                .cost(STAMINA, 25)
                .cooldown(ofMillis(300))
                .blockedBy(STUNNED)
                .uses(BURST, WHOOSH));
    }

    @Override
    public void onStart(Step step) { // Cost and cooldown are already paid.
        step.applyToSelf(BURST);
        step.cue(WHOOSH); // Plays once, however often this tick is replayed.
    }
}
// docs:end readme-dash
