/** The front door: a world that runs by itself or behind a server, and the check that game code can be replayed. */
@NullMarked
package dev.precast.world;

import org.jspecify.annotations.NullMarked;
