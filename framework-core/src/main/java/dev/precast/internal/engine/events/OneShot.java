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

        private void set(Payload newPayload, float newMagnitude, long newSource) {
            payload = newPayload;
            magnitude = newMagnitude;
            source = newSource;
        }
    }

    /** The start, a pulse or the end of an activation. */
    public static final class MomentPart {
        public Moment which = Moment.START;

        /** The tag that explains an interrupt, or -1. */
        public int reason = -1;

        public float progress;

        /** A copy of the activation, in row 0. */
        public final AbilityRows activation;

        MomentPart(Layout layout) {
            activation = new AbilityRows(layout);
        }

        private void set(Moment newWhich, int newReason, float newProgress) {
            which = newWhich;
            reason = newReason;
            progress = newProgress;
        }
    }

    /** An actor that predicted code asked for. */
    public static final class SpawnPart {
        public Payload values = Payload.EMPTY;

        /** The id that the step or the server gave it, or zero before that. */
        public long id;

        /** See {@link Handles}. */
        public long handle;

        private void set(Payload newValues, long newId, long newHandle) {
            values = newValues;
            id = newId;
            handle = newHandle;
        }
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

    private static final HitPart NO_HIT = new HitPart();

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
        clearPart();
        kind = newKind;
        subject = newSubject;
        tick = newTick;
        identity = 0;
        anchor = 0;
        mark = 0;
        commandKey = 0;
    }

    /** The other parts are clear already. Leaving them alone spares the garbage collector's write barrier. */
    private void clearPart() {
        switch (kind) {
            case CUE -> cue.set(Payload.EMPTY, 0, 0);
            case MOMENT -> moment.set(Moment.START, -1, 0);
            case SPAWN -> spawn.set(Payload.EMPTY, 0, 0);
            case HIT -> hit.copyFrom(NO_HIT);
        }
    }

    public void copyFrom(OneShot from) {
        if (kind != from.kind) {
            clearPart();
            kind = from.kind;
        }
        actor = from.actor;
        tick = from.tick;
        subject = from.subject;
        identity = from.identity;
        anchor = from.anchor;
        mark = from.mark;
        commandKey = from.commandKey;
        wasConcealed = from.wasConcealed;
        switch (kind) {
            case CUE -> cue.set(from.cue.payload, from.cue.magnitude, from.cue.source);
            case MOMENT -> {
                moment.set(from.moment.which, from.moment.reason, from.moment.progress);
                moment.activation.copyRow(0, from.moment.activation, 0);
            }
            case SPAWN -> spawn.set(from.spawn.values, from.spawn.id, from.spawn.handle);
            case HIT -> hit.copyFrom(from.hit);
        }
    }

    public long prefetch() {
        return tick + cue.source + spawn.id + moment.activation.prefetch();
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
