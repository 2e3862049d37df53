package dev.precast.internal.wire;

import dev.precast.internal.engine.Happening;
import dev.precast.internal.engine.ReasonList;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;

/** One item of the ordered stream to an owner, which each snapshot repeats until it is acknowledged. */
public final class Notice {
    /** What the item tells. */
    public enum Kind {
        ONE_SHOT,
        ANSWER,
        /** What follows is about another actor, or none. */
        NEW_CONTROL
    }

    public Kind kind = Kind.ANSWER;
    public final Happening shot;

    /** Of an answer. The reader has only the low bits, and takes the key nearest to one that it knows. */
    public long key;

    public final ReasonList reasons;
    private final Layout layout;

    public Notice(Layout layout) {
        this.layout = layout;
        shot = new Happening(layout);
        reasons = new ReasonList(layout);
    }

    public void write(BitWriter out, long tick) {
        if (out.bit(kind == Kind.ONE_SHOT)) {
            OneShotCodec.write(out, shot, tick, true, layout);
        } else if (out.bit(kind == Kind.ANSWER)) {
            out.bits(key, 16);
            out.count(reasons.size());
            for (int i = 0; i < reasons.size(); i++) {
                out.index(reasons.get(i), layout.tags.size());
            }
        }
    }

    public void read(BitReader in, long tick, long knownKey) {
        kind = in.bit() ? Kind.ONE_SHOT : in.bit() ? Kind.ANSWER : Kind.NEW_CONTROL;
        if (kind == Kind.ONE_SHOT) {
            OneShotCodec.read(in, shot, tick, true, layout);
        } else if (kind == Kind.ANSWER) {
            key = in.near(knownKey);
            reasons.clear();
            for (int left = in.count(Limits.REASONS_PER_REFUSAL, "a refusal has too many reasons"); left > 0; left--) {
                reasons.addDetail(in.index(layout.tags.size()));
            }
        }
    }
}
