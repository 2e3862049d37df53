package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.IdMap;
import dev.precast.net.internal.replication.wire.Entry;
import java.util.function.Predicate;

/**
 * The newest due tick of the events received for each observed actor. An entry repeats every unacknowledged event, so
 * this one tick is enough to play none twice.
 */
final class HeardEvents {
    private static final class Heard {
        long tick;
        long readTick;
    }

    private final IdMap<Heard> byActor = new IdMap<>();
    private final long ageTicks;
    private long oldestSent;

    @SuppressWarnings("UnnecessaryLambda") // Made once, so that a steady tick allocates nothing.
    private final Predicate<Heard> isTooOld = heard -> heard.readTick < oldestSent;

    HeardEvents(Layout layout) {
        ageTicks = layout.ticks(Limits.OBSERVED_ONE_SHOT_AGE);
    }

    /** The newest due tick received for the actor, or -1 if it has had no events lately. */
    long until(long actor) {
        Heard heard = byActor.get(actor);
        return heard == null ? -1 : heard.tick;
    }

    /** Removes the events that were received before from an entry, and records the rest as received. */
    void keepNew(Entry entry, long snapshotTick) {
        if (entry.events.size() == 0) {
            return;
        }
        Heard heard = byActor.get(entry.id);
        if (heard == null) {
            heard = new Heard();
            heard.tick = -1;
            byActor.put(entry.id, heard);
        }
        int old = 0;
        while (old < entry.events.size() && entry.events.get(old).dueTick <= heard.tick) {
            old++;
        }
        heard.tick = Math.max(heard.tick, entry.events.last().dueTick);
        heard.readTick = snapshotTick;
        entry.events.removeFirst(old);
    }

    /** Forgets the actors whose events are too old for the server to repeat. */
    void forgetOld(long tick) {
        if (tick - ageTicks > oldestSent + ageTicks / 4) {
            oldestSent = tick - ageTicks;
            byActor.removeIf(isTooOld);
        }
    }

    int size() {
        return byActor.size();
    }

    void clear() {
        oldestSent = 0;
        byActor.removeIf(heard -> true);
    }
}
