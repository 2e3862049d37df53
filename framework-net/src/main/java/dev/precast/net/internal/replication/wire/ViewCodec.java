package dev.precast.net.internal.replication.wire;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.sight.View;

/** Encodes views. In a list, each is usually the one before it, a tick further back. */
public final class ViewCodec {
    private static final String MALFORMED = "a view is malformed";

    private ViewCodec() {}

    /** Writes a view by its age at a tick. */
    public static void write(BitWriter out, long view, long tick) {
        if (out.bit(view != View.NONE)) {
            out.unsigned(tick - View.from(view));
            out.count(View.span(view));
            out.index(View.steps(view), View.span(view) * View.STEPS_PER_TICK);
        }
    }

    public static long read(BitReader in, long tick, Layout layout) {
        if (!in.bit()) {
            return View.NONE;
        }
        long from = tick - in.unsigned(tick, MALFORMED);
        int span = in.count(layout.viewSpanTicks, "a view's snapshots are too far apart");
        return View.of(from, from + span, in.index(Math.max(1, span * View.STEPS_PER_TICK)));
    }

    /** Writes a tick's view relative to {@code later}, the view of {@code ticksLater} ticks later. */
    public static void writeEarlier(BitWriter out, long view, long tick, long later, long ticksLater) {
        long back = View.time(later) - View.time(view);
        if (out.bit(view != View.NONE && later != View.NONE && back >= 0 && view == earlier(later, back))) {
            out.optional(BitWriter.zigzag(back - ticksLater * View.STEPS_PER_TICK));
        } else {
            write(out, view, tick);
        }
    }

    public static long readEarlier(BitReader in, long tick, long later, long ticksLater, Layout layout) {
        if (!in.bit()) {
            return read(in, tick, layout);
        }
        long back = BitReader.unzigzag(in.optional()) + ticksLater * View.STEPS_PER_TICK;
        BitReader.require(back >= 0 && back <= View.time(later), MALFORMED);
        return earlier(later, back);
    }

    /** The view {@code back} steps before {@code later}, assuming evenly spaced snapshots. */
    private static long earlier(long later, long back) {
        long span = View.span(later);
        if (span == 0) {
            return later;
        }
        long steps = View.steps(later) - back;
        long from = View.from(later) + span * Math.floorDiv(steps, span * View.STEPS_PER_TICK);
        return from < 0 ? View.NONE : View.of(from, from + span, Math.floorMod(steps, span * View.STEPS_PER_TICK));
    }
}
