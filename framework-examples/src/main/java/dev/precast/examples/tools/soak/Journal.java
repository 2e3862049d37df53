package dev.precast.examples.tools.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that one run saw, in order, and the first invariant that it broke. */
final class Journal {
    /** An entry is formatted only when it is read. */
    record Entry(long tick, String machine, String event, Object subject, Object detail) {
        @Override
        public String toString() {
            return "tick " + tick + ", " + machine + ": " + event + " " + subject + " " + detail;
        }
    }

    private final LongSupplier serverTick;
    private final List<Entry> entries = new ArrayList<>();
    private @Nullable String failure;

    Journal(LongSupplier serverTick) {
        this.serverTick = serverTick;
    }

    void note(String machine, String event, Object subject, Object detail) {
        entries.add(new Entry(serverTick.getAsLong(), machine, event, subject, detail));
    }

    /** Records the first failure. It does not throw, since the library would catch an exception from a listener. */
    void require(boolean holds, Invariant invariant, Supplier<String> problem) {
        if (!holds && failure == null) {
            failure = invariant + ": " + problem.get() + ", at tick " + serverTick.getAsLong();
            note("soak", "FAILS", invariant, problem.get());
        }
    }

    void fail(Invariant invariant, String problem) {
        require(false, invariant, () -> problem);
    }

    @Nullable
    String failure() {
        return failure;
    }

    List<Entry> entries() {
        return entries;
    }

    /** The first entry of a shorter run that this one does not have in the same place, or null. */
    @Nullable
    String firstDifference(Journal shorter) {
        for (int i = 0; i < shorter.entries.size(); i++) {
            Object own = i < entries.size() ? entries.get(i) : "nothing";
            if (!own.equals(shorter.entries.get(i))) {
                return "[" + own + "] became [" + shorter.entries.get(i) + "]";
            }
        }
        return null;
    }
}
