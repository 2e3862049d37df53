/**
 * The entry point: a world that runs by itself or behind a server, its recordings, and the check that game code can be
 * replayed.
 */
@NullMarked
package dev.precast.world;

import org.jspecify.annotations.NullMarked;
