package dev.precast.examples.tools.scenario;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Actor;
import dev.precast.ability.Controller;
import dev.precast.actor.Scene;
import dev.precast.examples.abilities.fights.Parry;
import dev.precast.examples.abilities.fights.SolidBodies;
import dev.precast.examples.abilities.fights.Swing;
import dev.precast.id.ActorId;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one player of a duel does, frame by frame. The same script runs online and offline. */
public final class DuelScript {
    private static final float WIDE_RING = 4;
    private static final float TIGHT_RING = 1;
    private static final long NEVER = Long.MAX_VALUE;

    private final Duel duel;
    private final boolean isRival;
    private final Duelist player;
    private final @Nullable Ability ability;
    private final @Nullable Ability rivalAbility;
    private long nextMove;
    private long standsUntil;
    private boolean foeWasSwinging;
    private boolean approaching;

    private DuelScript(Duel duel, boolean isRival, Duelist player) {
        this.duel = duel;
        this.isRival = isRival;
        this.player = player;
        ability = duel.ability().orElse(null);
        rivalAbility = duel.rivalAbility().orElse(null);
        nextMove = duel == Duel.PARRY && !isRival ? NEVER : 0;
    }

    /**
     * The measured player's script.
     *
     * @param scene what the player sees, which must hold the actors of the ring
     * @param controllers gives the input of an actor of the player's
     */
    public static DuelScript ofHero(
            Duel duel, Ring ring, Scene scene, Function<ActorId, Controller> controllers, RandomGenerator random) {
        return new DuelScript(
                duel, false, duelist(ring.hero(), ring.striker(), ring.rival(), scene, controllers, random));
    }

    /** Like {@link #ofHero}, for the other player. */
    public static DuelScript ofRival(
            Duel duel, Ring ring, Scene scene, Function<ActorId, Controller> controllers, RandomGenerator random) {
        return new DuelScript(duel, true, duelist(ring.rival(), ring.rival(), ring.hero(), scene, controllers, random));
    }

    private static Duelist duelist(
            Actor me,
            Actor striker,
            Actor foe,
            Scene scene,
            Function<ActorId, Controller> controllers,
            RandomGenerator random) {
        return new Duelist(
                requireNonNull(scene.find(me.id())),
                controllers.apply(me.id()),
                requireNonNull(scene.find(striker.id())),
                controllers.apply(striker.id()),
                requireNonNull(scene.find(foe.id())),
                random);
    }

    /** Call before each frame. */
    public void act() {
        player.nextFrame();
        if (isRival) {
            actAsRival();
            return;
        }
        switch (duel) {
            case LUNGE -> lunge();
            case BODY_BLOCK -> barge();
            case HITSCAN -> runAndAttack(0.6, 1.2, 10);
            case HOMING -> runAndAttack(1.2, 2, 40);
            case PET -> runAndAttack(1.4, 2.2, 5);
            case PARRY -> parry();
            case KNOCKBACK, KNOCKBACK_AT_ONCE -> player.roam(TIGHT_RING);
            case BARRIER -> carry();
        }
    }

    /** Call before each frame once the time is up. It releases the movement input, and drops a barrier. */
    public void finish() {
        player.nextFrame();
        player.stand();
        if (duel == Duel.BARRIER && !isRival && isCarrying() && player.hasReached(nextMove)) {
            toggleBarrier(2, 3);
        }
    }

    private void actAsRival() {
        if (duel == Duel.BODY_BLOCK) {
            player.shuffle();
        } else if (rivalAbility == null) {
            player.roam(WIDE_RING);
        } else {
            player.roam(TIGHT_RING);
            if (player.hasReached(nextMove) && player.distanceToFoe() < 3 && player.press(rivalAbility)) {
                nextMove = player.frameIn(1, 1.5);
            }
        }
    }

    private void runAndAttack(double leastSeconds, double mostSeconds, double spread) {
        player.roam(WIDE_RING);
        if (player.hasReached(nextMove) && player.aimAndPress(requireNonNull(ability), spread)) {
            nextMove = player.frameIn(leastSeconds, mostSeconds);
        }
    }

    /** Stands still after a lunge, so that the place where it ended can be measured. */
    private void lunge() {
        if (player.hasReached(nextMove) && player.aimAndPress(requireNonNull(ability), 5)) {
            player.stand();
            standsUntil = player.frameIn(0.4, 0.6);
            nextMove = player.frameIn(1.2, 2);
        } else if (player.hasReached(standsUntil)) {
            player.roam(WIDE_RING);
        }
    }

    /** Runs at the foe, leans on them for a moment, and backs off. */
    private void barge() {
        if (approaching && nextMove == NEVER && player.me.get(SolidBodies.BLOCKED)) {
            nextMove = player.frameIn(0.1, 0.4);
        }
        if (player.hasReached(nextMove)) {
            approaching = !approaching;
            nextMove = approaching ? NEVER : player.frameIn(0.4, 0.8);
            player.run(player.bearingOfFoe() + 180 + player.error(45), 1);
        }
        if (approaching) {
            player.run(player.bearingOfFoe(), 1);
        }
    }

    /**
     * Times the middle of the parry for the end of the wind-up on screen, with an error of up to one parry window
     * either way.
     */
    private void parry() {
        player.roam(TIGHT_RING);
        boolean foeIsSwinging =
                player.foe.ability(requireNonNull(rivalAbility)).activation().isRunning();
        if (foeIsSwinging && !foeWasSwinging) {
            double window = Parry.WINDOW.toMillis() / 1000.0;
            double ideal = Swing.WIND_UP.toMillis() / 1000.0 - window / 2;
            nextMove = player.frameIn(ideal - window, ideal + window);
        }
        foeWasSwinging = foeIsSwinging;
        if (player.hasReached(nextMove)) {
            player.press(requireNonNull(ability));
            nextMove = NEVER;
        }
    }

    /** Some barriers are dropped before the server can have confirmed them, and some long after. */
    private void carry() {
        player.roam(WIDE_RING);
        if (player.hasReached(nextMove) && isCarrying()) {
            toggleBarrier(0.7, 1.2);
        } else if (player.hasReached(nextMove)) {
            toggleBarrier(0.05, 1.2);
        }
    }

    private boolean isCarrying() {
        return player.me.ability(requireNonNull(ability)).activation().isRunning();
    }

    private void toggleBarrier(double leastSeconds, double mostSeconds) {
        if (player.aimAndPress(requireNonNull(ability), 10)) {
            nextMove = player.frameIn(leastSeconds, mostSeconds);
        }
    }
}
