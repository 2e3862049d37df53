package dev.precast.internal.sight;

/** What a player's screen showed, packed into a long: two snapshots, and how far from the first towards the second. */
public final class View {
    /** Nothing had been drawn yet. */
    public static final long NONE = -1;

    /** Stands in for a command's own view, and means the view that came with the tick's input. */
    public static final long OF_TICK = -2;

    /** Fine enough that at 144 frames a second, each frame's move is within 1% of the true one. */
    public static final int STEPS_PER_TICK = 256;

    private static final int STEP_BITS = 11;
    private static final int SPAN_BITS = 7;

    private View() {}

    /**
     * The view that lies {@code steps} past one snapshot and before the next. If they are over 8 ticks apart, steps are
     * rounded down.
     */
    public static long of(long from, long to, long steps) {
        return from << (SPAN_BITS + STEP_BITS) | (to - from) << STEP_BITS | steps >> coarseness(to - from);
    }

    /** How many low bits to drop from a count of steps, so that any count within this span fits. */
    private static int coarseness(long span) {
        return Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, span) * STEPS_PER_TICK - 1) - STEP_BITS);
    }

    public static long heldAt(long snapshot) {
        return of(snapshot, snapshot, 0);
    }

    /** The tick of the first snapshot; -1 for {@link #NONE}. */
    public static long from(long view) {
        return view == NONE ? -1 : view >>> (SPAN_BITS + STEP_BITS);
    }

    public static long to(long view) {
        return from(view) + span(view);
    }

    public static int span(long view) {
        return view == NONE ? 0 : (int) (view >>> STEP_BITS) & ((1 << SPAN_BITS) - 1);
    }

    public static int steps(long view) {
        return view == NONE ? 0 : ((int) view & ((1 << STEP_BITS) - 1)) << coarseness(span(view));
    }

    /** The view's time, counted in {@link #STEPS_PER_TICK} steps for each tick. */
    public static long time(long view) {
        return from(view) * STEPS_PER_TICK + steps(view);
    }

    /** The view's time in ticks. */
    public static double ticks(long view) {
        return (double) time(view) / STEPS_PER_TICK;
    }

    public static boolean isBefore(long view, long other) {
        return time(view) < time(other) || from(view) < from(other);
    }

    /** How far the view is from its first snapshot towards its second, from 0 to 1. Drawing and steps both use this. */
    public static double share(long view) {
        int steps = steps(view);
        return steps == 0 ? 0 : (double) steps / (span(view) * STEPS_PER_TICK);
    }
}
