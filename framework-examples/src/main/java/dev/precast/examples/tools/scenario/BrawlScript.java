package dev.precast.examples.tools.scenario;

import static java.util.Objects.requireNonNull;

import dev.precast.ability.Ability;
import dev.precast.ability.Controller;
import dev.precast.actor.ActorView;
import dev.precast.actor.Archetype;
import dev.precast.actor.Scene;
import dev.precast.examples.abilities.Hero;
import dev.precast.examples.abilities.shared.Ball;
import dev.precast.examples.abilities.shared.Grab;
import dev.precast.examples.abilities.shared.Haymaker;
import dev.precast.examples.abilities.shared.Monsters;
import dev.precast.examples.abilities.shared.Punches;
import dev.precast.examples.abilities.shared.SlowBolt;
import java.util.Comparator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one player of a brawl does, frame by frame, from what their own screen shows. */
public final class BrawlScript {
    private static final float LANE = 4;

    private final Brawl brawl;
    private final boolean isRival;
    private final Scene scene;
    private final Duelist player;
    private long nextAttack;
    private long nextTurn;
    private boolean hadConnected;
    private double dodgesAt;

    /** @param scene what the player sees, which must hold both fighters */
    public BrawlScript(
            Brawl brawl, Pit pit, boolean isRival, Scene scene, Controller controller, RandomGenerator random) {
        this.brawl = brawl;
        this.isRival = isRival;
        this.scene = scene;
        ActorView me = requireNonNull(scene.find((isRival ? pit.rival() : pit.hero()).id()));
        ActorView foe = requireNonNull(scene.find((isRival ? pit.hero() : pit.rival()).id()));
        player = new Duelist(me, controller, me, controller, foe, random);
    }

    /** Call before each frame. */
    public void act() {
        player.nextFrame();
        switch (brawl) {
            case SWING -> stalk(Haymaker.SWING, Haymaker.REACH, 1, 1.5);
            case GRAB -> stalk(Grab.SEIZE, Grab.REACH, 1.5, 2);
            case JAB -> box(player.foe);
            case MONSTERS -> box(nearest(Monsters.ARCHETYPE));
            case DODGE -> shootOrDodge();
            case BALL -> chase(requireNonNull(nearest(Ball.ARCHETYPE)));
        }
    }

    /** Releases the movement input. */
    public void finish() {
        player.stand();
    }

    private void stalk(Ability attack, float reach, double leastSeconds, double mostSeconds) {
        player.roam(1);
        if (!isRival && player.hasReached(nextAttack) && player.distanceToFoe() < reach && player.press(attack)) {
            nextAttack = player.frameIn(leastSeconds, mostSeconds);
        }
    }

    /** Punches when in reach: a jab, or one time in four a heavy. A jab that connects is followed by a heavy. */
    private void box(@Nullable ActorView foe) {
        player.roam(brawl == Brawl.JAB ? 0.5f : LANE);
        boolean connected = player.me.has(Punches.CONNECTED);
        if (connected && !hadConnected) {
            player.press(Punches.HEAVY);
        } else if (foe != null
                && player.hasReached(nextAttack)
                && Hero.distance(player.me, foe) < Punches.REACH
                && player.press(player.error(1) > 0.5 ? Punches.HEAVY : Punches.JAB)) {
            nextAttack = player.frameIn(0.4, 1.2);
        }
        hadConnected = connected;
    }

    /** The rival walks back to its place, and steps aside from each bolt at some moment, often too late. */
    private void shootOrDodge() {
        if (!isRival) {
            player.roamAround(-LANE, 1);
            if (player.hasReached(nextAttack) && player.aimAndPress(SlowBolt.SHOOT, 2)) {
                nextAttack = player.frameIn(1.5, 2);
            }
            return;
        }
        ActorView bolt = nearest(SlowBolt.BOLT);
        if (bolt == null) {
            dodgesAt = 1.6 + player.error(1);
        }
        if (!player.hasReached(nextTurn)) {
            return;
        }
        if (bolt != null && Hero.distance(player.me, bolt) < dodgesAt) {
            player.run(player.bearingOf(bolt) + Math.copySign(90, player.error(1)), 1);
            nextTurn = player.frameIn(0.25, 0.35);
        } else {
            player.walkTo(LANE, 0);
        }
    }

    private void chase(ActorView ball) {
        if (player.hasReached(nextTurn)) {
            player.run(player.bearingOf(ball) + player.error(10), 1);
            nextTurn = player.frameIn(0.1, 0.3);
        }
        if (Hero.distance(player.me, ball) < Ball.REACH) {
            player.press(Ball.KICK);
        }
    }

    private @Nullable ActorView nearest(Archetype kind) {
        return scene.actors().stream()
                .filter(actor -> actor.archetype().equals(kind))
                .min(Comparator.comparingDouble(actor -> Hero.distance(player.me, actor)))
                .orElse(null);
    }
}
