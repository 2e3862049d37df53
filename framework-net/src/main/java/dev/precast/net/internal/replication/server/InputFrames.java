package dev.precast.net.internal.replication.server;

import dev.precast.internal.layout.Layout;
import dev.precast.internal.state.ActorState;

/** The input that a client has sent for one of its actors, held until its ticks. */
final class InputFrames extends Arrivals {
    private final long[] current;
    private long currentTick = -1;

    /** The last tick for which the client has sent two frames that differ, as it may if a full packet left the actor out. */
    private long contestedTick = -1;

    InputFrames(Layout layout) {
        super(layout.inputs.length);
        current = layout.neutralInput();
    }

    void put(long tick, long[] frame, long now) {
        if (tick > now) {
            // The first frame for a tick stands, or a player could mislead rivals with input that is relayed and then
            // taken back.
            int at = arrivedFor(tick);
            if (at < 0) {
                at = arrive(tick, now);
                System.arraycopy(frame, 0, words, at, frame.length);
            } else if (!holds(at, frame)) {
                contestedTick = Math.max(contestedTick, tick);
            }
        } else if (tick > currentTick) {
            // Too late for its tick, but a better guess than the older frame that is being repeated.
            currentTick = tick;
            System.arraycopy(frame, 0, current, 0, frame.length);
        }
    }

    /** Android's API 26 cannot compare parts of arrays. */
    private boolean holds(int at, long[] frame) {
        for (int i = 0; i < frame.length; i++) {
            if (words[at + i] != frame[i]) {
                return false;
            }
        }
        return true;
    }

    /** Gives the state this tick's input, or neutral input if the client has been silent for too long. Returns whether it had come in time. */
    boolean apply(ActorState state, long now, boolean heard) {
        int at = arrivedFor(now);
        if (at >= 0) {
            currentTick = now;
            System.arraycopy(words, at, current, 0, current.length);
        }
        if (!heard) {
            neutralise(state.layout);
        }
        state.setInputs(current, 0);
        return currentTick == now;
    }

    /**
     * Whether this tick's input may differ from the player's: a non-neutral frame was repeated, or the client sent two
     * different frames.
     */
    boolean isOtherThanSent(Layout layout, long now) {
        for (int i = 0; currentTick != now && i < current.length; i++) {
            if (current[i] != layout.inputs[i].initial) {
                return true;
            }
        }
        return now <= contestedTick;
    }

    /** Returns false if the frame of this tick has not come. */
    boolean copyEarly(long tick, long[] into) {
        int at = arrivedFor(tick);
        if (at >= 0) {
            System.arraycopy(words, at, into, 0, into.length);
        }
        return at >= 0;
    }

    void clear(Layout layout) {
        dropOldest(count());
        neutralise(layout);
    }

    private void neutralise(Layout layout) {
        for (int i = 0; i < current.length; i++) {
            current[i] = layout.inputs[i].initial;
        }
    }
}
