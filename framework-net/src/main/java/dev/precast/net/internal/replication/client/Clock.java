package dev.precast.net.internal.replication.client;

import dev.precast.internal.sight.View;

/** The times that a client's views are read at. */
final class Clock {
    /** While the delay changes, the prediction runs this much faster or slower. */
    private static final double EASING = 0.125;

    /** The last tick predicted. */
    long tick;

    /** The last tick whose input has been taken. Input delay holds the prediction behind it. */
    long inputTick;

    /** The delay in force, in ticks. It eases towards the wanted one, so that no tick's input is lost or taken twice. */
    double delay;

    int wantedDelay;

    /** Whether prediction is on. */
    boolean isAhead = true;

    /** How far the frame is towards the next predicted tick. */
    float fraction;

    long snapshotTick = -1;

    /** The newest snapshot that had room for every actor that had changed. */
    long completeTick = -1;

    /** The server time at which other actors are shown. */
    double viewTick = -1;

    /** {@link #viewTick} as two snapshots and a point between them; see {@link View}. */
    long view = View.NONE;

    /** How old a view the server accepts. */
    long rewindTicks;

    void reset() {
        tick = 0;
        inputTick = 0;
        delay = wantedDelay;
        fraction = 0;
        snapshotTick = -1;
        completeTick = -1;
        viewTick = -1;
        view = View.NONE;
    }

    void nextInputTick() {
        inputTick++;
        delay += Math.max(-EASING, Math.min(EASING, wantedDelay - delay));
    }

    double predictedTime() {
        return tick + (double) (fraction % 1);
    }
}
