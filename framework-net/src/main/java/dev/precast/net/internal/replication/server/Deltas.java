package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.net.internal.replication.wire.BitWriter;
import dev.precast.net.internal.replication.wire.EntryCodec;

/**
 * Encodes what has happened to a feed since a baseline. A delta has two parts: the <em>steps</em>, which are the quantised
 * variables, and the <em>rest</em>, which is all other state and the events. Nearby baselines mostly differ only in the
 * steps, so they share one encoding of the rest.
 */
final class Deltas {
    /** A feed's last rest, and the tick, baseline row and first event that it was encoded for. */
    static final class Rest {
        private long tick = -1;
        private int row;
        private long firstDue;
        private long piece;
    }

    private final EntryCodec codec;
    private final BitWriter rests = new BitWriter();
    private final long[] baseHead;
    private long tick;

    Deltas(Layout layout, EntryCodec codec) {
        this.codec = codec;
        baseHead = new long[layout.head.size];
    }

    void beginTick(long now) {
        tick = now;
        rests.truncate(0);
    }

    /** @param row the feed's row at the baseline */
    void write(BitWriter out, Feed feed, int row, long baseTick) {
        codec.writeSteps(out, feed.words(), feed.stepsAt(row), feed.words(), feed.stepsAt(feed.newestRow()));
        int firstBurst = feed.events.firstOwed(0, baseTick);
        long firstDue = feed.events.isDue(firstBurst, tick) ? feed.events.tick(firstBurst) : -1;
        Rest last = feed.lastRest;
        if (last.tick != tick || last.firstDue != firstDue || !feed.differOnlyInSteps(row, last.row)) {
            last.tick = tick;
            last.row = row;
            last.firstDue = firstDue;
            last.piece = encodeRest(feed, row, firstBurst);
        }
        out.append(rests, last.piece);
    }

    private long encodeRest(Feed feed, int row, int firstBurst) {
        int start = rests.size();
        if (feed.differOnlyInSteps(row, feed.newestRow())) {
            EntryCodec.writeSameRest(rests);
        } else {
            codec.writeRest(rests, baseHead, feed.read(row, baseHead), feed.newest(), tick);
        }
        feed.events.writeDue(rests, firstBurst, tick, tick);
        EntryCodec.endBursts(rests);
        return rests.pieceSince(start);
    }
}
