package dev.precast.examples.abilities.shared;

import static dev.precast.examples.abilities.shared.Body.HEALTH;
import static dev.precast.examples.abilities.shared.Body.ROOTED;
import static dev.precast.examples.abilities.shared.Body.STUNNED;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_X;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;
import static dev.precast.examples.abilities.shared.Shove.SHOVE_X;
import static dev.precast.examples.abilities.shared.Shove.SHOVE_Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.GameEvent;
import dev.precast.ability.Phase;
import dev.precast.ability.Signal;
import dev.precast.ability.Step;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.effect.FollowUp;
import dev.precast.tag.Tag;
import dev.precast.variable.ActorVariable;
import dev.precast.variable.Scope;
import dev.precast.variable.Variable;
import java.util.List;

/** Seizes the nearest body, carries it for 800 ms and throws it. */
public final class Grab {
    public static final float REACH = 2;
    public static final Cue GRUNT = Cue.named("grab.grunt");
    private static final float ARM = 0.8f;
    private static final Tag HELD = Tag.of("State.Held");
    private static final ActorVariable PARTNER =
            Variable.ofActor("grab.partner").scope(Scope.ACTIVATION).build();
    private static final Effect BRUISE =
            Effect.instant("grab.bruise").add(HEALTH, -10).build();
    private static final Effect HOLD = Effect.timed("grab.hold", ofMillis(800))
            .grants(STUNNED, HELD)
            .followUp(FollowUp.ON_APPLICATION, BRUISE)
            .cue(GRUNT)
            .build();
    private static final Effect THROW = Effect.timed("grab.throw", ofMillis(300))
            .grants(STUNNED)
            .variables(SHOVE_X, SHOVE_Y)
            .followUp(FollowUp.ON_APPLICATION, BRUISE)
            .cue(GRUNT)
            .build();

    public static final Ability SEIZE = new Ability(Ability.named("grab")
            .phases(
                    Phase.of("reach", ofMillis(300)).owns(ROOTED),
                    Phase.of("carry", ofMillis(800)).onStart(Grab::seize),
                    Phase.of("throw", ofMillis(200)).owns(ROOTED).onStart(Grab::hurl))
            .interruptedBy(STUNNED)
            .sees(X, Y)
            .uses(PARTNER, HOLD, THROW));

    /** Runs on the victim, and keeps it beside its carrier for as long as it is held. */
    public static final Ability DANGLE = new Ability(Ability.named("grab.dangle")
            .triggeredBy(GameEvent.landed(HOLD))
            .lastsUntilEnded()
            .sees(X, Y)
            .uses(PARTNER, HELD, VELOCITY_X, VELOCITY_Y)
            .on(Signal.STARTED, step -> step.set(PARTNER, step.landing().source()))
            .on(Signal.TICK, Grab::follow));

    public static final Ability THROWN = new Shove(THROW);

    private Grab() {}

    private static void seize(Step step) {
        List<Seen> inReach = step.near(REACH);
        if (inReach.isEmpty()) {
            step.complete();
        } else {
            step.set(PARTNER, inReach.get(0).id());
            step.hit(inReach.get(0), step.spec(HOLD));
        }
    }

    private static void hurl(Step step) {
        Seen victim = step.seen(step.get(PARTNER));
        if (victim != null) {
            Shove.hit(step, victim, THROW, 10);
        }
    }

    private static void follow(Step step) {
        Seen carrier = step.seen(step.get(PARTNER));
        if (carrier == null || !step.has(HELD)) {
            step.complete();
        } else {
            step.set(X, carrier.get(X) + ARM);
            step.set(Y, carrier.get(Y));
            step.set(VELOCITY_X, 0);
            step.set(VELOCITY_Y, 0);
        }
    }
}
