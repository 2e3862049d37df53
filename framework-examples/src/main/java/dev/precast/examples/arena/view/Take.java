package dev.precast.examples.arena.view;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How long the window stays open, and what it leaves behind.
 *
 * @param frames it closes after this many frames of play; zero for never
 * @param screenshot where to save the last of them, or null
 * @param virtualTime whether each frame counts as 1/60 s however long it takes, so that any machine plays the same match
 */
public record Take(int frames, @Nullable Path screenshot, boolean virtualTime) {}
