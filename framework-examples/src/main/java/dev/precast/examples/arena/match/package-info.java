/** One player's match: the client, its link, and the server if it is hosted here. Nothing here draws. */
@NullMarked
package dev.precast.examples.arena.match;

import org.jspecify.annotations.NullMarked;
