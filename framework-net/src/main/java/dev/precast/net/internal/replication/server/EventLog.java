package dev.precast.net.internal.replication.server;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.events.Hearing;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Audience;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.Pool;
import dev.precast.internal.state.TickQueue;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The recent cues and moments of one actor that one audience may hear. Those of one tick form a burst, which is encoded
 * once and then copied into every snapshot that carries it.
 */
final class EventLog extends TickQueue {
    /**
     * Events that are sent together.
     *
     * @param dueTick the first tick whose snapshot can carry them. A client remembers the newest due tick that it has
     *     received, so it plays no burst twice.
     */
    record Burst(long dueTick, List<OneShot> shots) {}

    /** A result of {@link #startOfWindow}. It is long before any tick, so it fails every check of a window's age. */
    static final long NO_WINDOW = Long.MIN_VALUE / 2;

    /* Each burst has a row, keyed by its due tick. These are the columns. */
    private static final int RAISED_TICK = FIRST_COLUMN;

    /** The number of the burst's first event. An actor's events are numbered in order, across all audiences. */
    private static final int NUMBER = RAISED_TICK + 1;

    private static final int EVENTS = NUMBER + 1;

    /** The length of the observers' bits. The owner's form follows them; see {@link BurstCoder#encode}. */
    private static final int LENGTH = EVENTS + 1;

    private static final int BITS = LENGTH + 1;

    final Audience audience;
    private final Hearing hearing;
    private final BurstCoder coder;
    private final long actor;
    private final long ageTicks;

    /** The newest burst's events, until something needs its bits. */
    private @Nullable Pool<OneShot> unencoded;

    private int kept;
    private long newestDue = -1;
    private boolean isNewestShared;
    private boolean isSealed = true;

    EventLog(Publication publication, long actor, Audience audience) {
        super(BITS + 4, 0);
        this.actor = actor;
        this.audience = audience;
        hearing = publication.hearing;
        coder = publication.bursts;
        ageTicks = publication.repeatTicks;
    }

    void add(OneShot shot, boolean isConcealed, long dueTick, long number, boolean isShared) {
        if (!hearing.hears(audience, shot, isConcealed)) {
            return;
        }
        if (isSealed
                || newestDue != dueTick
                || isNewestShared != isShared
                || column(count() - 1, RAISED_TICK) != shot.tick
                || column(count() - 1, EVENTS) == EntryCodec.BURST_EVENTS) {
            begin(shot.tick, dueTick, number);
            isNewestShared = isShared;
        }
        OneShot logged = requireNonNull(unencoded).add();
        logged.copyFrom(shot);
        hearing.hideReason(audience, logged);
        words[row(count() - 1) + EVENTS]++;
        kept++;
    }

    private void begin(long tick, long dueTick, long number) {
        encodeNewest();
        while (kept > 0 && (kept - column(0, EVENTS) >= Limits.OBSERVED_ONE_SHOTS || tick(0) < dueTick - ageTicks)) {
            kept -= (int) column(0, EVENTS);
            dropOldest(1);
        }
        unencoded = coder.lend();
        int row = addRow(dueTick);
        words[row + RAISED_TICK] = tick;
        words[row + NUMBER] = number;
        words[row + EVENTS] = 0;
        newestDue = dueTick;
        isSealed = false;
    }

    private void encodeNewest() {
        if (unencoded != null) {
            int length = coder.encode(unencoded, isNewestShared ? audience.predicting() : audience, newestDue);
            unencoded = null;
            isSealed = true;
            widen(BITS + coder.bits.size() / Long.SIZE + 3);
            words[row(count() - 1) + LENGTH] = length;
            coder.bits.copyTo(words, row(count() - 1) + BITS);
        }
    }

    long prefetch() {
        return prefetch(count() - 1) + prefetch(count() - 2);
    }

    /** Makes the next event start a new burst. */
    void seal() {
        isSealed = true;
    }

    /** The due tick of the newest burst, or -1 before the first event. */
    long newestDue() {
        return newestDue;
    }

    /** The number of the first event of this tick or a later one; the greatest long if there is none. */
    long firstSince(long tick) {
        long number = Long.MAX_VALUE;
        for (int i = count() - 1; newestDue >= tick && i >= 0 && column(i, RAISED_TICK) >= tick; i--) {
            number = column(i, NUMBER);
        }
        return number;
    }

    /** The number of the first event that is due after this tick, or the given number if there is none. */
    long firstDueAfter(long tick, long otherwise) {
        int place = firstOwed(0, tick);
        return place < count() ? column(place, NUMBER) : otherwise;
    }

    /** The index of the first burst that is due after tick {@code heard} and starts at event {@code from} or later. */
    int firstOwed(long from, long heard) {
        int place = count();
        while (newestDue > heard && place > 0 && tick(place - 1) > heard && column(place - 1, NUMBER) >= from) {
            place--;
        }
        return place;
    }

    /**
     * Converts a range of event numbers to a window of ticks that ends at {@code now}, and returns the tick before the
     * window. If the range's bursts after tick {@code heard} are due in ticks 7 and 9, it returns 6. It returns {@link
     * #NO_WINDOW} if the window would also hold a burst from outside the range, or would miss one that is not yet due.
     */
    long startOfWindow(long from, long to, long heard, long now) {
        int first = firstOwed(from, heard);
        int end = firstOwed(0, now);
        long start = first < end ? tick(first) - 1 : now;
        boolean endsWithTick = to == Long.MAX_VALUE || (!isBefore(end, to) && (first == end || isBefore(end - 1, to)));
        return firstOwed(0, start) == first && endsWithTick ? start : NO_WINDOW;
    }

    /** Whether there is a burst at this place that comes before the event with this number. */
    boolean isBefore(int place, long to) {
        return place < count() && column(place, NUMBER) < to;
    }

    /** Whether there is a burst at this place that this tick's snapshots can carry. */
    boolean isDue(int place, long now) {
        return place < count() && tick(place) <= now;
    }

    int eventsAt(int place) {
        return (int) column(place, EVENTS);
    }

    /**
     * Decodes a burst. Like {@link #write}, it may first have to encode it, so call both only on the world's thread.
     */
    Burst burst(int place) {
        if (place == count() - 1) {
            encodeNewest();
        }
        long firstBit = (row(place) + BITS) * (long) Long.SIZE + column(place, LENGTH);
        return new Burst(tick(place), coder.decode(words, firstBit, eventsAt(place), actor, tick(place)));
    }

    /** Writes the bursts from this place on that are due by {@code lastTick}. */
    void writeDue(BitWriter out, int first, long lastTick, long now) {
        for (int place = first; isDue(place, lastTick); place++) {
            write(out, place, now);
        }
    }

    void write(BitWriter out, int place, long now) {
        if (place == count() - 1) {
            encodeNewest();
        }
        int row = row(place);
        EntryCodec.beginBurst(out, now - words[row]);
        out.append(words, (row + BITS) * (long) Long.SIZE, (int) words[row + LENGTH]);
    }
}
