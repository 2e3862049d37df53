/** Turns a controller's calls into commands, the same way for a remote player, an AI and offline play. */
@NullMarked
package dev.precast.internal.control;

import org.jspecify.annotations.NullMarked;
