package dev.precast.examples.measure;

import dev.precast.id.PredictionKey;
import java.util.ArrayDeque;
import java.util.Deque;

/** Times each press from the first tick in which it could run to the first frame that shows it. */
final class Responses {
    private record Waiting(PredictionKey key, long since) {}

    private final Deque<Waiting> waiting = new ArrayDeque<>();
    private long legalSince = Long.MAX_VALUE;
    private int shown;
    private long most;

    /** Before each frame: whether a press is in the input buffer that could run in {@code nextTick}. */
    void buffered(boolean legal, long nextTick) {
        legalSince = legal ? Math.min(legalSince, nextTick) : Long.MAX_VALUE;
    }

    /** What looked legal before a correction may not have been. */
    void corrected() {
        legalSince = Long.MAX_VALUE;
    }

    void pressed(PredictionKey key, long stamp) {
        waiting.add(new Waiting(key, Math.min(stamp, legalSince)));
        legalSince = Long.MAX_VALUE;
    }

    /** This frame shows an effect of a press. It is credited to the oldest that has had none. */
    void shown() {
        shown++;
    }

    /** A press that the server turned down before it showed anything has no response to time. */
    void rejected(PredictionKey key) {
        waiting.removeIf(press -> press.key.equals(key));
    }

    /** Ends a frame that began with this tick. */
    void endFrame(long firstTick) {
        for (; shown > 0 && !waiting.isEmpty(); shown--) {
            most = Math.max(most, firstTick - waiting.remove().since);
        }
        shown = 0;
    }

    /** A press that has still shown nothing counts up to now. */
    long most(long now) {
        return waiting.isEmpty() ? most : Math.max(most, now - waiting.element().since);
    }
}
