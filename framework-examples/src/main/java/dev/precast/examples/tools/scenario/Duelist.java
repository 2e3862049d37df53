package dev.precast.examples.tools.scenario;

import static dev.precast.examples.abilities.Hero.AIM;
import static dev.precast.examples.abilities.Hero.MOVE_X;
import static dev.precast.examples.abilities.Hero.MOVE_Y;
import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;

import dev.precast.ability.Ability;
import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.variable.Payload;
import java.util.random.RandomGenerator;

/** Moves and aims for a scripted player in a duel. It knows only what that player's screen shows. */
final class Duelist {
    final ActorView me;
    final ActorView foe;

    /** The actor that attacks: the pet, or else {@link #me}. */
    final ActorView striker;

    private final Controller legs;
    private final Controller arms;
    private final RandomGenerator random;
    private long frame;
    private long nextTurn;

    Duelist(ActorView me, Controller legs, ActorView striker, Controller arms, ActorView foe, RandomGenerator random) {
        this.me = me;
        this.legs = legs;
        this.striker = striker;
        this.arms = arms;
        this.foe = foe;
        this.random = random;
    }

    void nextFrame() {
        frame++;
    }

    /** The frame that is a random time from now. There are 60 frames to a second. */
    long frameIn(double leastSeconds, double mostSeconds) {
        return frame + Math.round(60 * random.nextDouble(leastSeconds, mostSeconds));
    }

    boolean hasReached(long laterFrame) {
        return frame >= laterFrame;
    }

    /** Runs in a random direction for 0.2 to 1 s at a time, and turns back when this far from the middle. */
    void roam(float radius) {
        roamAround(0, radius);
    }

    /** The same, around a point on the x axis. */
    void roamAround(float x, float radius) {
        if (hasReached(nextTurn)) {
            nextTurn = frameIn(0.2, 1);
            boolean isOutside = StrictMath.hypot(me.get(X) - x, me.get(Y)) > radius;
            run(isOutside ? bearing(x - me.get(X), -me.get(Y)) + error(45) : error(180), 1);
        }
    }

    /** Walks in a random direction, at a random pace, for 0.2 to 1 s at a time. */
    void shuffle() {
        if (hasReached(nextTurn)) {
            nextTurn = frameIn(0.2, 1);
            run(error(180), random.nextDouble(0.6));
        }
    }

    /** @param pace from 0 to 1 */
    void run(double degrees, double pace) {
        legs.set(MOVE_X, (float) (pace * StrictMath.cos(StrictMath.toRadians(degrees))));
        legs.set(MOVE_Y, (float) (pace * StrictMath.sin(StrictMath.toRadians(degrees))));
    }

    /** Lets go of the stick, until the next call that moves. */
    void stand() {
        run(0, 0);
        nextTurn = frame;
    }

    /** In degrees, from the striker to the foe as drawn. */
    double bearingOfFoe() {
        return bearingOf(foe);
    }

    double bearingOf(ActorView other) {
        return bearing(other.interpolated(X) - striker.get(X), other.interpolated(Y) - striker.get(Y));
    }

    /** Heads for a point, and stands once within half a metre of it. */
    void walkTo(float x, float y) {
        boolean isThere = StrictMath.hypot(x - me.get(X), y - me.get(Y)) < 0.5;
        run(bearing(x - me.get(X), y - me.get(Y)), isThere ? 0 : 1);
    }

    /** In metres, from the striker to the foe as drawn. */
    double distanceToFoe() {
        return StrictMath.hypot(foe.interpolated(X) - striker.get(X), foe.interpolated(Y) - striker.get(Y));
    }

    /** Up to this much either way. */
    double error(double most) {
        return random.nextDouble(-most, most);
    }

    /** Presses an ability that takes no aim. Returns whether the press was sent. */
    boolean press(Ability ability) {
        return arms.press(ability, Payload.targeting(foe.id())).isSent();
    }

    /** Presses with an aim that misses the foe by up to so many degrees. Returns whether the press was sent. */
    boolean aimAndPress(Ability ability, double spread) {
        float aim = (float) ((bearingOfFoe() + error(spread) + 720) % 360);
        return arms.press(ability, Payload.targeting(foe.id()).with(AIM, aim)).isSent();
    }

    private static double bearing(double x, double y) {
        return StrictMath.toDegrees(StrictMath.atan2(y, x));
    }
}
