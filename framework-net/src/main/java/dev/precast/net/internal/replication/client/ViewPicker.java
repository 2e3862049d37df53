package dev.precast.net.internal.replication.client;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.SnapshotTicks;
import dev.precast.internal.sight.View;
import dev.precast.internal.state.Pool;
import dev.precast.net.internal.replication.wire.Entry;

/** Turns the time of a frame into the view that it draws, from the snapshots that have come. */
final class ViewPicker {
    final SnapshotTicks snapshots;
    final SightHistory history;

    private final Layout layout;

    /** For each recent snapshot, the time that was being shown when it came. */
    private final double[] arrivals;

    ViewPicker(Layout layout) {
        this.layout = layout;
        snapshots = new SnapshotTicks(layout);
        history = new SightHistory(layout, snapshots);
        arrivals = new double[layout.historyTicks + 1];
    }

    void read(long tick, Pool<Entry> entries, double shownTime) {

        if (tick / layout.latenessTicks != snapshots.newest() / layout.latenessTicks) {
            history.forgetBefore(snapshots.horizon());
        }
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            history.add(entry.id, tick, entry.left ? null : entry.state, entry.gone);
        }
        snapshots.add(tick);
        arrivals[(int) (tick % arrivals.length)] = shownTime;
    }

    /** Returns the view for a time, but never one earlier than {@code last}. */
    long pick(double time, long last) {
        long from = snapshots.atOrBefore((long) Math.floor(time));
        long to = snapshots.after(from);
        long view;
        if (from < 0 && last == View.NONE) {
            view = View.NONE;
        } else if (to < 0) {
            view = View.heldAt(from);
        } else if (from < 0 || to - from > layout.viewSpanTicks) {
            view = View.heldAt(to);
        } else {
            // After a pause, the move starts from where the picture stood, so that nothing jumps.
            double start = Math.max((double) from, arrivals[(int) (to % arrivals.length)]);
            long steps = (to - from) * View.STEPS_PER_TICK;
            long passed = time <= start ? 0 : (long) Math.rint(steps * (time - start) / (to - start));
            view = View.of(from, to, Math.min(steps - 1, passed));
        }
        return View.isBefore(view, last) ? last : view;
    }
}
