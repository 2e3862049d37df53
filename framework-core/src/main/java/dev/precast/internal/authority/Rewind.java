package dev.precast.internal.authority;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.VariableInfo;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.state.ActorState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the recent past of rewindable variables, for lag compensation. */
final class Rewind {
    /**
     * One actor's values at the end of each recent tick. Ticks after {@code lastTick} have the same values as that one.
     */
    static final class Trail {
        private final float[] values;
        private final int[] teleports;
        private long firstTick = -1;
        private long lastTick = -1;
        private boolean listed;

        long prefetch() {
            return lastTick + values.length + teleports.length;
        }

        private Trail(int ticks, int variables) {
            values = new float[ticks * variables];
            teleports = new int[ticks];
        }
    }

    private final VariableInfo[] variables;
    private final int limitTicks;
    private final int slots;
    private final List<ServerActor> changed = new ArrayList<>();

    Rewind(Layout layout, int limitTicks) {
        variables = layout.rewindable;
        this.limitTicks = limitTicks;
        slots = limitTicks + 1;
    }

    void changed(ServerActor actor) {
        if (variables.length > 0) {
            if (actor.trail == null) {
                actor.trail = new Trail(slots, variables.length);
            }
            if (!actor.trail.listed) {
                actor.trail.listed = true;
                changed.add(actor);
            }
        }
    }

    void record(long now) {
        for (int i = 0; i < changed.size(); i++) {
            record(requireNonNull(changed.get(i).trail), changed.get(i).state(), now);
        }
        changed.clear();
    }

    private void record(Trail trail, ActorState state, long now) {
        trail.listed = false;
        if (trail.firstTick < 0) {
            trail.firstTick = now;
        } else {
            int last = slotOf(trail.lastTick);
            for (long tick = Math.max(trail.lastTick + 1, now - limitTicks); tick < now; tick++) {
                System.arraycopy(
                        trail.values,
                        last * variables.length,
                        trail.values,
                        slotOf(tick) * variables.length,
                        variables.length);
                trail.teleports[slotOf(tick)] = trail.teleports[last];
            }
        }
        trail.lastTick = now;
        trail.teleports[slotOf(now)] = (int) state.teleports();
        for (int i = 0; i < variables.length; i++) {
            trail.values[slotOf(now) * variables.length + i] = VariableInfo.asFloat(state.variable(variables[i]));
        }
    }

    /**
     * @param viewTick the time that the client claims to have seen, or NaN for the present
     * @param shown the snapshots that the client was sent, if they showed this actor
     */
    float read(ServerActor actor, VariableInfo variable, double viewTick, long now, @Nullable SnapshotTicks shown) {
        int column = Arrays.asList(variables).indexOf(variable);
        if (column < 0) {
            throw new IllegalArgumentException(variable + " keeps no past. Declare it with rewindable().");
        }
        float present = VariableInfo.asFloat(actor.state().variable(variable));
        Trail trail = actor.trail;
        if (trail == null || trail.firstTick < 0) {
            return present;
        }
        long oldest = Math.max(trail.firstTick, now - limitTicks);
        double time = Math.max(viewTick, (double) oldest);
        if (!(time < now)) {
            return present;
        }
        long tick = (long) time;
        if (shown != null && shown.atOrBefore(tick) >= 0) {
            // A client does not interpolate across a teleport. It draws the old position until the next snapshot.
            long before = Math.max(oldest, shown.atOrBefore(tick));
            if (teleportsAt(actor, before, now) != teleportsAt(actor, Math.max(tick, shown.after(tick)), now)) {
                return trail.values[slotOf(Math.min(before, trail.lastTick)) * variables.length + column];
            }
        }
        int from = slotOf(Math.min(tick, trail.lastTick));
        int to = slotOf(Math.min(tick + 1, trail.lastTick));
        float earlier = trail.values[from * variables.length + column];
        float later = tick + 1 == now ? present : trail.values[to * variables.length + column];
        return teleportsAt(actor, tick + 1, now) != trail.teleports[from]
                ? earlier
                : variable.between(earlier, later, time - tick);
    }

    private int teleportsAt(ServerActor actor, long tick, long now) {
        Trail trail = requireNonNull(actor.trail);
        return tick >= now ? (int) actor.state().teleports() : trail.teleports[slotOf(Math.min(tick, trail.lastTick))];
    }

    private int slotOf(long tick) {
        return (int) (tick % slots);
    }
}
