package dev.precast.internal.state;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.layout.Smoothing;
import dev.precast.internal.layout.VariableInfo;
import java.util.Arrays;

/** What drawing needs beyond the state: last tick's values, and the corrections that are still fading. */
public final class Motion {
    private final Smoothing[] smoothing;
    private final VariableInfo[] variables;

    // The interpolated variables are the first words of the head, so a variable's word indexes these arrays too.
    private final float[] previous;
    private final float[] error;
    private final double[] secondsLeft;
    // The error before a correction. A replay of a spawn's start or a predicted teleport would otherwise clear it.
    private final float[] errorBefore;
    private long movedTick = Long.MIN_VALUE;
    private long jumpedTick = Long.MIN_VALUE;
    private long teleportsBefore;

    Motion(Layout layout) {
        previous = new float[layout.interpolated.length];
        error = new float[previous.length];
        secondsLeft = new double[previous.length];
        errorBefore = new float[previous.length];
        smoothing = layout.smoothing;
        variables = layout.interpolated;
    }

    void beforeMove(ActorState state, long tick) {
        if (movedTick != tick) {
            movedTick = tick;
            for (int word = 0; word < previous.length; word++) {
                previous[word] = VariableInfo.asFloat(state.head[word]);
            }
        }
    }

    public void jumpAt(long tick) {
        jumpedTick = tick;
        Arrays.fill(error, 0);
    }

    /** The value at this fraction of the way from the tick before to {@code tick}. */
    public float between(ActorState state, int word, long tick, float fraction) {
        float now = VariableInfo.asFloat(state.head[word]);
        return movedTick != tick || jumpedTick == tick ? now : variables[word].between(previous[word], now, fraction);
    }

    public float error(int word) {
        return error[word];
    }

    /**
     * Notes where the actor is in this frame, before the state is restored and replayed.
     *
     * @param drawn filled here, and handed back to {@link #afterCorrection}
     */
    public void beforeCorrection(ActorState state, long tick, float fraction, float[] drawn) {
        for (int word = 0; word < error.length; word++) {
            drawn[word] = between(state, word, tick, fraction);
            errorBefore[word] = error[word];
        }
        teleportsBefore = state.teleports();
        movedTick = Long.MIN_VALUE;
        jumpedTick = Long.MIN_VALUE;
    }

    /**
     * Turns the correction into an error that fades, so that the drawn actor does not jump. A teleport clears the
     * error.
     */
    public void afterCorrection(ActorState state, long tick, float fraction, float[] drawn) {
        for (int word = 0; word < error.length; word++) {
            float jump = drawn[word] - between(state, word, tick, fraction);
            if (state.teleports() != teleportsBefore) {
                error[word] = 0;
            } else if (jump == 0) {
                error[word] = errorBefore[word];
            } else {
                setError(word, errorBefore[word] + jump);
            }
        }
    }

    /**
     * Draws a variable at this offset from its value, and restarts its fade. The next fade snaps an offset that is too
     * large.
     */
    public void setError(int word, float offset) {
        setError(word, offset, 0);
    }

    /** Like {@link #setError(int, float)}, with a fade of at least this long, unless the variable is never smoothed. */
    public void setError(int word, float offset, double leastSeconds) {
        double fadeSeconds = smoothing[word].fadeSeconds;
        error[word] = Float.isFinite(offset) ? (float) variables[word].shortest(offset) : 0;
        secondsLeft[word] = fadeSeconds == 0 ? 0 : Math.max(leastSeconds, fadeSeconds);
    }

    /** Call it once a frame, after the frame's corrections and before drawing. */
    public void fade(double seconds) {
        snapIfTooFar();
        for (int word = 0; word < error.length; word++) {
            fade(word, seconds);
        }
    }

    /**
     * Like {@link #fade(double)}, for a spawn. If the server created the spawn late, the client has drawn it too far
     * ahead. It then slows down, to half its speed at the least, so that it never appears to fly backwards.
     */
    public void fadeInFlight(ActorState state, long tick, double seconds) {
        snapIfTooFar();
        for (int word = 0; word < error.length; word++) {
            float step = movedTick == tick && jumpedTick != tick
                    ? (float) variables[word].shortest(VariableInfo.asFloat(state.head[word]) - previous[word])
                    : 0;
            float ticksAhead = error[word] / step;
            fade(word, seconds);
            if (ticksAhead > 0 && ticksAhead <= 2 * state.layout.latenessTicks && smoothing[word].fadeSeconds > 0) {
                float leastAhead = (float) (ticksAhead - seconds * state.layout.tickRate / 2);
                if (leastAhead > error[word] / step) {
                    setError(word, step * leastAhead);
                }
            }
        }
    }

    /** The error follows the cube of the time left: it eases out, ends on time, and is the same at any frame rate. */
    private void fade(int word, double seconds) {
        if (secondsLeft[word] <= seconds) {
            error[word] = 0;
        } else {
            double share = 1 - seconds / secondsLeft[word];
            error[word] *= (float) (share * share * share);
            secondsLeft[word] -= seconds;
        }
    }

    /** Each axis is measured in its own snap distance, so a position snaps outside a sphere, or an ellipsoid if they differ. */
    private void snapIfTooFar() {
        for (int word = 0; word < error.length; word++) {
            int[] axes = smoothing[word].axes;
            float square = 0;
            for (int i = 0; error[word] != 0 && i < axes.length; i++) {
                float share = error[axes[i]] / smoothing[axes[i]].snapDistance;
                square += share * share;
            }
            for (int i = 0; square > 1 && i < axes.length; i++) {
                error[axes[i]] = 0;
            }
        }
    }
}
