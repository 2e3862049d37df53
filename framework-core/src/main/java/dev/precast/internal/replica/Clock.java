package dev.precast.internal.replica;

/** The times that a client's views are read at. */
final class Clock {
    /** The last tick predicted. */
    long tick;

    /** How far the frame is towards the next one. */
    float fraction;

    long snapshotTick = -1;

    /** The server time at which other actors are shown. */
    double viewTick = -1;

    void reset() {
        tick = 0;
        fraction = 0;
        snapshotTick = -1;
        viewTick = -1;
    }

    double predictedTime() {
        return tick + (double) (fraction % 1);
    }
}
