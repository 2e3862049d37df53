/** Actors as the game sees them: views, archetypes and listeners. */
@NullMarked
package dev.precast.actor;

import org.jspecify.annotations.NullMarked;
