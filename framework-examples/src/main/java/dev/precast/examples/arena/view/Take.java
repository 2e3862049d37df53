package dev.precast.examples.arena.view;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The settings for an unattended run: how long the window stays open, and its screenshot.
 *
 * @param frames the window closes after this many frames of play; zero for never
 * @param screenshot where to save the last frame, or null
 * @param virtualTime whether each frame counts as 1/60 s however long it takes, so that any machine plays the same
 *     match
 */
public record Take(int frames, @Nullable Path screenshot, boolean virtualTime) {}
