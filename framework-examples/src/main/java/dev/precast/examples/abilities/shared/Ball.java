package dev.precast.examples.abilities.shared;

import static dev.precast.examples.abilities.shared.Body.VELOCITY_X;
import static dev.precast.examples.abilities.shared.Body.VELOCITY_Y;
import static dev.precast.examples.abilities.shared.Body.X;
import static dev.precast.examples.abilities.shared.Body.Y;
import static dev.precast.examples.abilities.shared.Shove.SHOVE_X;
import static dev.precast.examples.abilities.shared.Shove.SHOVE_Y;
import static java.time.Duration.ofMillis;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.ActorStep;
import dev.precast.ability.Step;
import dev.precast.actor.Archetype;
import dev.precast.actor.Seen;
import dev.precast.cue.Cue;
import dev.precast.effect.Effect;
import dev.precast.rules.GameSystem;
import dev.precast.variable.FloatVariable;
import dev.precast.variable.IntVariable;
import dev.precast.variable.Variable;
import java.util.List;

/** A ball that nobody owns and every client predicts, the kick that moves it, and the goals. */
public final class Ball extends GameSystem {
    public static final float REACH = 1.2f;
    public static final Cue THUMP = Cue.named("ball.thump");
    public static final IntVariable LEFT_GOALS = Variable.ofInt("goals.left").build();
    public static final IntVariable RIGHT_GOALS = Variable.ofInt("goals.right").build();
    private static final float WALL = 8;
    private static final float DRAG_PER_SECOND = 1.5f;
    private static final Effect KICKED =
            Effect.instant("ball.kicked").variables(SHOVE_X, SHOVE_Y).build();

    public static final Archetype ARCHETYPE = Archetype.named("ball")
            .abilities(new Shove(KICKED))
            .predictedByAll()
            .build();

    public static final Ability KICK =
            new Ability(Ability.named("kick")
                    .lasts(ofMillis(100))
                    .cooldown(ofMillis(500))
                    .sees(X, Y)
                    .uses(KICKED, THUMP)) {
                @Override
                public void onComplete(Step step) {
                    for (Seen ball : step.near(REACH)) {
                        if (ball.archetype().equals(ARCHETYPE)) {
                            Shove.hit(step, ball, KICKED, 10);
                            step.cue(THUMP);
                        }
                    }
                }
            };

    public Ball() {
        super("ball.rolling", ARCHETYPE, X, Y, VELOCITY_X, VELOCITY_Y, LEFT_GOALS, RIGHT_GOALS);
    }

    @Override
    public boolean runsOn(Archetype archetype) {
        return archetype.equals(ARCHETYPE);
    }

    @Override
    public void step(ActorStep ball) {
        roll(ball, X, VELOCITY_X);
        roll(ball, Y, VELOCITY_Y);
    }

    private static void roll(ActorStep ball, FloatVariable position, FloatVariable velocity) {
        float speed = ball.get(velocity) * (1 - DRAG_PER_SECOND * ball.tickSeconds());
        float next = ball.get(position) + speed * ball.tickSeconds();
        ball.set(position, Math.max(-WALL, Math.min(WALL, next)));
        ball.set(velocity, Math.abs(next) > WALL ? -speed : Math.abs(speed) < 0.05f ? 0 : speed);
    }

    /** Call it on the server each tick. Goals are not predicted, so that no client shows one that did not count. */
    public static void judge(Actor ball) {
        if (Math.abs(ball.get(X)) > WALL - 0.5f && Math.abs(ball.get(Y)) < 2) {
            IntVariable goals = ball.get(X) > 0 ? LEFT_GOALS : RIGHT_GOALS;
            ball.set(goals, ball.get(goals) + 1);
            List.of(X, Y, VELOCITY_X, VELOCITY_Y).forEach(variable -> ball.set(variable, 0));
            ball.markTeleported();
        }
    }
}
