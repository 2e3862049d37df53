package dev.precast.internal.engine.events;

import dev.precast.ability.Moment;
import dev.precast.internal.engine.context.Applied;
import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.AbilityRows;
import dev.precast.variable.Payload;
import java.util.List;

/** Something that a player sees or hears once. The object is reused, and only the part for its kind is valid. */
public final class OneShot {
    /** Which of the parts is in use. */
    public enum Kind {
        CUE,
        MOMENT,
        SPAWN,
        HIT
    }

    /** A cue from an effect has a source and a magnitude, and its payload has no target. */
    public static final class CuePart {
        public Payload payload = Payload.EMPTY;
        public float magnitude;

        /** An actor's id, {@link #OWN_ACTOR}, or zero for none. */
        public long source;
    }

    /** The start, a pulse or the end of an activation. */
    public static final class MomentPart {
        public Moment which = Moment.START;

        /** The tag that explains an interrupt, or -1. */
        public int reason;

        public float progress;

        /** A copy of the activation, in row 0. */
        public final AbilityRows activation;

        MomentPart(Layout layout) {
            activation = new AbilityRows(layout);
        }
    }

    /** An actor that predicted code asked for. */
    public static final class SpawnPart {
        public Payload values = Payload.EMPTY;

        /** The id that the step or the server gave it, or zero before that. */
        public long id;

        /** See {@link Handles}. */
        public long handle;
    }

    /** An effect that predicted code aimed at another actor. */
    public static final class HitPart {
        public long victim;

        /** The victim's teleport count when it was seen, which shows whether it has respawned since. */
        public long victimTeleports;

        public Verdict verdict = Verdict.WAITING;

        /** Whether this is the final verdict on a hit that was first reported as waiting. */
        public boolean hasWaited;

        public List<Applied> applied = List.of();
        public Payload payload = Payload.EMPTY;

        void copyFrom(HitPart from) {
            victim = from.victim;
            victimTeleports = from.victimTeleports;
            verdict = from.verdict;
            hasWaited = from.hasWaited;
            applied = from.applied;
            payload = from.payload;
        }
    }

    /** As a cue's source: the actor that the cue plays on. */
    public static final long OWN_ACTOR = -1;

    /** As an identity: authority code alone raised it, so no client has a prediction to match with it. */
    public static final long UNPREDICTED = 0;

    public Kind kind = Kind.CUE;
    public long actor;
    public long tick;

    /** The index of the cue, ability, archetype or effect. */
    public int subject;

    /** The same on every machine and in every replay. See {@link Causes}. */
    public long identity;

    /** The cause of the activation or effect that raised it. */
    public long anchor;

    /** The point that the activation or effect had reached. See {@link Marks}. */
    public long mark;

    /**
     * The key of the command that was running, or zero. A toggle's end has the first press in its identity, and the
     * second press here.
     */
    public long commandKey;

    /** Whether its actor was concealed as it was raised. */
    public boolean wasConcealed;

    public final CuePart cue = new CuePart();
    public final MomentPart moment;
    public final SpawnPart spawn = new SpawnPart();
    public final HitPart hit = new HitPart();

    public OneShot(Layout layout) {
        moment = new MomentPart(layout);
    }

    public void reset(Kind newKind, int newSubject, long newTick) {
        kind = newKind;
        subject = newSubject;
        tick = newTick;
        identity = 0;
        anchor = 0;
        mark = 0;
        commandKey = 0;
        cue.payload = Payload.EMPTY;
        cue.magnitude = 0;
        cue.source = 0;
        moment.which = Moment.START;
        moment.reason = -1;
        moment.progress = 0;
        spawn.values = Payload.EMPTY;
        spawn.id = 0;
        spawn.handle = 0;
        hit.victim = 0;
        hit.verdict = Verdict.WAITING;
        hit.hasWaited = false;
        hit.applied = List.of();
        hit.payload = Payload.EMPTY;
    }

    public void copyFrom(OneShot from) {
        kind = from.kind;
        actor = from.actor;
        tick = from.tick;
        subject = from.subject;
        identity = from.identity;
        anchor = from.anchor;
        mark = from.mark;
        commandKey = from.commandKey;
        wasConcealed = from.wasConcealed;
        cue.payload = from.cue.payload;
        cue.magnitude = from.cue.magnitude;
        cue.source = from.cue.source;
        moment.which = from.moment.which;
        moment.reason = from.moment.reason;
        moment.progress = from.moment.progress;
        spawn.values = from.spawn.values;
        spawn.id = from.spawn.id;
        spawn.handle = from.spawn.handle;
        hit.copyFrom(from.hit);
        if (kind == Kind.MOMENT) {
            moment.activation.copyRow(0, from.moment.activation, 0);
        }
    }

    /** Whether the two would look and sound the same to a player. */
    public boolean isLike(OneShot other) {
        return kind == other.kind
                && subject == other.subject
                && moment.which == other.moment.which
                && moment.reason == other.moment.reason
                && hit.victim == other.hit.victim;
    }

    public boolean isStart() {
        return kind == Kind.MOMENT && moment.which == Moment.START;
    }

    public boolean isEnd() {
        return kind == Kind.MOMENT && (moment.which == Moment.COMPLETE || moment.which == Moment.INTERRUPT);
    }
}
