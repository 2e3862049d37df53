package dev.precast.net.internal.replication.wire;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.Words;
import java.util.Arrays;

/** Encodes the tags and lasting cues that came and went. A tag implies its parents, so those are left out. */
final class FlagCodec {
    private final Layout layout;
    private final int first;
    private final int flags;
    private final long[] before;
    private final long[] after;

    FlagCodec(Layout layout) {
        this.layout = layout;
        first = layout.head.flags;
        flags = layout.tags.size() + layout.cues.size();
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
        findImplied(after, 0, before);
        for (int word = 0; word < after.length; word++) {
            head[first + word] = after[word] | before[word];
        }
    }

    private void dropImplied(long[] head, long[] into) {
        findImplied(head, first, into);
        for (int word = 0; word < into.length; word++) {
            into[word] = head[first + word] & ~into[word];
        }
    }

    private void findImplied(long[] words, int offset, long[] into) {
        Arrays.fill(into, 0);
        for (int word = 0; word < into.length; word++) {
            for (long left = words[offset + word]; left != 0; left &= left - 1) {
                int flag = word * 64 + Long.numberOfTrailingZeros(left);
                if (flag < layout.tags.size()) {
                    for (int tag : layout.tags.at(flag).lineage) {
                        into[tag >>> 6] |= tag == flag ? 0 : 1L << tag;
                    }
                }
            }
        }
    }
}
