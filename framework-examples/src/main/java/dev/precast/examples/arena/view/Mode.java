package dev.precast.examples.arena.view;

import com.badlogic.gdx.InputProcessor;
import org.jspecify.annotations.Nullable;

/** What the window is for: playing, or watching a recording. */
interface Mode {
    Picture picture();

    InputProcessor input();

    /** Plays one frame. Returns whether it counts towards the frame limit, which it does not while connecting. */
    boolean update(float seconds);

    /** Why the match is over; null until it is. */
    @Nullable
    String closeReason();

    void close();
}
