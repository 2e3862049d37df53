/** Abilities, the three kinds of hook that they run, and the controller that presses them. */
@NullMarked
package dev.precast.ability;

import org.jspecify.annotations.NullMarked;
