/** Cues: what the player sees and hears, kept apart from the rules so that rollback never repeats it. */
@NullMarked
package dev.precast.cue;

import org.jspecify.annotations.NullMarked;
