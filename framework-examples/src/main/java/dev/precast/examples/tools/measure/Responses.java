package dev.precast.examples.tools.measure;

import dev.precast.id.PredictionKey;
import java.util.TreeMap;

/** Times each press from the first tick in which it could run to the first frame that shows it. */
final class Responses {
    /** From each press's key to the tick from which it is timed. */
    private final TreeMap<Long, Long> waiting = new TreeMap<>();

    private long legalSince = Long.MAX_VALUE;
    private long shownSince = Long.MAX_VALUE;
    private long most;

    /** Before each frame: whether a press is in the input buffer that could run in {@code nextTick}. */
    void buffered(boolean legal, long nextTick) {
        legalSince = legal ? Math.min(legalSince, nextTick) : Long.MAX_VALUE;
    }

    /** Resets the buffered press's timing, since a press that looked legal before a correction may not have been. */
    void corrected() {
        legalSince = Long.MAX_VALUE;
    }

    void pressed(PredictionKey key, long stamp) {
        waiting.put(key.value(), Math.min(stamp, legalSince));
        legalSince = Long.MAX_VALUE;
    }

    /** This frame shows an effect of the press, or its rejection. Only the first counts. */
    void shown(PredictionKey key) {
        Long since = waiting.remove(key.value());
        shownSince = since == null ? shownSince : Math.min(shownSince, since);
    }

    /** This frame shows the effect of the press after this one, such as the press that switches a toggle off. */
    void shownAfter(PredictionKey first) {
        Long next = waiting.higherKey(first.value());
        if (next != null) {
            shown(new PredictionKey(next));
        }
    }

    /** Ends a frame that began with this tick. */
    void endFrame(long firstTick) {
        most = Math.max(most, firstTick - Math.min(firstTick, shownSince));
        shownSince = Long.MAX_VALUE;
    }

    /** The slowest response, in ticks. A press that has shown nothing yet counts up to now. */
    long most(long now) {
        return waiting.isEmpty()
                ? most
                : Math.max(most, now - waiting.firstEntry().getValue());
    }
}
