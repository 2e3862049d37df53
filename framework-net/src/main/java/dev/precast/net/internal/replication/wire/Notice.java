package dev.precast.net.internal.replication.wire;

import static java.util.Objects.requireNonNull;

import dev.precast.internal.engine.context.ReasonList;
import dev.precast.internal.engine.events.OneShot;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Limits;
import dev.precast.internal.state.ActorState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One item of the ordered stream to an owner, which each snapshot repeats until it is acknowledged. */
public final class Notice {
    /** The kinds of notice. */
    public enum Kind {
        /** A one-shot. For a spawn, it also says that the client now owns the new actor. */
        ONE_SHOT,
        ANSWER,

        /** The client controls another actor, or none, and owns nothing else. */
        NEW_CONTROL,

        /** The client now owns an actor that was there before. */
        GAINED,

        /** An actor that the client owned now belongs to someone else, or to nobody. */
        PASSED_ON,
        DESPAWNED
    }

    private static final List<Kind> RARE =
            List.of(Kind.DESPAWNED, Kind.ONE_SHOT, Kind.NEW_CONTROL, Kind.GAINED, Kind.PASSED_ON);

    public Kind kind = Kind.ANSWER;
    public final OneShot shot;

    /** The id of the owned actor that the notice is about, or zero for the controlled one. */
    public long actor;

    /**
     * For a one-shot from before the client owned the actor, the tick in which it was due to observers. Otherwise -1.
     */
    public long observedTick = -1;

    /** If the notice gives the client an actor that it has since lost again, that actor's last state. */
    public @Nullable ActorState state;

    /** For an answer, the command's prediction key. */
    public long key;

    public final ReasonList reasons;

    private final Layout layout;

    public Notice(Layout layout) {
        this.layout = layout;
        shot = new OneShot(layout);
        reasons = new ReasonList(layout);
    }

    public void reset(Kind newKind) {
        kind = newKind;
        actor = 0;
        observedTick = -1;
        state = null;
    }

    public ActorState addState() {
        state = new ActorState(layout);
        return state;
    }

    /** The id of the actor that this notice gives the client to own, or zero. */
    public long gainedId() {
        return kind == Kind.GAINED ? actor : kind == Kind.ONE_SHOT ? shot.spawn.id : 0;
    }

    public void write(BitWriter out, OneShotCodec codec, StateCodec states, long tick) {
        if (out.bit(kind == Kind.ONE_SHOT && observedTick < 0 && actor == 0)) {
            codec.write(out, shot);
        } else if (out.bit(kind == Kind.ANSWER)) {
            codec.writeKey(out, key);
            out.count(reasons.size());
            for (int i = 0; i < reasons.size(); i++) {
                out.index(reasons.get(i), layout.tags.size());
            }
        } else {
            out.count(RARE.indexOf(kind));
            out.optional(actor);
            if (kind == Kind.ONE_SHOT) {
                out.optional(observedTick < 0 ? 0 : 1 + observedTick - shot.tick);
                codec.write(out, shot);
            }
        }
        if (bringsActor() && out.bit(state != null)) {
            states.writeWhole(out, requireNonNull(state), tick);
        }
    }

    public void read(BitReader in, OneShotCodec codec, StateCodec states, long tick) {
        if (in.bit()) {
            reset(Kind.ONE_SHOT);
            codec.read(in, shot);
        } else if (in.bit()) {
            reset(Kind.ANSWER);
            key = codec.readKey(in);
            reasons.clear();
            for (int left = in.count(Limits.REASONS_PER_REFUSAL, "a refusal has too many reasons"); left > 0; left--) {
                reasons.addDetail(in.index(layout.tags.size()));
            }
        } else {
            reset(RARE.get(in.count(RARE.size() - 1, "a notice is of no known kind")));
            actor = in.optional();
            if (kind == Kind.ONE_SHOT) {
                long late = in.optional();
                codec.read(in, shot);
                observedTick = late == 0 ? -1 : shot.tick + late - 1;
            }
            BitReader.require(actor >= 0, "a notice holds a number that is out of range");
        }
        if (kind != Kind.ONE_SHOT) {
            in.charge(kind == Kind.ANSWER ? Spent.OUTCOME : Spent.OWNERSHIP, 0);
        }
        in.chargeTo(actor, null);
        if (bringsActor() && in.bit()) {
            ActorState overtaken = addState();
            states.readWhole(in, overtaken, tick);
            StateCheck.requireSteppable(overtaken, Long.MIN_VALUE);
            in.chargeTo(overtaken.id(), overtaken);
        }
    }

    private boolean bringsActor() {
        return kind == Kind.NEW_CONTROL || gainedId() != 0;
    }
}
