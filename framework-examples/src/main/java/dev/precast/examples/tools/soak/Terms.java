package dev.precast.examples.tools.soak;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an ability was declared to cost and take, in ticks, kept apart from the library's own reading of it.
 *
 * @param commitDelay ticks from the start to the commit; {@link #AT_COMPLETION} if only the end commits it
 * @param castTicks how long it must run before it may complete
 * @param rates each limit on its commits
 * @param pulseRate the limit on its pulses, if they keep to one from one activation to the next
 * @param pressRate the limit that the global cooldown puts on its presses
 */
record Terms(
        int gold,
        int upkeep,
        long commitDelay,
        long castTicks,
        List<Rate> rates,
        @Nullable Rate pulseRate,
        @Nullable Rate pressRate) {
    static final long AT_COMPLETION = Integer.MAX_VALUE;

    /**
     * A limit of one use per interval, on average.
     *
     * @param name shared by the abilities that share the limit
     * @param burst how many ticks ahead of that pace a use may come
     * @param credit how many ticks a use may be dated back after an idle time
     */
    record Rate(Object name, double interval, double burst, double credit) {
        /** For timers that may run this many times as fast. A change of speed rounds, so each may gain a little more. */
        Rate hasted(int speed) {
            return speed == 1 ? this : new Rate(name, interval / speed - 0.05, burst, credit);
        }
    }
}
