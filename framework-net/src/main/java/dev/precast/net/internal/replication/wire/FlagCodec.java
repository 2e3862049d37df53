package dev.precast.net.internal.replication.wire;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.Words;

/** Encodes the tags and lasting cues that came and went. A tag implies its parents, so those are left out. */
final class FlagCodec {
    private final int first;
    private final int flags;

    /** For each flag, the tag that is its parent, or -1. */
    private final int[] parents;

    private final long[] before;
    private final long[] after;

    FlagCodec(Layout layout) {
        first = layout.head.flags;
        flags = layout.tags.size() + layout.cues.size();
        parents = new int[layout.head.flagWords * 64];
        for (int flag = 0; flag < parents.length; flag++) {
            parents[flag] = flag < layout.tags.size() ? layout.tags.at(flag).parent : -1;
        }
        before = new long[layout.head.flagWords];
        after = new long[layout.head.flagWords];
    }

    boolean differ(long[] base, long[] head) {
        return !Words.same(base, first, head, first, after.length);
    }

    void write(BitWriter out, long[] base, long[] head) {
        if (differ(base, head)) {
            writeToggled(out, base, head);
        }
        out.bit(false);
    }

    private void writeToggled(BitWriter out, long[] base, long[] head) {
        dropImplied(base, before);
        dropImplied(head, after);
        for (int word = 0; word < after.length; word++) {
            for (long toggled = before[word] ^ after[word]; toggled != 0; toggled &= toggled - 1) {
                out.bit(true);
                out.index(word * 64 + Long.numberOfTrailingZeros(toggled), flags);
            }
        }
    }

    void read(BitReader in, long[] head) {
        dropImplied(head, after);
        while (in.bit()) {
            int flag = in.index(flags);
            after[flag >>> 6] ^= 1L << flag;
            in.charge(Spent.FLAG, flag);
        }
        System.arraycopy(after, 0, head, first, after.length);
        for (int word = 0; word < after.length; word++) {
            for (long left = after[word]; left != 0; left &= left - 1) {
                int flag = word * 64 + Long.numberOfTrailingZeros(left);
                for (int parent = parents[flag]; parent >= 0; parent = parents[parent]) {
                    head[first + (parent >>> 6)] |= 1L << parent;
                }
            }
        }
    }

    private void dropImplied(long[] head, long[] into) {
        System.arraycopy(head, first, into, 0, into.length);
        for (int word = 0; word < into.length; word++) {
            for (long left = head[first + word]; left != 0; left &= left - 1) {
                int parent = parents[word * 64 + Long.numberOfTrailingZeros(left)];
                if (parent >= 0) {
                    into[parent >>> 6] &= ~(1L << parent);
                }
            }
        }
    }
}
