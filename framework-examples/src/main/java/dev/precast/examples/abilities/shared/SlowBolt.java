package dev.precast.examples.abilities.shared;

import static dev.precast.examples.abilities.shared.Body.HEALTH;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_X;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Sight;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.examples.abilities.Hero;
import dev.precast.rules.GameSystem;
import dev.precast.variable.Payload;

/** A bolt that is slow enough to step aside from. It is shared because its shooter is. */
public final class SlowBolt extends Ability {
    public static final float RADIUS = 0.6f;
    public static final Cue SCORCH = Cue.named("slow-bolt.scorch");
    public static final Archetype BOLT =
            Archetype.named("slow-bolt").lifespan(ofMillis(1400)).build();
    private static final float METRES_PER_SECOND = 8;
    private static final Effect BURN =
            Effect.instant("slow-bolt.burn").add(HEALTH, -20).cue(SCORCH).build();

    public static final Ability SHOOT = new SlowBolt();

    private SlowBolt() {
        super(named("shoot").cooldown(ofMillis(1500)).uses(Hero.AIM, BOLT));
    }

    @Override
    public void onStart(Step step) {
        step.spawn(
                BOLT,
                Payload.of(X, step.get(X))
                        .with(Y, step.get(Y))
                        .with(VELOCITY_X, Hero.aimedX(step, METRES_PER_SECOND))
                        .with(VELOCITY_Y, Hero.aimedY(step, METRES_PER_SECOND)));
    }

    public static final class Flight extends GameSystem {
        public Flight() {
            super("slow-bolt.flight", Sight.of(X, Y), VELOCITY_X, VELOCITY_Y, BURN);
        }

        @Override
        public boolean runsOn(Archetype archetype) {
            return archetype.equals(BOLT);
        }

        @Override
        public void step(ActorStep bolt) {
            bolt.set(X, bolt.get(X) + bolt.get(VELOCITY_X) * bolt.tickSeconds());
            bolt.set(Y, bolt.get(Y) + bolt.get(VELOCITY_Y) * bolt.tickSeconds());
            for (Seen victim : bolt.near(RADIUS)) {
                if (!victim.isOwn() && !victim.archetype().equals(BOLT)) {
                    bolt.hit(victim, bolt.spec(BURN));
                    bolt.despawn(bolt.id());
                    return;
                }
            }
        }
    }
}
