/** The arena's window: drawing and keys, on libGDX. It reads the match and decides nothing. */
@NullMarked
package dev.precast.examples.arena.view;

import org.jspecify.annotations.NullMarked;
