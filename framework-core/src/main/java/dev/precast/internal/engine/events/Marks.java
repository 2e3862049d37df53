package dev.precast.internal.engine.events;

import dev.precast.ability.Moment;
import dev.precast.internal.state.AbilityRows;
import dev.precast.internal.state.ActorState;
import dev.precast.internal.state.EffectRows;
import dev.precast.internal.state.TimeScale;

/**
 * Numbers the points in the life of an activation or an effect, such as its third pulse, so that a state shows which
 * have passed.
 */
public final class Marks {
    static final long START = 0;
    public static final long END = -1;
    private static final int PULSE = 1;
    private static final int SIGNAL = 2;
    private static final int EXECUTION = 3;

    private Marks() {}

    public static long of(Moment moment, long pulses) {
        return moment == Moment.START ? START : moment == Moment.PULSE ? pulses * 4 + PULSE : END;
    }

    public static long signal(long count) {
        return count * 4 + SIGNAL;
    }

    public static long execution(long count) {
        return count * 4 + EXECUTION;
    }

    /** Whether neither this state nor any later one can still raise the one-shot. */
    public static boolean isPast(ActorState state, OneShot shot) {
        long root = Causes.root(shot.identity);
        boolean rootLives = root == 0;
        AbilityRows abilities = state.abilities;
        for (int row = 0; row < abilities.count(); row++) {
            if (abilities.isRunning(row, shot.anchor)) {
                long reached = shot.mark % 4 == SIGNAL ? abilities.signals(row) : abilities.pulses(row);
                return shot.mark != END && reached >= shot.mark / 4;
            }
            rootLives |= abilities.isActive(row) && Causes.root(abilities.cause(row)) == root;
        }
        EffectRows effects = state.effects;
        for (int row = 0; row < effects.count(); row++) {
            if (shot.anchor != 0 && effects.cause(row) == shot.anchor) {
                return shot.mark != END && effects.executions(row) >= shot.mark / 4;
            }
            rootLives |= Causes.root(effects.cause(row)) == root;
        }
        return !rootLives;
    }

    /**
     * Whether the one-shot is still waiting on one of this state's timers. A slow, a stop or a timer edit can delay it
     * for any time. Ends are excluded, since a predicted end may be cancelled and shown again.
     */
    public static boolean isPutOff(ActorState state, OneShot shot) {
        if (shot.mark == END || shot.anchor == 0) {
            return false;
        }
        for (int row = 0; row < state.abilities.count(); row++) {
            if (state.abilities.isRunning(row, shot.anchor)) {
                return shot.mark % 4 == PULSE || TimeScale.isStopped(state);
            }
        }
        for (int row = 0; row < state.effects.count(); row++) {
            if (state.effects.cause(row) == shot.anchor) {
                return state.effects.info(row).traits.period() != null && !state.effects.isInhibited(row);
            }
        }
        return false;
    }
}
