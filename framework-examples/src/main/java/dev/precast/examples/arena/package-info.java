/** The playable arena's command. {@code play} holds the rules, {@code match} the networking, and {@code view} the drawing. */
@NullMarked
package dev.precast.examples.arena;

import org.jspecify.annotations.NullMarked;
