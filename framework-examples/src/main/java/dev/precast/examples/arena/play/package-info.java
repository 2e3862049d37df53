/** The arena's rules of play. Nothing here draws or knows about a network. */
@NullMarked
package dev.precast.examples.arena.play;

import org.jspecify.annotations.NullMarked;
