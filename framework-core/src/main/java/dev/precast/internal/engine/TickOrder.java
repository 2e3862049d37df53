package dev.precast.internal.engine;

import dev.precast.internal.engine.events.Causes;
import dev.precast.internal.engine.events.Outbox;
import dev.precast.internal.engine.events.OutboxEntry;
import dev.precast.internal.state.ActorState;
import java.util.Arrays;
import java.util.function.LongFunction;

/**
 * The order in which every machine runs the outbox entries of one tick's steps. Actors step in the order of their ids,
 * which would let the oldest win every trade of blows. So attackers take turns by a hash of the tick and their id,
 * which any client can compute too. A spawn takes its owner's turn, and one attacker's entries keep their order.
 */
public final class TickOrder {
    /** A sort key has the hash in its high bits, and the index of a run's first entry in these low bits. */
    private static final long INDEX = (1L << 28) - 1;

    private final Engine engine;
    private final LongFunction<ActorState> states;
    private final Outbox outbox;
    private boolean[] startsRun = {};
    private boolean[] isEarly = {};
    private long[] runs = {};
    private int[] order = {};
    private int size;

    public TickOrder(Engine engine, LongFunction<ActorState> states) {
        this.engine = engine;
        this.states = states;
        outbox = engine.outbox;
    }

    /** The index of the entry that comes at this place. Entries that were added after {@link #arrange} follow in order. */
    public int indexAt(int place) {
        return place < size ? order[place] : place;
    }

    public void clear() {
        size = 0;
    }

    public void arrange() {
        int entries = outbox.size();
        if (order.length <= entries) {
            order = new int[2 * entries + 1];
            runs = new long[order.length];
            startsRun = new boolean[order.length];
            isEarly = new boolean[order.length];
        }
        int runCount = findRuns(entries);
        Arrays.sort(runs, 0, runCount);
        size = 0;
        if (findLandings(entries)) {
            append(runCount, true);
        }
        append(runCount, false);
    }

    /** A run is a stretch of entries with one attacker. */
    private int findRuns(int entries) {
        Arrays.fill(startsRun, 0, entries, false);
        startsRun[entries] = true;
        long tickHash = Causes.mix(engine.now());
        int count = 0;
        long actor = 0;
        long attacker = 0;
        for (int i = 0; i < entries; i++) {
            if (outbox.get(i).actor != actor) {
                actor = outbox.get(i).actor;
                ActorState state = states.apply(actor);
                long credited = state.isSpawn() ? state.owner() : actor;
                if (credited != attacker || i == 0) {
                    attacker = credited;
                    startsRun[i] = true;
                    runs[count++] = (Causes.mix(tickHash + attacker) & ~INDEX) | i;
                }
            }
        }
        return count;
    }

    /**
     * Marks the entries that run before this tick's hits. A waiting effect that lands now comes from an earlier hit, so
     * its entries go first, together with the deferred work that the victim's step queued before them.
     */
    private boolean findLandings(int entries) {
        Arrays.fill(isEarly, 0, entries, false);
        long victim = 0;
        for (int i = entries - 1; i >= 0 && engine.layout.delivers; i--) {
            OutboxEntry entry = outbox.get(i);
            switch (entry.kind) {
                case LANDING, LANDED, TURNED_AWAY, ARRIVAL -> {
                    victim = entry.actor;
                    isEarly[i] = true;
                }
                case ONE_SHOT, DESPAWN -> {}
                default -> isEarly[i] = entry.actor == victim;
            }
        }
        return victim != 0;
    }

    private void append(int runCount, boolean early) {
        for (int run = 0; run < runCount; run++) {
            int first = (int) (runs[run] & INDEX);
            for (int i = first; i == first || !startsRun[i]; i++) {
                if (isEarly[i] == early) {
                    order[size++] = i;
                }
            }
        }
    }
}
