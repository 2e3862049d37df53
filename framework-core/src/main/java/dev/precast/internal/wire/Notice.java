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

    /** Of an answer. */
    public long key;

    public final ReasonList reasons;
    private final Layout layout;

    public Notice(Layout layout) {
        this.layout = layout;
        shot = new Happening(layout);
        reasons = new ReasonList(layout);
    }

    public void write(BitWriter out, OneShotCodec codec) {
        if (out.bit(kind == Kind.ONE_SHOT)) {
            codec.write(out, shot);
        } else if (out.bit(kind == Kind.ANSWER)) {
            codec.writeKey(out, key);
            out.count(reasons.size());
            for (int i = 0; i < reasons.size(); i++) {
                out.index(reasons.get(i), layout.tags.size());
            }
        }
    }

    public void read(BitReader in, OneShotCodec codec) {
        kind = in.bit() ? Kind.ONE_SHOT : in.bit() ? Kind.ANSWER : Kind.NEW_CONTROL;
        if (kind == Kind.ONE_SHOT) {
            codec.read(in, shot);
        } else if (kind == Kind.ANSWER) {
            key = codec.readKey(in);
            reasons.clear();
            for (int left = in.count(Limits.REASONS_PER_REFUSAL, "a refusal has too many reasons"); left > 0; left--) {
                reasons.addDetail(in.index(layout.tags.size()));
            }
        }
    }
}
