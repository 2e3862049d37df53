package dev.precast.internal.layout;

import static java.util.Objects.requireNonNull;

import dev.precast.rules.Rules;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The sets of numbers that retunes have brought, by their first tick. Entering a tick, to step or replay it, activates
 * that tick's set.
 */
public final class Tunings {
    /**
     * The pseudo-tick of the numbers that the world was built with. Defaults come from those, so client and server must
     * agree on them.
     */
    public static final long FIRST = -1;

    private static final int MOST_KEPT = 256;

    private final Layout layout;

    /** Empty until there is a second set. */
    private final NavigableMap<Long, Numbers> byTick = new TreeMap<>();

    private SortedMap<Long, Rules> rulesByTick;
    private Rules first;
    private Rules inForce;
    private long tick;
    private long from = FIRST;
    private long until = Long.MAX_VALUE;

    Tunings(Layout layout) {
        this.layout = layout;
        first = layout.rules;
        inForce = first;
        rulesByTick = Collections.unmodifiableSortedMap(new TreeMap<>(Map.of(FIRST, first)));
    }

    public Rules inForce() {
        return inForce;
    }

    Rules first() {
        return first;
    }

    /** Returns the same object until a set is added or dropped. */
    public SortedMap<Long, Rules> all() {
        return rulesByTick;
    }

    /** The tick that was last entered. */
    public long tick() {
        return tick;
    }

    /** Drops every set and starts from these rules. The layout must have no actors. */
    public void startWith(Rules rules) {
        if (rules != first || !byTick.isEmpty()) {
            Numbers numbers = new Numbers(layout, rules);
            byTick.clear();
            byTick.put(FIRST, numbers);
            first = rules;
            layout.archetypes.all().forEach(ArchetypeInfo::forgetDefaults);
            changed();
        }
    }

    /** Throws {@link IllegalArgumentException} with the cause, having changed nothing. */
    public void add(Rules rules, long firstTick) {
        if (firstTick <= rulesByTick.lastKey()) {
            throw new IllegalArgumentException("New numbers must start after tick " + rulesByTick.lastKey()
                    + ", when the last ones do, but were to start at " + firstTick + ".");
        }
        if (byTick.size() > MOST_KEPT) {
            throw new IllegalArgumentException("At most " + MOST_KEPT + " sets of numbers may wait for their tick.");
        }
        Numbers numbers = new Numbers(layout, rules);
        byTick.computeIfAbsent(FIRST, key -> new Numbers(layout, first));
        byTick.put(firstTick, numbers);
        changed();
    }

    /** Keeps the first set, and the sets that apply at this tick or later. */
    public void forgetBefore(long oldestTick) {
        Long kept = byTick.size() > 2 ? byTick.floorKey(oldestTick) : null;
        if (kept != null && kept != FIRST && byTick.lowerKey(kept) != FIRST) {
            byTick.subMap(FIRST, false, kept, false).clear();
            changed();
        }
    }

    private void changed() {
        SortedMap<Long, Rules> all = new TreeMap<>();
        byTick.forEach((start, numbers) -> all.put(start, numbers.rules));
        rulesByTick = Collections.unmodifiableSortedMap(all);
        putInForce();
    }

    public void enter(long now) {
        tick = now;
        if (now < from || now >= until) {
            putInForce();
        }
    }

    private void putInForce() {
        Map.Entry<Long, Numbers> holding = requireNonNull(byTick.floorEntry(tick));
        from = holding.getKey();
        until = Objects.requireNonNullElse(byTick.higherKey(tick), Long.MAX_VALUE);
        inForce = holding.getValue().rules;
        holding.getValue().putInForce(layout);
    }

    /** Whether the entered tick is the first tick of its set of numbers. */
    public boolean areNew() {
        return tick == from;
    }

    /** The set before the active one. Valid only in a tick in which {@link #areNew} is true. */
    public Numbers former() {
        return requireNonNull(byTick.lowerEntry(from)).getValue();
    }
}
