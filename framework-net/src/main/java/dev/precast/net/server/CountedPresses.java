package dev.precast.net.server;

import dev.precast.net.internal.replication.server.PressCounter;
import dev.precast.tag.Tag;

/** Adds a session's presses to counters that outlive it. */
record CountedPresses(Counters counters) implements PressCounter {
    @Override
    public void answered(boolean isAccepted) {
        counters.add(Counters.PRESSES, 1);
        counters.add(Counters.REJECTIONS, isAccepted ? 0 : 1);
    }

    @Override
    public void rejectedFor(Tag reason) {
        counters.addRejection(reason);
    }

    @Override
    public void arrivedLate() {
        counters.add(Counters.LATE_PRESSES, 1);
    }

    @Override
    public void toleranceUsed() {
        counters.add(Counters.TOLERANCE_USES, 1);
    }
}
