package dev.precast.internal.recording;

import dev.precast.ability.Moment;
import dev.precast.internal.engine.events.Verdict;
import java.util.List;

/**
 * How a recording stores events: as a kind and a list of numbers, in which definitions are indices in the recording's
 * schema.
 */
final class Events {
    /** It has a text in the place of numbers. */
    static final int MARKER = 1;

    static final int CUE = 2;
    static final int MOMENT = 3;
    static final int HIT = 4;
    static final int OUTCOME = 5;

    /* All begin alike. The age is how many ticks before its frame it happened. */
    static final int ACTOR = 0;
    static final int AGE = 1;
    static final int SUBJECT = 2;
    static final int TARGET = 3;

    /* A cue, followed by each variable of its payload and the value. */
    static final int SOURCE = 4;
    static final int MAGNITUDE = 5;

    /* A moment, followed likewise by the activation's variables. */
    static final int WHICH = 4;
    static final int REASON = 5;
    static final int PROGRESS = 6;
    static final int LEVEL = 7;
    static final int PULSES = 8;
    static final int KEY = 9;

    /*
     * A hit, followed by each attribute that it changed and the amount, and then by the complement of each variable of its payload
     * and the value. Its verdict is a second one with the same id.
     */
    static final int ID = 4;
    static final int VERDICT = 5;

    /** An outcome has its key here, and is followed by the tags that refused it. */
    static final int OUTCOME_KEY = 3;

    /**
     * A pseudo-variable of a cue or a moment. Its value is twice the actor's team at that time, plus one if the actor
     * was concealed. If it is absent, the team and the concealment are those at the end of the frame.
     */
    static final int SECRECY = -1;

    /**
     * Another pseudo-variable: the id of the player who had the actor at that time, or zero. If it is absent, the player
     * is the one at the end of the frame.
     */
    static final int PLAYER = -2;

    static final List<Moment> MOMENTS = List.of(Moment.START, Moment.PULSE, Moment.COMPLETE, Moment.INTERRUPT);
    static final List<Verdict> VERDICTS =
            List.of(Verdict.WAITING, Verdict.LANDED, Verdict.RESISTED, Verdict.VICTIM_GONE);

    private Events() {}

    static long secrecy(int team, boolean isConcealed) {
        return 2L * team + (isConcealed ? 1 : 0);
    }

    /** How many numbers come before those that repeat. */
    static int fixedNumbers(int kind) {
        return kind == MOMENT ? KEY + 1 : kind == OUTCOME ? OUTCOME_KEY + 1 : MAGNITUDE + 1;
    }
}
