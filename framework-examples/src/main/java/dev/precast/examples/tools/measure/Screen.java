package dev.precast.examples.tools.measure;

import static dev.precast.examples.abilities.Hero.X;
import static dev.precast.examples.abilities.Hero.Y;
import static java.util.Objects.requireNonNull;

import dev.precast.actor.ActorView;
import dev.precast.actor.Scene;
import dev.precast.examples.tools.scenario.Ring;
import java.util.function.LongSupplier;

/** What one machine shows of a duel, frame by frame. */
final class Screen {
    /** The measured player's pet, or else their hero. */
    final ActorView striker;

    final ActorView rival;

    private final LongSupplier clock;
    private final LongSupplier shownTick;
    private long frame;
    private long firstTick;
    private long lastTick;
    private float rivalX;
    private float rivalY;
    private float earlierRivalX;
    private float earlierRivalY;

    /** @param shownTick the tick at which the player's actors are shown; without prediction, it is behind the clock */
    Screen(Scene scene, Ring ring, LongSupplier clock, LongSupplier shownTick) {
        striker = requireNonNull(scene.find(ring.striker().id()));
        rival = requireNonNull(scene.find(ring.rival().id()));
        this.clock = clock;
        this.shownTick = shownTick;
        lastTick = shownTick.getAsLong();
        rivalX = rival.interpolated(X);
        rivalY = rival.interpolated(Y);
    }

    /** Call after each update. */
    void endFrame() {
        frame++;
        firstTick = lastTick + 1;
        lastTick = shownTick.getAsLong();
        earlierRivalX = rivalX;
        earlierRivalY = rivalY;
        rivalX = rival.interpolated(X);
        rivalY = rival.interpolated(Y);
    }

    /** The number of the frame that has just ended. Each lasts a tick. */
    long frame() {
        return frame;
    }

    /** The tick that a press would be stamped with. */
    long clockTick() {
        return clock.getAsLong();
    }

    long lastTick() {
        return lastTick;
    }

    /** How near an actor is to the rival, as drawn in this frame or in the one that the player was looking at. */
    double gapToRival(ActorView actor) {
        return Math.min(
                StrictMath.hypot(actor.get(X) - rivalX, actor.get(Y) - rivalY),
                StrictMath.hypot(actor.get(X) - earlierRivalX, actor.get(Y) - earlierRivalY));
    }

    /** Whether an actor is within this distance of the rival, give or take a rounding error. */
    boolean showsContact(ActorView actor, float reach) {
        return gapToRival(actor) <= reach + 1e-3;
    }

    /** This frame, with the place of an actor in it. */
    Showing showing(ActorView actor, boolean hit) {
        return new Showing(firstTick, lastTick, actor.get(X), actor.get(Y), hit);
    }
}
