package dev.precast.examples.abilities.shared;

import static dev.precast.examples.abilities.shared.Body.HEALTH;
import static dev.precast.examples.abilities.shared.Body.ROOTED;
import static dev.precast.examples.abilities.shared.Body.STUNNED;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;
import static dev.precast.examples.abilities.shared.Shove.SHOVE_X;
import static dev.precast.examples.abilities.shared.Shove.SHOVE_Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;

/** A slow swing that wounds, stuns and throws everyone in reach. */
public final class Haymaker extends Ability {
    public static final float REACH = 2.5f;
    public static final Cue THUD = Cue.named("haymaker.thud");
    private static final Effect WOUND =
            Effect.instant("haymaker.wound").add(HEALTH, -20).build();
    private static final Effect BLOW = Effect.timed("haymaker.blow", ofMillis(300))
            .grants(STUNNED)
            .variables(SHOVE_X, SHOVE_Y)
            .followUp(FollowUp.ON_APPLICATION, WOUND)
            .cue(THUD)
            .build();

    public static final Ability SWING = new Haymaker();
    public static final Ability THROWN = new Shove(BLOW);

    private Haymaker() {
        super(named("haymaker")
                .lasts(ofMillis(400))
                .owns(ROOTED)
                .interruptedBy(STUNNED)
                .sees(X, Y)
                .uses(BLOW));
    }

    @Override
    public void onComplete(Step step) {
        for (Seen victim : step.near(REACH)) {
            Shove.hit(step, victim, BLOW, 8);
        }
    }
}
